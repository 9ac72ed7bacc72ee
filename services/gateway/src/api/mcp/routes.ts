import { isObject } from '@sluice/exact-json';
import { type App, endOfTurn } from '@sluice/service';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../../access/callers/caller.ts';
import { readRequestId } from '../../platform/http/request-id.ts';
import type { Gateway } from '../gateway.ts';
import { audienceRefusal } from '../oauth-server/resource.ts';
import { createConnectedClients } from './connected-clients.ts';
import { invalidRequest, toJsonRpcError } from './errors.ts';
import { Exchange } from './exchange.ts';
import { createLegacyElicitationBridge } from './legacy-elicitation-bridge.ts';
import { header, isId, type Message, parseBody } from './messages.ts';
import { createRouter } from './methods.ts';
import { readMessages } from './protocol-versions.ts';
import { refuse } from './refusals.ts';
import { createRequestMemoryLimiter } from './request-memory-limiter.ts';
import { type McpServer, type Post, receive, receiveBatch } from './requests.ts';
import { verifySessionId } from './session.ts';
import { createSubscriptions } from './subscriptions.ts';
import { parseUrlOptions } from './url-options.ts';

const PATHS = ['/mcp', '/mcp/:integration'];
/** Identifies a client that has no session id, as `sluice stdio` does for the clients of 2026-07-28. */
const CLIENT_HEADER = 'sluice-client';
const MAX_CLIENT_ID_LENGTH = 64;

function buildPost(
  { secrets }: Gateway,
  request: FastifyRequest,
  reply: FastifyReply,
  { modern = false, isInitialize = false } = {},
): Post {
  const { headers } = request;
  const caller = request.getDecorator<Caller>('caller');
  // A client that initializes again may still send the session id that it was refused with.
  const sessionId = modern || isInitialize ? undefined : header(headers, 'mcp-session-id');
  const requestId = readRequestId(headers);
  const canStream = /text\/event-stream|\*\/\*/.test(headers.accept ?? '*/*');
  const options = parseUrlOptions(request.url);
  const session = sessionId === undefined ? undefined : verifySessionId(secrets, caller, sessionId);
  const clientId = options.session ?? session?.id ?? header(headers, CLIENT_HEADER)?.slice(0, MAX_CLIENT_ID_LENGTH);
  return {
    caller,
    client: clientId ? { id: clientId, named: options.session !== undefined } : undefined,
    modern,
    headers,
    requestId,
    options,
    session,
    exchange: new Exchange(reply.raw, { 'x-request-id': requestId }, canStream),
  };
}

/** Streamable HTTP, for all protocol versions. Responses are written by hand, so that they can become streams. */
export async function serveMcp(app: App, gateway: Gateway) {
  const subscriptions = createSubscriptions(gateway);
  const connectedClients = createConnectedClients(gateway.replicas);
  const server: McpServer = {
    gateway,
    elicitationBridge: createLegacyElicitationBridge(gateway),
    findRoute: createRouter(subscriptions),
  };
  const memoryLimiter = createRequestMemoryLimiter();
  let inFlight = 0;
  let onDrained: (() => void) | undefined;

  async function respond(received: Post, messages: Message[], isBatch: boolean, reservedBytes: number) {
    inFlight++;
    const [only] = messages;
    const status = await (only && !isBatch
      ? receive(server, received, only)
      : receiveBatch(server, received, messages));
    await endOfTurn();
    received.exchange.end(status, isBatch);
    memoryLimiter.release(reservedBytes);
    if (--inFlight === 0) onDrained?.();
  }

  function post(request: FastifyRequest, reply: FastifyReply) {
    const bytes = Buffer.isBuffer(request.body) ? request.body : Buffer.alloc(0);
    const reservedBytes = memoryLimiter.reserve(bytes);
    let body: unknown;
    try {
      body = parseBody(bytes, gateway.configStore.snapshot.settings.limits.jsonDepth);
      const { messages, modern } = readMessages(body, request.headers);
      const isInitialize = isObject(body) && body.method === 'initialize';
      const received = buildPost(gateway, request, reply, { modern, isInitialize });
      reply.hijack();
      void respond(received, messages, Array.isArray(body), reservedBytes);
    } catch (error) {
      memoryLimiter.release(reservedBytes);
      refuse(
        gateway,
        toJsonRpcError(error, gateway.log, readRequestId(request.headers)),
        request,
        reply,
        isObject(body) && isId(body.id) ? body.id : null,
      );
    }
  }

  async function get(request: FastifyRequest, reply: FastifyReply) {
    const received = buildPost(gateway, request, reply);
    const { caller, client, session, options, exchange } = received;
    const notifies = session !== undefined && options.direct.length > 0;
    const showsPresence = client?.named === false && exchange.canStream;
    if (!notifies && !showsPresence)
      throw invalidRequest('There is no stream to open here: send requests with POST.', 405);
    const streams = [
      ...(showsPresence ? [connectedClients.track(caller.id, client.id, exchange)] : []),
      ...(notifies ? [subscriptions.stream({ ...received, integrations: options.integrations }, session.id)] : []),
    ];
    reply.hijack();
    exchange.openStream();
    await Promise.race(streams);
    received.exchange.end(200, false);
  }

  await app.register(async (scope) => {
    scope.decorateRequest('caller', null);
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.setErrorHandler((error: FastifyError, request, reply) => refuse(gateway, error, request, reply));
    // Before the body is read, so that an unauthenticated client cannot make us buffer one.
    scope.addHook('onRequest', async (request) => {
      await endOfTurn();
      const caller = await gateway.callers.authenticate(request.headers.authorization);
      const refusal = audienceRefusal(gateway, caller, request.url);
      if (refusal) throw refusal;
      request.setDecorator('caller', caller);
    });
    // The client decides how long its body takes, and its token or roles may have changed meanwhile.
    scope.addHook('preHandler', async (request) => {
      request.setDecorator('caller', await gateway.callers.revalidate(request.getDecorator<Caller>('caller')));
    });
    for (const path of PATHS) {
      scope.post(path, post);
      scope.get(path, { exposeHeadRoute: false }, get);
      scope.delete(path, () => {
        throw invalidRequest('A session holds nothing on the server, so there is nothing to end.', 405);
      });
    }
  });

  return {
    subscriptions,
    connectedClients,
    /** Closes streams and open questions, and resolves when the calls in flight have finished, even if their clients have left. */
    async drain() {
      subscriptions.close();
      connectedClients.close();
      server.elicitationBridge.close();
      if (inFlight > 0)
        await new Promise<void>((resolve) => {
          onDrained = resolve;
        });
    },
  };
}
