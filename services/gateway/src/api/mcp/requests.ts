import { isObject, type JsonObject } from '@sluice/exact-json';
import { ReusableAbort } from '../../platform/reusable-abort.ts';
import type { Gateway } from '../gateway.ts';
import { hostsApps } from './apps.ts';
import type { Context } from './context.ts';
import { downgradeResult } from './downgrade.ts';
import { NO_ELICITATION, parseElicitationModes, readClientCapabilities } from './elicitation.ts';
import { encodeError, encodeLegacy, encodeModern } from './encode.ts';
import { invalidParams, relayedError, toJsonRpcError } from './errors.ts';
import type { LegacyElicitationBridge } from './legacy-elicitation-bridge.ts';
import { header, isId, type Message, type Request } from './messages.ts';
import { type Router, serverInfo } from './methods.ts';
import { createProgressSender } from './progress.ts';
import { ASSUMED_VERSION, PROTOCOL_META } from './protocol-versions.ts';
import { traced } from './tracing.ts';

const MAX_TOKENS_META_KEY = 'sluice/max_tokens';

/** The parts that answer a message. */
export interface McpServer {
  gateway: Gateway;
  elicitationBridge: LegacyElicitationBridge;
  findRoute: Router;
}

/** What all the messages of one POST have in common. */
export type Post = Pick<
  Context,
  'caller' | 'client' | 'options' | 'modern' | 'session' | 'headers' | 'exchange' | 'requestId'
>;

const clientKeyFor = ({ session, caller }: Post) => session?.id ?? caller.id;

function applyMeta(context: Context, meta: JsonObject) {
  const { progressToken, [MAX_TOKENS_META_KEY]: hint, ...rest } = meta;
  if (isId(progressToken)) context.onProgress = createProgressSender(context.exchange, progressToken);
  if (hint !== undefined) {
    if (typeof hint !== 'number' || !Number.isSafeInteger(hint) || hint < 1)
      throw invalidParams(`_meta["${MAX_TOKENS_META_KEY}"] must be a whole number above 0.`);
    context.budget = { ...context.budget, maxTokens: hint };
  }
  const relayed = Object.entries(rest).filter(([key]) => !key.startsWith(PROTOCOL_META));
  if (relayed.length > 0) context.meta = Object.fromEntries(relayed);
}

function buildContext(post: Post, { id, params }: Request, signal: AbortSignal): Context {
  const { caller, options, modern, headers, exchange, requestId, session } = post;
  const context: Context = {
    id,
    caller,
    client: post.client,
    options,
    modern,
    revision: session?.revision ?? header(headers, 'mcp-protocol-version') ?? ASSUMED_VERSION,
    hostsApps: modern ? hostsApps(readClientCapabilities(params)) : session?.hostsApps === true,
    session,
    headers,
    exchange,
    requestId,
    signal,
    clientKey: clientKeyFor(post),
    integrations: options.integrations,
    searchTokens: options.searchTokens,
    allowsHints: options.allowsHints,
    budget: options.budget,
    elicitation: modern
      ? parseElicitationModes(readClientCapabilities(params))
      : session && exchange.canStream
        ? session.elicitation
        : NO_ELICITATION,
  };
  if (isObject(params._meta)) applyMeta(context, params._meta);
  if (modern) {
    const { inputResponses, requestState } = params;
    if (inputResponses !== undefined && !isObject(inputResponses))
      throw invalidParams('inputResponses must be an object.');
    if (requestState !== undefined && typeof requestState !== 'string')
      throw invalidParams('requestState must be a string.');
    context.inputResponses = inputResponses;
    context.requestState = requestState;
  }
  return context;
}

async function answerModern({ gateway, findRoute }: McpServer, context: Context, request: Request) {
  const { id, method, params } = request;
  const { handle, cacheable = false } = findRoute(method, context);
  const outcome = await traced(gateway, request, handle)(gateway, context, params);
  if (outcome.kind === 'error') throw relayedError(outcome.error, true);
  return encodeModern(id, outcome, serverInfo(gateway), cacheable);
}

async function answerLegacy({ gateway, elicitationBridge, findRoute }: McpServer, context: Context, request: Request) {
  const { id, method, params } = request;
  const handle = traced(gateway, request, findRoute(method, context).handle);
  let outcome = await handle(gateway, context, params);
  if (outcome.kind === 'input_required')
    outcome = await elicitationBridge.collectInputAndRetry(context, outcome, (next) => handle(gateway, next, params));
  if (outcome.kind === 'error') throw relayedError(outcome.error, false);
  const { jsonDepth } = gateway.configStore.snapshot.settings.limits;
  return encodeLegacy(id, downgradeResult(context.revision, outcome.result, jsonDepth));
}

/** Answers on the exchange, and gives the HTTP status that the answer asks for. */
async function answer(server: McpServer, post: Post, request: Request): Promise<number> {
  const { exchange, modern, session } = post;
  const controller = new ReusableAbort();
  const { signal } = controller;
  const { response } = exchange;
  // Only from 2026-07-28 on does closing the response cancel the request.
  if (modern && response.destroyed) controller.abort();
  else if (modern) response.on('close', () => response.writableEnded || controller.abort());
  const untrack = session && server.elicitationBridge.track(session.id, request.id, controller);
  try {
    const encoded = await (modern ? answerModern : answerLegacy)(server, buildContext(post, request, signal), request);
    if (!signal.aborted) exchange.answer(encoded);
    return 200;
  } catch (cause) {
    const error = toJsonRpcError(cause, server.gateway.log, post.requestId);
    if (!signal.aborted) exchange.answer(encodeError(request.id, error, modern));
    return error.status;
  } finally {
    untrack?.();
    controller.release();
  }
}

async function accept(
  { elicitationBridge }: McpServer,
  post: Post,
  message: Exclude<Message, Request>,
): Promise<number> {
  if (message.kind === 'response') await elicitationBridge.answer(clientKeyFor(post), message.id, message.result);
  else if (message.method === 'notifications/cancelled' && post.session && isId(message.params.requestId)) {
    await elicitationBridge.cancel(post.session.id, message.params.requestId);
  }
  return 202;
}

export const receive = (server: McpServer, post: Post, message: Message): Promise<number> =>
  message.kind === 'request' ? answer(server, post, message) : accept(server, post, message);

export async function receiveBatch(server: McpServer, post: Post, messages: Message[]): Promise<number> {
  const statuses = await Promise.all(messages.map((message) => receive(server, post, message)));
  return statuses.every((status) => status === 202) ? 202 : 200;
}
