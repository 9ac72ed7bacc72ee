import { MissAlias, MissAliasResult, MissQuery, Page, SearchMiss, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { FastifyRequest } from 'fastify';
import { readRequestId } from '../../../platform/http/request-id.ts';
import type { Gateway } from '../../gateway.ts';
import { runSearch } from '../../helper-tools/search.ts';
import { getPrincipal } from '../requests/authorization.ts';
import { ByRowId, NO_CONTENT } from '../requests/schemas.ts';
import { editAliases, parseAlias } from '../tools/aliases.ts';
import { requireTool } from '../tools/tools.ts';

/** How deep the tool is looked for after an alias is added, with a budget that has room for that many. */
const RECHECK = { limit: 20, searchTokens: 10_000 };

export function missRoutes(api: App, gateway: Gateway) {
  const { misses } = gateway.searchFeedback;
  const tags = ['search'];

  async function addAlias(request: FastifyRequest, id: string, given: MissAlias): Promise<MissAliasResult> {
    const miss = await misses.find(id);
    if (!miss) throw new SluiceError('not_found', `There is no miss ${id}.`, 'It may have been dismissed.');
    const name = given.tool ?? miss.tool;
    if (!name)
      throw new SluiceError(
        'request_invalid',
        'No tool was run after this search.',
        'Name the tool that it should find.',
      );
    const { tool } = requireTool(gateway, name);
    const alias = parseAlias(given.alias ?? miss.query, 'alias');
    await editAliases(gateway, tool, (current) => [...current, alias]);

    // A miss from before 0.3.0 has no roles, and its roles may have been deleted since.
    const existing = miss.roles.filter((role) => gateway.configStore.snapshot.roles.has(role));
    const roles = existing.length > 0 ? existing : ['standard'];
    const admin = getPrincipal(request);
    const caller = {
      id: `misses:${admin.id}`,
      name: admin.name,
      roles,
      personId: admin.person?.id,
      person: admin.person,
    };
    const context = { caller, requestId: readRequestId(request.headers), searchTokens: RECHECK.searchTokens };
    const { shown, ranked } = await runSearch(gateway, context, { query: miss.query, limit: RECHECK.limit });
    const rank = shown.slice(0, ranked).findIndex(({ name }) => name === tool.name) + 1 || undefined;
    if (rank === 1) await misses.dismiss(id);
    const permitted = gateway.toolAccess.permitted(context, tool.name) !== undefined;
    return { tool: tool.name, alias, roles, permitted, rank, dismissed: rank === 1 };
  }

  api.get(
    '/search/misses',
    {
      schema: {
        tags,
        summary: 'List searches with poor results, most frequent first',
        querystring: MissQuery,
        response: { 200: Page(SearchMiss) },
      },
    },
    ({ query }) => misses.list(query),
  );

  api.post(
    '/search/misses/:id/alias',
    {
      schema: {
        tags,
        summary: "Add an alias for a miss, search again with the miss's roles, and dismiss it if the tool is now first",
        params: ByRowId,
        body: MissAlias,
        response: { 200: MissAliasResult },
      },
    },
    (request) => addAlias(request, request.params.id, request.body),
  );

  api.delete(
    '/search/misses/:id',
    { schema: { tags, summary: 'Dismiss a miss', params: ByRowId, response: NO_CONTENT } },
    async ({ params }, reply) => {
      await misses.dismiss(params.id);
      return reply.status(204).send(null);
    },
  );
}
