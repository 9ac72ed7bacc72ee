import type {
  AccessClass,
  Hook,
  IntegrationSettings,
  Role,
  Script,
  SectionName,
  Settings,
  Toolset,
  Webhook,
} from '@sluice/contracts';
import type { Queryable } from '@sluice/database';
import { parseExact, stringifyExact } from '@sluice/exact-json';
import { computeDigest } from '../crypto/digest.ts';
import type { Secrets } from '../crypto/secrets.ts';

interface Values {
  integration: IntegrationSettings;
  role: Role;
  toolset: Toolset;
  script: Script;
  hook: Hook;
  webhook: Webhook;
  /** The declaration's name is that of the section. */
  settings: Partial<Settings[SectionName]>;
  /** Tool aliases added through the API. The declaration's name is that of the integration. */
  aliases: [tool: string, aliases: string[]][];
  /** Proposed classes that an admin has accepted, named after the integration too. */
  classes: [digest: string, access: AccessClass][];
  /** Exemptions from `ask` that were added to roles through the API, named after the integration too. */
  exemptions: { role: string; tool: string }[];
}

export type Kind = keyof Values;

/** What the API adds to an integration, wherever that is declared. */
export const ADDITIONS = ['aliases', 'classes', 'exemptions'] as const;

interface ItemOfKind<Of extends Kind> {
  kind: Of;
  name: string;
  value: Values[Of];
}

/** One named item of the configuration. */
export type ConfigItem = { [Of in Kind]: ItemOfKind<Of> }[Kind];

/** The values of the items of one kind, by name. */
export function selectValues<Of extends Kind>(items: Iterable<ItemOfKind<Kind>>, kind: Of): Map<string, Values[Of]> {
  const selected = [...items].filter((item): item is ItemOfKind<Of> => item.kind === kind);
  return new Map(selected.map(({ name, value }) => [name, value]));
}

/** A stored item. `retired` marks an integration that has been removed from the configuration file. */
export type Declaration = ConfigItem & { source: 'file' | 'api'; retired: boolean; version: string };

/** The version of a built-in item, or of one that has not been written yet. */
export const UNSAVED_VERSION = '0';

// A URL, an argument or a header may hold a credential, so each value is encrypted whole.
export const DECLARATION_PURPOSE = 'declaration';

export async function readDeclarations(database: Queryable, secrets: Secrets): Promise<Declaration[]> {
  const rows = await database.query<Omit<Declaration, 'value' | 'version'> & { value: Buffer }>(
    'select kind, name, source, retired, value from gateway.declarations order by kind, name collate "C"',
  );
  // Only `writeDeclaration` can have encrypted a value, so the value matches its row's kind.
  return rows.map((row) => {
    const value = parseExact(secrets.open(DECLARATION_PURPOSE, row.value).toString());
    // Each write encrypts with a new nonce, so this differs after every change and reveals nothing about the value.
    return { ...row, value, version: computeDigest(row.value.toString('base64')) } as Declaration;
  });
}

export async function writeDeclaration(database: Queryable, secrets: Secrets, declaration: Declaration) {
  const { kind, name, source, retired, value } = declaration;
  await database.query(
    `insert into gateway.declarations (kind, name, source, retired, value) values ($1, $2, $3, $4, $5)
     on conflict (kind, name) do update set source = $3, retired = $4, value = $5`,
    [kind, name, source, retired, secrets.seal(DECLARATION_PURPOSE, stringifyExact(value))],
  );
}

export async function deleteDeclaration(database: Queryable, kind: Kind, name: string) {
  await database.query('delete from gateway.declarations where kind = $1 and name = $2', [kind, name]);
}
