import { checkReferences } from '@sluice/config';
import { type Applied, type Configuration, type IntegrationSettings, SECTIONS, SluiceError } from '@sluice/contracts';
import type { Database, Queryable } from '@sluice/database';
import { canonicalJson } from '@sluice/exact-json';
import type { Secrets } from '../secrets/secrets.ts';
import type { Changes, Topic } from '../state/changes.ts';
import { type Declaration, deleteDeclaration, type Kind, readDeclarations, writeDeclaration } from './declarations.ts';
import { snapshotOf } from './snapshot.ts';

/** The declarations inside one transaction, which an edit changes in place. */
export class Draft {
  readonly all = new Map<string, Declaration>();

  constructor(
    declarations: Declaration[],
    readonly transaction: Queryable,
  ) {
    for (const declaration of declarations) this.put(declaration);
  }

  put(declaration: Declaration) {
    this.all.set(`${declaration.kind} ${declaration.name}`, declaration);
  }

  get(kind: Kind, name: string) {
    return this.all.get(`${kind} ${name}`);
  }

  integration(name: string): IntegrationSettings | undefined {
    const declaration = this.get('integration', name);
    return declaration?.kind === 'integration' ? declaration.value : undefined;
  }

  #assertEditable(kind: Kind, name: string) {
    const existing = this.get(kind, name);
    if (existing?.source === 'file' && !existing.retired) {
      throw new SluiceError('read_only', `The configuration file declares the ${kind} ${name}.`);
    }
  }

  /** As the API does it: what the file declares is refused. */
  declare(declaration: Declaration) {
    this.#assertEditable(declaration.kind, declaration.name);
    this.put(declaration);
  }

  remove(kind: Kind, name: string): boolean {
    this.#assertEditable(kind, name);
    return this.all.delete(`${kind} ${name}`);
  }
}

export const FROM_API = { source: 'api', retired: false } as const;
const FROM_FILE = { source: 'file', retired: false } as const;

function declarationsOf(file: Configuration): Declaration[] {
  const sections = Object.keys(SECTIONS).filter((name) => name in file);
  return [
    ...Object.entries(file.mcpServers ?? {}).map(([name, value]) => ({
      kind: 'integration' as const,
      name,
      value,
      ...FROM_FILE,
    })),
    ...Object.entries(file.roles ?? {}).map(([name, value]) => ({ kind: 'role' as const, name, value, ...FROM_FILE })),
    ...Object.entries(file.toolsets ?? {}).map(([name, value]) => ({
      kind: 'toolset' as const,
      name,
      value,
      ...FROM_FILE,
    })),
    ...sections.map((name) => ({ kind: 'settings' as const, name, value: Reflect.get(file, name), ...FROM_FILE })),
  ];
}

function checkWhole(declarations: Declaration[]) {
  checkReferences({
    identity: snapshotOf(declarations.filter(({ kind }) => kind === 'settings')).settings.identity,
    integrations: declarations.filter(({ kind }) => kind === 'integration').map(({ name }) => name),
    roles: Object.fromEntries(declarations.flatMap((each) => (each.kind === 'role' ? [[each.name, each.value]] : []))),
    toolsets: Object.fromEntries(
      declarations.flatMap((each) => (each.kind === 'toolset' ? [[each.name, each.value]] : [])),
    ),
  });
}

// The order of an integration's tool patterns has meaning, so it counts as part of the declaration.
const textOf = (declaration?: Declaration) =>
  canonicalJson([declaration, declaration?.kind === 'integration' && Object.keys(declaration.value.tools ?? {})]);

export type Configured = ReturnType<typeof createConfigured>;

/** What admins have declared, through the file or the API: the snapshot in force, and the one way to change it. */
export function createConfigured(database: Database, secrets: Secrets, changes: Changes) {
  let snapshot = snapshotOf([]);
  changes.watch('configuration', async () => {
    snapshot = snapshotOf(await readDeclarations(database, secrets), snapshot);
  });

  /** One transaction: all of the edit is stored, once the whole is found consistent, or none of it. */
  const edit = (change: (draft: Draft) => unknown, alsoChanges: Topic[] = []): Promise<Applied> =>
    changes.commit(['configuration', ...alsoChanges], async (transaction) => {
      const stored = await readDeclarations(transaction, secrets);
      const before = new Draft(stored, transaction).all;
      const draft = new Draft(stored, transaction);
      await change(draft);
      checkWhole([...draft.all.values()]);
      const changed = [...draft.all].filter(([key, declaration]) => textOf(before.get(key)) !== textOf(declaration));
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

    /** An integration that has left the file is disabled, and keeps its connections until an admin purges it. */
    applyFile: (file: Configuration) =>
      edit((draft) => {
        for (const [key, declaration] of draft.all) {
          if (declaration.source !== 'file') continue;
          if (declaration.kind === 'integration') draft.put({ ...declaration, retired: true });
          else draft.all.delete(key);
        }
        for (const declaration of declarationsOf(file)) draft.put(declaration);
      }),
  };
}
