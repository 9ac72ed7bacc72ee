import { NamedScript, Page, Script } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { checkScriptSyntax } from '../../../features/scripts/syntax-check.ts';
import { requireItem } from '../../../platform/configuration/draft.ts';
import type { Gateway } from '../../gateway.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';
import { assertPreconditions, removeItem } from '../requests/versions.ts';

export function scriptRoutes(api: App, { configStore, publisher }: Gateway) {
  const tags = ['configuration'];

  api.get(
    '/scripts',
    { schema: { tags, summary: 'List the saved scripts', response: { 200: Page(NamedScript) } } },
    () => ({
      items: [...configStore.snapshot.scripts.values()],
    }),
  );

  api.get(
    '/scripts/:name',
    { schema: { tags, summary: 'Show a saved script', params: ByName, response: { 200: NamedScript } } },
    ({ params: { name } }) => requireItem(configStore.snapshot.scripts, 'script', name),
  );

  api.put(
    '/scripts/:name',
    {
      schema: {
        tags,
        summary: 'Add or replace a saved script',
        params: ByName,
        body: Script,
        response: { 200: NamedScript },
      },
    },
    async ({ params: { name }, body, headers }) => {
      await checkScriptSyntax({ [name]: body });
      await configStore.edit((draft) => {
        assertPreconditions(draft, headers, 'script', name);
        draft.declare({ kind: 'script', name, value: body });
      });
      await publisher.publish();
      return { name, source: 'api' as const, version: configStore.snapshot.version('script', name), ...body };
    },
  );

  api.delete(
    '/scripts/:name',
    { schema: { tags, summary: 'Remove a saved script', params: ByName, response: NO_CONTENT } },
    async ({ params: { name }, headers }, reply) => {
      await removeItem(configStore, headers, 'script', name);
      return reply.status(204).send(null);
    },
  );
}
