import { type Answers, messageOf, type SearchRequest, SluiceError } from '@sluice/contracts';
import type { Logger } from '@sluice/service';
import type { Tracer } from '@sluice/telemetry';
import type { Replica } from './catalog/replica.ts';
import { ScopeCache } from './scopes/scope-cache.ts';
import { answer } from './search/answer.ts';

export type Answerer = (request: SearchRequest) => Answers['answers'][number];

/** Answers one search from this replica's index, in its agent's trace. A failure is an answer too. */
export function createAnswerer(replica: Replica, token: string, log: Logger, tracer: Tracer | undefined): Answerer {
  const scopes = new ScopeCache();
  return (request) => {
    const { requestId, trace } = request;
    const span = trace && tracer?.serve('rank', {}, [trace]);
    try {
      return answer(scopes.view(replica.index, request), request, token);
    } catch (error) {
      if (error instanceof SluiceError) return { error: { code: error.code, message: error.message } };
      span?.fail('internal');
      log.error({ requestId, stack: error instanceof Error ? error.stack : undefined }, messageOf(error));
      return { error: { code: 'internal', message: new SluiceError('internal', 'The search failed.').message } };
    } finally {
      span?.end();
      log.debug({ service: 'search', requestId }, 'Answered a search');
    }
  };
}
