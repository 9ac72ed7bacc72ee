import { NamedToolset, Page, PatternMatches, Toolset } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { Gateway } from '../../gateway.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';
import { assertPreconditions, removeItem } from '../requests/versions.ts';
import { assertCanMatch, createPatternChecker, type PatternChecker } from './pattern-matches.ts';

function withWarnings(checker: PatternChecker, toolset: NamedToolset): NamedToolset {
  const { warnings } = checker.toolset(toolset.tools);
  return warnings.length > 0 ? { ...toolset, warnings } : toolset;
}

export function toolsetRoutes(api: App, gateway: Gateway) {
  const { configStore } = gateway;
  const tags = ['configuration'];

  api.get(
    '/toolsets',
    { schema: { tags, summary: 'List the toolsets', response: { 200: Page(NamedToolset) } } },
    () => {
      const checker = createPatternChecker(gateway);
      return { items: [...configStore.snapshot.toolsets.values()].map((toolset) => withWarnings(checker, toolset)) };
    },
  );

  api.post(
    '/toolsets/matches',
    {
      config: { changesNothing: true },
      schema: {
        tags,
        summary: "Show the tools that a toolset's patterns match",
        body: Toolset,
        response: { 200: PatternMatches },
      },
    },
    ({ body }) => createPatternChecker(gateway).toolset(body.tools),
  );

  api.put(
    '/toolsets/:name',
    {
      schema: {
        tags,
        summary: 'Add or replace a toolset',
        params: ByName,
        body: Toolset,
        response: { 200: NamedToolset },
      },
    },
    async ({ params: { name }, body, headers }) => {
      const checker = createPatternChecker(gateway);
      const stored = configStore.snapshot.toolsets.get(name)?.tools ?? [];
      const added = body.tools.filter((pattern) => !stored.includes(pattern));
      await configStore.edit((draft) => {
        assertPreconditions(draft, headers, 'toolset', name);
        draft.declare({ kind: 'toolset', name, value: body });
        assertCanMatch('The toolset', checker.toolset(added).warnings);
      });
      const version = configStore.snapshot.version('toolset', name);
      return withWarnings(checker, { name, source: 'api', version, ...body });
    },
  );

  api.delete(
    '/toolsets/:name',
    { schema: { tags, summary: 'Remove a toolset', params: ByName, response: NO_CONTENT } },
    async ({ params: { name }, headers }, reply) => {
      await removeItem(configStore, headers, 'toolset', name);
      return reply.status(204).send(null);
    },
  );
}
