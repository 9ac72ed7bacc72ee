import { randomUUID } from 'node:crypto';
import { SluiceError } from '@sluice/contracts';
import { isObject, type JsonObject } from '@sluice/exact-json';
import { MAX_TIMER_MS } from '@sluice/service';
import type { Outcome } from '../../calls/call.ts';
import type { ReusableAbort } from '../../platform/reusable-abort.ts';
import type { Gateway } from '../gateway.ts';
import type { Context } from './context.ts';
import { downgradeElicitation } from './downgrade.ts';
import type { Id } from './messages.ts';

const MAX_ROUNDS = 100;
const CANCELLED = { action: 'cancel' };

export type LegacyElicitationBridge = ReturnType<typeof createLegacyElicitationBridge>;

/**
 * Before 2026-07-28, a request stays open while the server asks its client for input, and is cancelled by a separate
 * message. The answer or the cancellation may arrive at another replica, which forwards it.
 */
export function createLegacyElicitationBridge(parts: Pick<Gateway, 'replicas' | 'configStore' | 'callers'>) {
  const { replicas, configStore, callers } = parts;
  const inFlight = new Map<string, ReusableAbort>();
  const questions = new Map<string, (answer: unknown) => void>();
  const requestKey = (clientKey: unknown, id: unknown) => `${clientKey} ${typeof id === 'string' ? '"' : ''}${id}`;
  let closing = false;

  replicas.on('cancel', ({ key }) => inFlight.get(String(key))?.abort());
  replicas.on('answer', ({ key, answer }) => questions.get(String(key))?.(answer));

  function ask({ exchange, clientKey, signal, revision }: Context, request: unknown): Promise<unknown> {
    const canAsk = !closing && !signal.aborted && !exchange.response.destroyed;
    if (!canAsk || !isObject(request) || !isObject(request.params)) return Promise.resolve(CANCELLED);
    // The id names this replica, so that whichever gets the answer knows where it belongs.
    const id = `${replicas.id}.${randomUUID()}`;
    const asked = request.params.mode === 'url' ? { elicitationId: id, ...request.params } : request.params;
    const { params, restore } = downgradeElicitation(revision, asked);
    return new Promise((resolve) => {
      const timeoutMs = configStore.snapshot.settings.limits.approvalLifeSeconds * 1000;
      const timer = setTimeout(withdraw, Math.min(timeoutMs, MAX_TIMER_MS));
      function settle(answer: unknown) {
        clearTimeout(timer);
        questions.delete(requestKey(clientKey, id));
        signal.removeEventListener('abort', withdraw);
        resolve(isObject(answer) ? restore(answer) : CANCELLED);
      }
      function withdraw() {
        exchange.send({ method: 'notifications/cancelled', params: { requestId: id } });
        settle(CANCELLED);
      }
      questions.set(requestKey(clientKey, id), settle);
      signal.addEventListener('abort', withdraw);
      exchange.send({ id, method: request.method, params });
    });
  }

  return {
    /** Makes a request cancellable. Call the returned function when it has ended. */
    track(clientKey: string, id: Id, controller: ReusableAbort) {
      const key = requestKey(clientKey, id);
      inFlight.set(key, controller);
      return () => inFlight.delete(key);
    },

    async cancel(clientKey: string, id: Id) {
      const key = requestKey(clientKey, id);
      const controller = inFlight.get(key);
      if (controller) controller.abort();
      else await replicas.broadcast('cancel', { key });
    },

    async answer(clientKey: string, id: Id, answer: unknown) {
      const replica = String(id).slice(0, String(id).lastIndexOf('.'));
      // If that replica has died, so has the stream on which the client waits, and it learns of it there.
      await replicas.send(replica, 'answer', { key: requestKey(clientKey, id), answer }).catch(() => {});
    },

    /** Does for an older client what a 2026-07-28 client does itself: gathers the input, and sends the request again. */
    async collectInputAndRetry(context: Context, first: Outcome, retry: (context: Context) => Promise<Outcome>) {
      let outcome = first;
      for (let round = 0; outcome.kind === 'input_required'; round++) {
        if (round === MAX_ROUNDS)
          throw new SluiceError('upstream_invalid', `The upstream asked for input ${MAX_ROUNDS} times in one call.`);
        const inputResponses: JsonObject = Object.create(null);
        for (const [name, request] of Object.entries(outcome.inputRequests))
          inputResponses[name] = await ask(context, request);
        // The caller may have lost its rights while the person was answering.
        const caller = await callers.revalidate(context.caller);
        outcome = await retry({ ...context, caller, inputResponses, requestState: outcome.requestState });
      }
      return outcome;
    },

    /** Cancels open questions, so that a shutdown does not wait for answers. */
    close() {
      closing = true;
      for (const settle of questions.values()) settle(CANCELLED);
    },
  };
}
