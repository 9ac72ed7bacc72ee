import { LearnedPhrase, LearnedQuery, Page } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import type { Gateway } from '../../gateway.ts';
import { NO_CONTENT } from '../requests/schemas.ts';

const ByPhraseId = Type.Object({ id: Type.String({ pattern: '^[0-9a-f]{32}$' }) });

export function learnedRoutes(api: App, { searchFeedback: { learned } }: Gateway) {
  const tags = ['search'];

  api.get(
    '/search/learned',
    {
      schema: {
        tags,
        summary: 'List the phrases that search has learned from use, those of the most callers first',
        querystring: LearnedQuery,
        response: { 200: Page(LearnedPhrase) },
      },
    },
    ({ query }) => learned.list(query),
  );

  api.delete(
    '/search/learned/:id',
    { schema: { tags, summary: 'Forget a learned phrase', params: ByPhraseId, response: NO_CONTENT } },
    async ({ params }, reply) => {
      await learned.forget(params.id);
      return reply.status(204).send(null);
    },
  );

  api.delete(
    '/search/learned',
    { schema: { tags, summary: 'Forget all learned phrases', response: NO_CONTENT } },
    async (_request, reply) => {
      await learned.forget();
      return reply.status(204).send(null);
    },
  );
}
