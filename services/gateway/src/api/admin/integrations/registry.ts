import { InstallPlan, InstallRequest, Options, PAGING, Page, RegistryServer } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import { fetchEntry, searchRegistry } from '../../../features/registry/client.ts';
import { describeEntry, planInstall } from '../../../features/registry/install.ts';
import type { Gateway } from '../../gateway.ts';
import { commandsAllowed } from './checks.ts';

const ShortText = Type.String({ maxLength: 1000 });

export function registryRoutes(api: App, { configStore, options }: Pick<Gateway, 'configStore' | 'options'>) {
  const tags = ['registry'];
  const registry = () => configStore.snapshot.settings.registry;

  api.get(
    '/registry/servers',
    {
      schema: {
        tags,
        summary: 'Search the MCP Registry by name',
        querystring: Options({ search: ShortText, ...PAGING }),
        response: { 200: Page(RegistryServer) },
      },
    },
    async ({ query }) => {
      const page = await searchRegistry(registry(), query);
      return { ...page, items: page.items.map((entry) => describeEntry(entry, commandsAllowed(options))) };
    },
  );

  api.get(
    '/registry/servers/:name',
    {
      schema: {
        tags,
        summary: 'Show a server of the MCP Registry, with the inputs that it needs',
        params: Type.Object({ name: ShortText }),
        querystring: Options({ version: ShortText }),
        response: { 200: RegistryServer },
      },
    },
    async ({ params, query }) =>
      describeEntry(await fetchEntry(registry(), params.name, query.version), commandsAllowed(options)),
  );

  api.post(
    '/registry/plan',
    {
      schema: {
        tags,
        summary: 'Work out the settings for a server of the MCP Registry, and store nothing',
        body: InstallRequest,
        response: { 200: InstallPlan },
      },
    },
    async ({ body }) => planInstall(await fetchEntry(registry(), body.name, body.version), body),
  );
}
