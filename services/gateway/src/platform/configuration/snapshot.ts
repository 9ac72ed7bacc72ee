import { isDeepStrictEqual } from 'node:util';
import {
  type AccessClass,
  BUILT_IN_ROLES,
  DEFAULT_SETTINGS,
  fullName,
  type Hook,
  type IntegrationSettings,
  type NamedRole,
  type NamedScript,
  type NamedToolset,
  type Settings,
  type Source,
  type Webhook,
} from '@sluice/contracts';
import { type Declaration, type Kind, selectValues, UNSAVED_VERSION } from './declarations.ts';
import { declarationKey } from './draft.ts';

export interface Integration {
  name: string;
  source: Source;
  retired: boolean;
  enabled: boolean;
  settings: IntegrationSettings;
  addedAliases: Map<string, string[]>;
  /** By the digest of the definition that the class was proposed for. */
  acceptedClasses: Map<string, AccessClass>;
}

/** An item whose settings hold secrets, and so are kept apart from what the API may show. */
export interface Stored<Settings> {
  name: string;
  source: Source;
  version: string;
  settings: Settings;
}

/** The current configuration. It is replaced whole, and an unchanged integration stays the same object. */
export interface Snapshot {
  integrations: Map<string, Integration>;
  roles: Map<string, NamedRole>;
  toolsets: Map<string, NamedToolset>;
  scripts: Map<string, NamedScript>;
  hooks: Map<string, Stored<Hook>>;
  webhooks: Map<string, Stored<Webhook>>;
  settings: Settings;
  sectionSources: Map<string, Source>;
  /** The version of a stored item, for `If-Match`. */
  version(kind: Kind, name: string): string;
}

function addExemptions(roles: Snapshot['roles'], declarations: Declaration[]) {
  for (const [integration, exemptions] of selectValues(declarations, 'exemptions')) {
    for (const exemption of exemptions) {
      const role = roles.get(exemption.role);
      if (role) role.exemptTools = [...(role.exemptTools ?? []), fullName(integration, exemption.tool)];
    }
  }
}

export function buildSnapshot(declarations: Declaration[], previous?: Snapshot): Snapshot {
  const versions = new Map(declarations.map((declaration) => [declarationKey(declaration), declaration.version]));
  const snapshot: Snapshot = {
    integrations: new Map(),
    roles: new Map(
      Object.entries(BUILT_IN_ROLES).map(([name, role]) => [
        name,
        { name, source: 'built-in', version: UNSAVED_VERSION, ...role },
      ]),
    ),
    toolsets: new Map(),
    scripts: new Map(),
    hooks: new Map(),
    webhooks: new Map(),
    settings: structuredClone(DEFAULT_SETTINGS),
    sectionSources: new Map(),
    version: (kind, name) => versions.get(declarationKey({ kind, name })) ?? UNSAVED_VERSION,
  };
  const aliases = selectValues(declarations, 'aliases');
  const classes = selectValues(declarations, 'classes');
  for (const { kind, name, source, retired, version, value } of declarations) {
    if (kind === 'role') snapshot.roles.set(name, { name, source, version, ...value });
    else if (kind === 'toolset') snapshot.toolsets.set(name, { name, source, version, ...value });
    else if (kind === 'script') snapshot.scripts.set(name, { name, source, version, ...value });
    else if (kind === 'hook') snapshot.hooks.set(name, { name, source, version, settings: value });
    else if (kind === 'webhook') snapshot.webhooks.set(name, { name, source, version, settings: value });
    else if (kind === 'settings') {
      Object.assign(Reflect.get(snapshot.settings, name), value);
      snapshot.sectionSources.set(name, source);
    } else if (kind === 'integration') {
      const enabled = !retired && !value.disabled;
      const integration = {
        name,
        source,
        retired,
        enabled,
        settings: value,
        addedAliases: new Map(aliases.get(name)),
        acceptedClasses: new Map(classes.get(name)),
      };
      const before = previous?.integrations.get(name);
      snapshot.integrations.set(name, before && isDeepStrictEqual(before, integration) ? before : integration);
    }
  }
  addExemptions(snapshot.roles, declarations);
  return snapshot;
}
