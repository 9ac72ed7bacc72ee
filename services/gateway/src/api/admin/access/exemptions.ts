import { AlwaysApproved, Exemption, Page, SluiceError, splitName } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { findAlwaysApproved } from '../../../features/approvals/always-approved.ts';
import type { Gateway } from '../../gateway.ts';
import { NO_CONTENT } from '../requests/schemas.ts';
import { requireTool } from '../tools/tools.ts';
import { assertRolesExist } from './roles.ts';

/** Exceptions to `ask` for single tools. Unlike a rule, one can be added to a built-in role or to one from the file. */
export function exemptionRoutes(api: App, gateway: Gateway) {
  const { configStore, database } = gateway;
  const tags = ['approvals'];
  const schema = { tags, params: Exemption, response: NO_CONTENT };

  function setExempt({ role, tool: fullName }: Exemption, exempt: boolean) {
    const { integration = '', tool = '' } = splitName(fullName) ?? {};
    return configStore.edit((draft) => {
      const stored = draft.value('exemptions', integration) ?? [];
      const others = stored.filter((each) => each.role !== role || each.tool !== tool);
      if (!exempt && others.length === stored.length)
        throw new SluiceError('not_found', `${role} has no exemption for ${fullName}.`, 'List the exemptions.');
      draft.declare({ kind: 'exemptions', name: integration, value: exempt ? [...others, { role, tool }] : others });
    });
  }

  api.get(
    '/exemptions/suggested',
    {
      schema: {
        tags,
        summary: 'List the tools that people always approve, with the roles that ask about them',
        response: { 200: Page(AlwaysApproved) },
      },
    },
    async () => ({ items: await findAlwaysApproved(database, configStore.snapshot) }),
  );

  api.get(
    '/exemptions',
    { schema: { tags, summary: 'List the exemptions that were added to roles', response: { 200: Page(Exemption) } } },
    () => ({
      items: [...configStore.snapshot.roles.values()].flatMap(({ name, exemptTools = [] }) =>
        exemptTools.map((tool) => ({ role: name, tool })),
      ),
    }),
  );

  api.put(
    '/exemptions/:role/:tool',
    { schema: { ...schema, summary: "Let a role's callers run a tool without approving it themselves" } },
    async ({ params }, reply) => {
      assertRolesExist(gateway, [params.role]);
      requireTool(gateway, params.tool);
      if (params.tool.includes('*'))
        throw new SluiceError('request_invalid', 'A name with * would be a pattern.', 'Add an exempt rule instead.');
      await setExempt(params, true);
      return reply.status(204).send(null);
    },
  );

  api.delete(
    '/exemptions/:role/:tool',
    { schema: { ...schema, summary: 'Remove an exemption' } },
    async ({ params }, reply) => {
      await setExempt(params, false);
      return reply.status(204).send(null);
    },
  );
}
