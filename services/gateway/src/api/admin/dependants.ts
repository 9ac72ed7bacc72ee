// What refers to an integration or a role by name, and so must be changed before it can be removed.
import { type Dependant, SluiceError, splitName } from '@sluice/contracts';
import type { Snapshot } from '../../platform/configuration/snapshot.ts';
import type { Gateway } from '../gateway.ts';

const select = <Item extends { name: string }>(
  kind: Dependant['kind'],
  items: Iterable<Item>,
  refers: (item: Item) => boolean,
): Dependant[] => [...items].filter(refers).map(({ name }) => ({ kind, name }));

export const findIntegrationDependants = ({ roles, toolsets, hooks }: Snapshot, name: string): Dependant[] => [
  ...select('role', roles.values(), ({ rules }) => rules.some(({ integrations }) => integrations?.includes(name))),
  ...select('toolset', toolsets.values(), ({ tools }) => tools.some((tool) => splitName(tool)?.integration === name)),
  ...select('hook', hooks.values(), ({ settings }) => settings.integrations?.includes(name) ?? false),
];

export async function findRoleDependants({ configStore, keys }: Pick<Gateway, 'configStore' | 'keys'>, name: string) {
  const { roles, hooks, settings } = configStore.snapshot;
  const { groups, defaultRoles, issuers } = settings.identity;
  const mappings = [
    { name: 'identity.defaultRoles', roles: defaultRoles },
    ...Object.entries(groups).map(([group, mapped]) => ({ name: `identity.groups.${group}`, roles: mapped })),
    ...Object.entries(issuers).map(([issuer, { rules }]) => ({
      name: `identity.issuers.${issuer}`,
      roles: rules.flatMap((rule) => rule.roles),
    })),
  ];
  return [
    ...select('key', await keys.list(), (key) => key.roles.includes(name)),
    ...select('hook', hooks.values(), (hook) => hook.settings.approvers?.includes(name) ?? false),
    ...select('setting', mappings, (mapping) => mapping.roles.includes(name)),
    ...select(
      'role',
      roles.values(),
      (role) => role.name !== name && role.rules.some(({ approvers }) => approvers?.includes(name)),
    ),
  ];
}

export function assertNoDependants(name: string, dependants: Dependant[]) {
  if (dependants.length === 0) return;
  const list = new Intl.ListFormat('en').format(
    dependants.map((each) => `the ${each.kind} ${JSON.stringify(each.name)}`),
  );
  throw new SluiceError('conflict', `${name} is still used by ${list}.`, 'Change or remove those first.');
}
