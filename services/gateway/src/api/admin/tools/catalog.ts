import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { ContextCosts, DEFAULT_SEARCH_TOKENS, Options, PAGING, Page } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { countTokens } from '@sluice/shaping';
import Type from 'typebox';
import { anyOf } from '../../../access/policy/patterns.ts';
import type { Gateway } from '../../gateway.ts';
import { helperDefinitions } from '../../helper-tools/definitions.ts';
import { helperInstructions } from '../../mcp/instructions.ts';
import { collectTools } from '../integrations/state.ts';
import { countDefinitionTokens, countToolTokens } from './token-counts.ts';

/** Counting a large catalog for the first time takes seconds, so it yields to the event loop at this interval. */
const YIELD_INTERVAL_MS = 4;
const DEFAULT_NAME_LIMIT = 20;

function listEnabledTools(gateway: Gateway) {
  return [...gateway.configStore.snapshot.integrations.values()]
    .filter(({ enabled }) => enabled)
    .map((integration) => ({ name: integration.name, tools: [...collectTools(gateway, integration).values()] }));
}

async function countCatalogTokens(gateway: Gateway): Promise<ContextCosts['integrations']> {
  const costs = [];
  let lastYield = performance.now();
  for (const { name, tools } of listEnabledTools(gateway)) {
    let tokens = 0;
    for (const tool of tools) {
      tokens += countToolTokens(tool);
      if (performance.now() - lastYield < YIELD_INTERVAL_MS) continue;
      await yieldToEventLoop();
      lastYield = performance.now();
    }
    costs.push({ name, tools: tools.length, tokens });
  }
  return costs;
}

/** Routes that cover the tools of all integrations. */
export function catalogRoutes(api: App, gateway: Gateway) {
  const tags = ['tools'];

  api.post(
    '/context',
    {
      config: { changesNothing: true },
      schema: {
        tags,
        summary: "Each integration's cost in tokens when listed, and the helpers' cost for the chosen ones",
        body: Options({ integrations: Type.Array(Type.String(), { description: 'All, if absent.' }) }),
        response: { 200: ContextCosts },
      },
    },
    async ({ body }) => {
      const integrations = await countCatalogTokens(gateway);
      const chosen = body?.integrations && new Set(body.integrations);
      const names = integrations.map(({ name }) => name).filter((name) => chosen?.has(name) ?? true);
      const helperTokens = helperDefinitions(names).reduce(
        (total, helper) => total + countDefinitionTokens(helper),
        countTokens(helperInstructions(names)),
      );
      return { integrations, helperTokens, searchTokens: DEFAULT_SEARCH_TOKENS };
    },
  );

  const search = Type.String({ maxLength: 400, description: 'Words that the full name must contain.' });
  const integrations = Type.String({ description: 'Names or patterns, separated by commas. All, if absent.' });
  api.get(
    '/tools',
    {
      schema: {
        tags,
        summary: 'Complete a full tool name',
        querystring: Options({ search, integrations, limit: PAGING.limit }),
        response: { 200: Page(Type.String()) },
      },
    },
    ({ query: { search = '', integrations, limit = DEFAULT_NAME_LIMIT } }) => {
      const isChosen = anyOf(integrations?.split(','));
      const words = search.toLowerCase().split(' ');
      const names = listEnabledTools(gateway)
        .filter(({ name }) => isChosen(name))
        .flatMap(({ tools }) => tools.map(({ name }) => name));
      return {
        items: names.filter((name) => words.every((word) => name.toLowerCase().includes(word))).slice(0, limit),
      };
    },
  );
}
