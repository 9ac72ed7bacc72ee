import { ChangeStatus, DefinitionChange, Options, PAGING, Page, type Principal } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import { type ChangeSelector, decideChanges, readHistory } from '../../../integrations/catalog/history.ts';
import type { Gateway } from '../../gateway.ts';
import { getPrincipal } from '../requests/authorization.ts';
import { assertNoneWidens } from '../requests/owners.ts';
import { ByName, ByRowId, NO_CONTENT, RowId } from '../requests/schemas.ts';

export function definitionRoutes(api: App, { configStore, snapshotSync, database, publisher }: Gateway) {
  const tags = ['tools'];
  const querystring = Options({
    ...PAGING,
    cursor: RowId,
    integration: Type.String(),
    tool: Type.String(),
    status: ChangeStatus,
  });
  api.get(
    '/definitions',
    {
      schema: {
        tags,
        summary: 'The history of definitions, newest first',
        querystring,
        response: { 200: Page(DefinitionChange) },
      },
    },
    ({ query }) => readHistory(database, query),
  );

  async function decide(which: ChangeSelector, status: 'accepted' | 'rejected', { name: by, admin }: Principal) {
    await snapshotSync.commit(['listings'], async (transaction) => {
      const decided = await decideChanges(transaction, configStore.snapshot.integrations, which, { status, by });
      if (status === 'accepted' && !admin) assertNoneWidens(decided);
    });
    await publisher.publish();
    return null;
  }
  for (const [verb, status] of [
    ['accept', 'accepted'],
    ['reject', 'rejected'],
  ] as const) {
    api.post(
      `/definitions/:id/${verb}`,
      { schema: { tags, summary: `Mark a held definition as ${status}`, params: ByRowId, response: NO_CONTENT } },
      async (request, reply) =>
        reply.status(204).send(await decide({ id: request.params.id }, status, getPrincipal(request))),
    );
  }
  const digests = Type.Array(Type.String(), {
    description: 'The definitions that were reviewed. If absent, all that are pending now, seen or not.',
  });
  api.post(
    '/integrations/:name/accept',
    {
      schema: {
        tags,
        summary: 'Accept several pending definitions',
        params: ByName,
        body: Options({ digests }),
        response: NO_CONTENT,
      },
    },
    async (request, reply) =>
      reply
        .status(204)
        .send(await decide({ integration: request.params.name, ...request.body }, 'accepted', getPrincipal(request))),
  );
}
