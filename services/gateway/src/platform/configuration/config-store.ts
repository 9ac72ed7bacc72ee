import { checkReferences } from '@sluice/config';
import type { AppliedConfiguration, Configuration } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { canonicalJson } from '@sluice/exact-json';
import type { Secrets } from '../crypto/secrets.ts';
import type { SnapshotSync, Topic } from '../database/snapshot-sync.ts';
import {
  type Declaration,
  deleteDeclaration,
  type Kind,
  readDeclarations,
  selectValues,
  writeDeclaration,
} from './declarations.ts';
import { Draft, declarationKey } from './draft.ts';
import { buildSnapshot } from './snapshot.ts';

function assertReferencesExist(declarations: Declaration[]) {
  const valuesByName = <Of extends Kind>(kind: Of) => Object.fromEntries(selectValues(declarations, kind));
  checkReferences({
    identity: buildSnapshot(declarations.filter(({ kind }) => kind === 'settings')).settings.identity,
    integrations: Object.keys(valuesByName('integration')),
    roles: valuesByName('role'),
    toolsets: valuesByName('toolset'),
    hooks: valuesByName('hook'),
    webhooks: valuesByName('webhook'),
    scripts: valuesByName('script'),
  });
}

// The order of an integration's tool patterns has meaning, so it counts as part of the declaration.
const toComparable = (declaration?: Declaration) =>
  canonicalJson([
    { ...declaration, version: null },
    declaration?.kind === 'integration' && Object.keys(declaration.value.tools ?? {}),
  ]);

export type ConfigStore = ReturnType<typeof createConfigStore>;

/** Holds the current snapshot of the configuration from the file and the API. Every change goes through `edit`. */
export function createConfigStore(database: Database, secrets: Secrets, snapshotSync: SnapshotSync) {
  let snapshot = buildSnapshot([]);
  snapshotSync.watch('configuration', async () => {
    snapshot = buildSnapshot(await readDeclarations(database, secrets), snapshot);
  });

  /** Applies `change` in one transaction, which is rolled back if the resulting configuration is inconsistent. */
  const edit = (change: (draft: Draft) => unknown, alsoChanges: Topic[] = []): Promise<AppliedConfiguration> =>
    snapshotSync.commit(['configuration', ...alsoChanges], async (transaction) => {
      const stored = await readDeclarations(transaction, secrets);
      const before = new Map(stored.map((declaration) => [declarationKey(declaration), declaration]));
      const draft = new Draft(stored, transaction);
      await change(draft);
      assertReferencesExist([...draft.all.values()]);
      const changed = [...draft.all].filter(
        ([key, declaration]) => toComparable(before.get(key)) !== toComparable(declaration),
      );
      const removed = [...before].filter(([key]) => !draft.all.has(key));
      for (const [, declaration] of changed) await writeDeclaration(transaction, secrets, declaration);
      for (const [, { kind, name }] of removed) await deleteDeclaration(transaction, kind, name);
      return { changed: changed.map(([key]) => key), removed: removed.map(([key]) => key) };
    });

  return {
    get snapshot() {
      return snapshot;
    },
    edit,
    applyFile: (file: Configuration) => edit((draft) => draft.applyFile(file)),
  };
}
