import { isDeepStrictEqual } from 'node:util';
import {
  Dependant,
  NamedRole,
  Options,
  Page,
  PatternMatches,
  Role,
  RoleReach,
  Rule,
  SluiceError,
} from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import { actAsPerson } from '../../../access/callers/callers.ts';
import { compilePolicy, type Policy, policyFor } from '../../../access/policy/policy.ts';
import type { Integration } from '../../../platform/configuration/snapshot.ts';
import type { Gateway } from '../../gateway.ts';
import { assertNoDependants, findRoleDependants } from '../dependants.ts';
import { collectTools, isListed } from '../integrations/state.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';
import { assertPreconditions, removeItem } from '../requests/versions.ts';
import { assertCanMatch, createPatternChecker, type PatternChecker } from '../tools/pattern-matches.ts';

export function assertRolesExist({ configStore }: Pick<Gateway, 'configStore'>, names: string[]) {
  const { roles } = configStore.snapshot;
  const unknown = names.find((name) => !roles.has(name));
  if (unknown !== undefined) {
    throw new SluiceError(
      'request_invalid',
      `There is no role named ${JSON.stringify(unknown)}.`,
      `Choose from: ${[...roles.keys()].join(', ')}.`,
    );
  }
}

function computeReach(gateway: Gateway, policy: Policy, integration: Integration): RoleReach {
  const reach: RoleReach = { integration: integration.name, allow: [], ask: [], denied: 0 };
  for (const { ownName, access } of collectTools(gateway, integration).values()) {
    const { effect } = policy.decide(integration.name, ownName, access);
    if (effect === 'deny') reach.denied++;
    else reach[effect].push(ownName);
    if (effect !== 'deny' && policy.conditionalRules(integration.name, ownName, access).length > 0) {
      reach.conditional ??= [];
      reach.conditional.push(ownName);
    }
  }
  return !isListed(gateway, integration) && policy.mayReach(integration.name) ? { ...reach, unlisted: true } : reach;
}

/** The policy of a key with these roles. One that acts as a person is also bound by all of that person's roles. */
async function findKeyPolicy({ configStore, people }: Gateway, roles: string[], idOrEmail?: string) {
  if (idOrEmail === undefined) return policyFor(configStore.snapshot, roles);
  const caller = actAsPerson({ id: 'key:new', name: '', roles }, await people.find(idOrEmail));
  return policyFor(configStore.snapshot, caller.roles, caller);
}

const checkRule = (checker: PatternChecker, rule: Rule, index: number) =>
  checker.rule(rule).warnings.map((warning) => ({ ...warning, field: `rules.${index}.${warning.field}` }));

function withWarnings(checker: PatternChecker, role: NamedRole): NamedRole {
  const warnings = role.rules.flatMap((rule, index) => checkRule(checker, rule, index));
  return warnings.length > 0 ? { ...role, warnings } : role;
}

export function roleRoutes(api: App, gateway: Gateway) {
  const { configStore } = gateway;
  const tags = ['roles'];

  function assertNotBuiltIn(name: string) {
    if (configStore.snapshot.roles.get(name)?.source === 'built-in')
      throw new SluiceError('read_only', `${name} is a built-in role.`, 'Give yours another name.');
  }

  api.get('/roles', { schema: { tags, summary: 'List the roles', response: { 200: Page(NamedRole) } } }, () => {
    const checker = createPatternChecker(gateway);
    return { items: [...configStore.snapshot.roles.values()].map((role) => withWarnings(checker, role)) };
  });

  api.put(
    '/roles/:name',
    { schema: { tags, summary: 'Add or replace a role', params: ByName, body: Role, response: { 200: NamedRole } } },
    async ({ params: { name }, body, headers }) => {
      assertNotBuiltIn(name);
      const checker = createPatternChecker(gateway);
      const stored = configStore.snapshot.roles.get(name)?.rules ?? [];
      await configStore.edit((draft) => {
        assertPreconditions(draft, headers, 'role', name);
        draft.declare({ kind: 'role', name, value: body });
        // A rule that is stored already is only flagged, so that it does not block other changes to its role.
        for (const [index, rule] of body.rules.entries())
          if (!stored.some((each) => isDeepStrictEqual(each, rule)))
            assertCanMatch(`Rule ${index + 1}`, checkRule(checker, rule, index));
      });
      return withWarnings(checker, {
        name,
        source: 'api',
        version: configStore.snapshot.version('role', name),
        ...body,
      });
    },
  );

  api.delete(
    '/roles/:name',
    { schema: { tags, summary: 'Remove a role that nothing uses', params: ByName, response: NO_CONTENT } },
    async ({ params: { name }, headers }, reply) => {
      assertNotBuiltIn(name);
      assertNoDependants(name, await findRoleDependants(gateway, name));
      await removeItem(configStore, headers, 'role', name);
      return reply.status(204).send(null);
    },
  );

  api.get(
    '/roles/:name/dependants',
    { schema: { tags, summary: 'List what uses a role', params: ByName, response: { 200: Page(Dependant) } } },
    async ({ params }) => ({ items: await findRoleDependants(gateway, params.name) }),
  );

  api.post(
    '/roles/matches',
    {
      config: { changesNothing: true },
      schema: { tags, summary: 'Show the tools that one rule matches', body: Rule, response: { 200: PatternMatches } },
    },
    ({ body }) => createPatternChecker(gateway).rule(body),
  );

  const body = Options({
    roles: Type.Array(Type.String()),
    person: Type.String({ description: 'The id or e-mail address of the person whom a key with these roles acts as.' }),
    rules: Type.Array(Rule),
  });
  api.post(
    '/roles/reach',
    {
      config: { changesNothing: true },
      schema: {
        tags,
        summary: 'List the tools that these roles, or these unsaved rules, allow',
        body,
        response: { 200: Page(RoleReach) },
      },
    },
    async ({ body: { roles = [], person, rules } }) => {
      assertRolesExist(gateway, roles);
      const policy = rules ? compilePolicy([{ rules }]) : await findKeyPolicy(gateway, roles, person);
      const enabled = [...configStore.snapshot.integrations.values()].filter((integration) => integration.enabled);
      return { items: enabled.map((integration) => computeReach(gateway, policy, integration)) };
    },
  );
}
