import type { ServerResponse } from 'node:http';
import { messageOf, SluiceError } from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import { type App, endOfTurn, type Logger } from '@sluice/service';
import type { Secrets } from '../crypto/secrets.ts';
import { ReusableAbort } from '../reusable-abort.ts';
import type { Answer, Sender } from './contract.ts';
import {
  CANCEL,
  CONTENT_TYPE,
  type Envelope,
  encodeReplies,
  PATH,
  type Reply,
  type RequestTokens,
  TOKEN_HEADER,
} from './wire.ts';

/** The body is read only if the token is valid, and the token fixes its size. */
const ROUTE = { bodyLimit: 2 ** 31, schema: { hide: true, response: {} } };

interface Receiver {
  tokens: RequestTokens;
  secrets: Secrets;
  log: Logger;
  handle(kind: string, message: JsonObject, sender: Sender): Promise<Answer>;
}

/** The route on which a replica receives batches of messages from the others. */
export function serveReplicas(app: App, { tokens, secrets, log, handle }: Receiver) {
  /** By sender and message id, the messages that are being handled. */
  const running = new Map<string, ReusableAbort>();

  function encodeError(error: unknown): JsonObject {
    if (!(error instanceof SluiceError)) log.error(`A request from another replica failed: ${messageOf(error)}`);
    const { code, problem, remedy } =
      error instanceof SluiceError ? error : new SluiceError('internal', 'A gateway replica failed.');
    return { code, problem, remedy };
  }

  /** Each message is answered as soon as it is done. The replies of one turn of the event loop share a frame. */
  function answerBatch(requestId: string, envelopes: Envelope[], response: ServerResponse) {
    const [sender] = requestId.split(' ');
    const unanswered = new Set(envelopes);
    const replies: Reply[] = [];

    function flush() {
      if (response.writableEnded) return;
      response.cork();
      for (const buffer of encodeReplies(secrets, requestId, replies.splice(0))) response.write(buffer);
      if (unanswered.size === 0) response.end();
      else response.uncork();
    }

    function reply(id: number, type: string, content: Answer) {
      if (replies.push({ id, type, content }) === 1) void endOfTurn().then(flush);
    }

    async function answer(envelope: Envelope) {
      const { id, kind, message } = envelope;
      const key = `${sender} ${id}`;
      const controller = new ReusableAbort();
      running.set(key, controller);
      try {
        if (kind === CANCEL) running.get(`${sender} ${message.id}`)?.abort();
        const onEvent = (event: JsonObject) => reply(id, 'event', event);
        reply(id, 'answer', kind === CANCEL ? {} : await handle(kind, message, { signal: controller.signal, onEvent }));
      } catch (error) {
        reply(id, 'error', encodeError(error));
      } finally {
        running.delete(key);
        controller.release();
        unanswered.delete(envelope);
      }
    }

    const cancelAll = () => {
      for (const { id } of unanswered) running.get(`${sender} ${id}`)?.abort();
    };
    response.on('close', cancelAll);
    for (const envelope of envelopes) void answer(envelope);
    if (response.destroyed) cancelAll();
  }

  void app.register(async (scope) => {
    const requestIds = new WeakMap<object, string>();
    scope.addContentTypeParser(CONTENT_TYPE, { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.addHook('onRequest', async ({ headers, raw }) => {
      const requestId = tokens.verify(String(headers[TOKEN_HEADER]), headers['content-length']);
      if (!requestId) throw new SluiceError('unauthenticated', 'This route is for gateway replicas.', '');
      requestIds.set(raw, requestId);
    });
    scope.post<{ Body: Buffer }>(PATH, ROUTE, (request, reply) => {
      const requestId = requestIds.get(request.raw) ?? '';
      answerBatch(requestId, tokens.open(requestId, request.body), reply.hijack().raw);
    });
  });
}
