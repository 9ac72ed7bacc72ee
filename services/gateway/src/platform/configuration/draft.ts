import { BUILT_IN_ROLES, type Configuration, SECTIONS, SluiceError } from '@sluice/contracts';
import type { Queryable } from '@sluice/database';
import {
  ADDITIONS,
  type ConfigItem,
  type Declaration,
  type Kind,
  selectValues,
  UNSAVED_VERSION,
} from './declarations.ts';

export const declarationKey = ({ kind, name }: Pick<ConfigItem, 'kind' | 'name'>) => `${kind} ${name}`;

export const itemNotFound = (kind: Kind, name: string) =>
  new SluiceError('not_found', `There is no ${kind} named ${name}.`);

/** The item of that name in one of a snapshot's maps. */
export function requireItem<Item>(items: Map<string, Item>, kind: Kind, name: string): Item {
  const item = items.get(name);
  if (!item) throw itemNotFound(kind, name);
  return item;
}

function listFileItems(file: Configuration): ConfigItem[] {
  const { mcpServers = {}, roles = {}, toolsets = {}, scripts = {}, hooks = {}, webhooks = {} } = file;
  const sections = Object.keys(SECTIONS).filter((name) => name in file);
  return [
    ...Object.entries(mcpServers).map(([name, value]): ConfigItem => ({ kind: 'integration', name, value })),
    ...Object.entries(roles).map(([name, value]): ConfigItem => ({ kind: 'role', name, value })),
    ...Object.entries(toolsets).map(([name, value]): ConfigItem => ({ kind: 'toolset', name, value })),
    ...Object.entries(scripts).map(([name, value]): ConfigItem => ({ kind: 'script', name, value })),
    ...Object.entries(hooks).map(([name, value]): ConfigItem => ({ kind: 'hook', name, value })),
    ...Object.entries(webhooks).map(([name, value]): ConfigItem => ({ kind: 'webhook', name, value })),
    ...sections.map((name): ConfigItem => ({ kind: 'settings', name, value: Reflect.get(file, name) })),
  ];
}

/** The declarations inside one transaction, which an edit changes in place. */
export class Draft {
  readonly all = new Map<string, Declaration>();

  constructor(
    declarations: Declaration[],
    readonly transaction: Queryable,
  ) {
    for (const declaration of declarations) this.#put(declaration);
  }

  #put(declaration: Declaration) {
    this.all.set(declarationKey(declaration), declaration);
  }

  #get(kind: Kind, name: string) {
    return this.all.get(declarationKey({ kind, name }));
  }

  #assertEditable(kind: Kind, name: string) {
    const existing = this.#get(kind, name);
    if (existing?.source === 'file' && !existing.retired) {
      throw new SluiceError('read_only', `The configuration file declares the ${kind} ${name}.`);
    }
  }

  /** The version of an item, or undefined if there is no such item. */
  version(kind: Kind, name: string): string | undefined {
    return this.#get(kind, name)?.version;
  }

  /** The value of an item, or undefined if there is no such item. */
  value<Of extends Kind>(kind: Of, name: string) {
    const declaration = this.#get(kind, name);
    return declaration && selectValues([declaration], kind).get(name);
  }

  /** A new role must not inherit the exemptions of a removed one with the same name. */
  #dropExemptionsOfRemovedRoles() {
    const exists = ({ role }: { role: string }) => Object.hasOwn(BUILT_IN_ROLES, role) || this.#get('role', role);
    for (const declaration of this.all.values())
      if (declaration.kind === 'exemptions') this.#put({ ...declaration, value: declaration.value.filter(exists) });
  }

  /** Adds or replaces an item for the API. Throws if the configuration file declares it. */
  declare(declared: ConfigItem) {
    this.#assertEditable(declared.kind, declared.name);
    this.#put({ ...declared, source: 'api', retired: false, version: UNSAVED_VERSION });
  }

  /** Removes an item for the API. Removing an integration also removes what the API added to it. */
  remove(kind: Kind, name: string) {
    this.#assertEditable(kind, name);
    if (!this.all.delete(declarationKey({ kind, name }))) throw itemNotFound(kind, name);
    if (kind === 'integration')
      for (const addition of ADDITIONS) this.all.delete(declarationKey({ kind: addition, name }));
    this.#dropExemptionsOfRemovedRoles();
  }

  /** Replaces the file's items. An integration no longer in the file is disabled, and keeps its connections until an admin purges it. */
  applyFile(file: Configuration) {
    for (const [key, declaration] of this.all) {
      if (declaration.source !== 'file') continue;
      if (declaration.kind === 'integration') this.#put({ ...declaration, retired: true });
      else this.all.delete(key);
    }
    for (const declared of listFileItems(file))
      this.#put({ ...declared, source: 'file', retired: false, version: UNSAVED_VERSION });
    this.#dropExemptionsOfRemovedRoles();
  }
}
