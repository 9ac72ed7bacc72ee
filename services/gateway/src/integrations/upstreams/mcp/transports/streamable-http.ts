import { endOfTurn } from '@sluice/service';
import { encodeHeaderValue, paramHeaders } from '../../../../platform/protocol/param-headers.ts';
import { LARGE_REPLY_BYTES, type UpstreamRequest } from '../../contract.ts';
import { CookieJar } from '../../http/cookie-jar.ts';
import type { Endpoint } from '../../http/endpoint.ts';
import type { HttpExchange, HttpRequest, ResponseHandler } from '../../http/http-exchange.ts';
import { type ErrorResponse, type ResponseHeaders, StatusError } from '../../http/status-error.ts';
import { TransportError } from '../../transport-error.ts';
import { HANDSHAKE_METHODS, OPTIONAL_METHODS } from '../methods.ts';
import { EventStreamReader, isEventStream, MessageBuffer } from './framing.ts';
import type {
  Abortable,
  Frame,
  OutgoingRequest,
  Protocol,
  ResumableSession,
  Transport,
  TransportEvents,
} from './transport.ts';

const END_SESSION_TIMEOUT_MS = 1000;
const RESUME_AFTER_MS = 1000;
const MIN_RESUME_MS = 50;
/** How long a stream may stay open after its response, before it is aborted. */
const LINGER_MS = 1000;
const POST_HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
const GET_HEADERS = { accept: 'text/event-stream' };
const MAX_INSPECTED_BYTES = 4096;
/** Statuses with which servers are known to answer for a session that they have lost, besides the specification's 404. */
const AMBIGUOUS_STATUSES = [400, 401, 403, 409, 410, 422, 500];
/** Statuses whose body, if it is a JSON-RPC error, is the answer. */
const ANSWER_STATUSES = [400, 404, 500];
/** Every server answers this, which is not true of `ping`. */
const SESSION_CHECK = JSON.stringify({ jsonrpc: '2.0', id: 'session-check', method: 'tools/list' });
const SESSION_CHECK_TIMEOUT_MS = 5000;
const JSON_RPC_ERROR = /^\s*\{.*"error"\s*:\s*\{.*"code"\s*:\s*-?\d/s;
/** Errors about the request itself: unknown method, bad parameters, internal error, header mismatch, capability. */
const REQUEST_ERROR_CODE = /"code"\s*:\s*-32(60[123]|02[01])\b/;
const MENTIONS_SESSION = /session|initiali[sz]|protocol.?version/i;

/** The headers that repeat parts of the body, since 2026-07-28. */
function modernHeaders({ method, params, definition }: UpstreamRequest): Record<string, string> {
  const name = params.name ?? params.uri ?? params.taskId;
  return {
    'mcp-method': method,
    ...(typeof name === 'string' && { 'mcp-name': encodeHeaderValue(name) }),
    ...(definition && paramHeaders(definition.inputSchema, params.arguments)),
  };
}

const bodyStart = ({ body }: ErrorResponse) => body.toString('utf8', 0, MAX_INSPECTED_BYTES);

export class StreamableHttp implements Transport {
  protocol: Protocol | undefined;
  sessionId: string | undefined;
  readonly #cookies: CookieJar;
  #notificationStream: HttpExchange | undefined;

  constructor(
    readonly endpoint: Endpoint,
    readonly limit: () => number,
    readonly events: TransportEvents,
    resumed: ResumableSession | undefined,
  ) {
    this.sessionId = resumed?.sessionId;
    this.protocol = resumed && { version: resumed.version, modern: false };
    this.#cookies = new CookieJar(resumed?.cookies);
  }

  get stateful() {
    return this.sessionId !== undefined;
  }

  get resumable() {
    const { sessionId, protocol } = this;
    return sessionId && protocol
      ? { sessionId, version: protocol.version, cookies: this.#cookies.toJSON() }
      : undefined;
  }

  request(body: string, outgoing: OutgoingRequest) {
    const { method } = outgoing.request;
    if (method === 'initialize') this.sessionId = undefined;
    const request = this.#createRequest('POST', POST_HEADERS, body);
    if (this.protocol?.modern) Object.assign(request.headers, modernHeaders(outgoing.request));
    request.optional = OPTIONAL_METHODS.includes(method);
    if (HANDSHAKE_METHODS.includes(method)) request.ignoresSetCookie = false;
    request.beforeWrite = outgoing.assertSendable;
    request.isSessionLost = this.#isSessionLost.bind(this, outgoing.isRetry);
    const reader = new ResponseReader(this, outgoing);
    reader.read(request);
    return reader;
  }

  async notify(body: string) {
    await this.endpoint.deliver(this.#createRequest('POST', POST_HEADERS, body));
  }

  streamRequest(lastEventId?: string): HttpRequest {
    const request = this.#createRequest('GET', GET_HEADERS);
    if (lastEventId) request.headers['last-event-id'] = lastEventId;
    return request;
  }

  listen(onOpen: () => void) {
    return new Promise<never>((_resolve, reject) => {
      const stream = new EventStreamReader(
        this.limit,
        (type, frame) => type === 'message' && this.events.message(frame),
      );
      const request = this.streamRequest();
      request.isSessionLost = this.#isSessionLost.bind(this, false);
      this.#notificationStream = this.endpoint.send(request, {
        start: (status, headers) => {
          if (status === 200 && isEventStream(headers['content-type'])) return onOpen();
          this.#notificationStream?.abort();
          reject(new TransportError('refused', 'has no event stream', status));
        },
        data: (chunk) => stream.add(chunk),
        bufferedBytes: () => stream.bufferedBytes,
        end: () => reject(new TransportError('connection_lost', 'closed its stream')),
        fail: reject,
      });
    });
  }

  async close(handOver: boolean) {
    this.#notificationStream?.abort();
    if (!this.sessionId || handOver) return;
    await this.endpoint.deliver(this.#createRequest('DELETE', {}), END_SESSION_TIMEOUT_MS);
  }

  #createRequest(method: HttpRequest['method'], base: Record<string, string>, body?: string): HttpRequest {
    const headers = Object.assign({}, base);
    if (this.protocol) headers['mcp-protocol-version'] = this.protocol.version;
    if (this.sessionId) headers['mcp-session-id'] = this.sessionId;
    // Without a session all callers share this transport, so a cookie from one's call must not go with another's.
    return { method, headers, body, cookies: this.#cookies, ignoresSetCookie: !this.stateful, optional: true };
  }

  /** A retry usually runs in a session that was just opened, so an ambiguous status is then taken at face value. */
  async #isSessionLost(isRetry: boolean, response: ErrorResponse): Promise<boolean> {
    const { status } = response;
    if (!this.protocol) return false;
    if (status === 404 && this.stateful) return true;
    const text = bodyStart(response);
    if ((status === 400 || status === 404) && REQUEST_ERROR_CODE.test(text)) return false;
    // The specification says 404 for an unknown session, but the reference servers say 400.
    if (status === 404 || (status === 400 && MENTIONS_SESSION.test(text))) return true;
    if (!this.stateful || isRetry || !AMBIGUOUS_STATUSES.includes(status)) return false;
    // If a harmless request in the same session gets the same status, the refusal was not about the first request.
    const check = this.#createRequest('POST', POST_HEADERS, SESSION_CHECK);
    if ((await this.endpoint.deliver(check, SESSION_CHECK_TIMEOUT_MS)) !== status) return false;
    if (status < 500) return true;
    // The request may have run, so the session is given up without a promise that it is safe to send again.
    this.events.closed(new TransportError('connection_lost', `failed every request in its session (HTTP ${status})`));
    return false;
  }
}

/** Reads the answer to one request: a JSON body, or a stream. Before 2026-07-28, a stream that breaks is resumed. */
class ResponseReader implements ResponseHandler, Abortable {
  #status = 0;
  #body: MessageBuffer | EventStreamReader | undefined;
  #exchange: HttpExchange | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lastEventId: string | undefined;
  #retryMs = RESUME_AFTER_MS;

  constructor(
    private readonly transport: StreamableHttp,
    private readonly outgoing: OutgoingRequest,
  ) {}

  abort() {
    clearTimeout(this.#timer);
    this.#exchange?.abort();
  }

  read(message: HttpRequest) {
    this.#body = undefined;
    this.#exchange = this.transport.endpoint.send(message, this);
  }

  start(status: number, headers: ResponseHeaders) {
    const { transport, outgoing } = this;
    this.#status = status;
    if (outgoing.request.method === 'initialize')
      transport.sessionId = headers['mcp-session-id']?.toString() || undefined;
    this.#body =
      status === 200 && isEventStream(headers['content-type'])
        ? new EventStreamReader(
            transport.limit,
            (type, frame) => type === 'message' && transport.events.message(frame, outgoing),
          )
        : new MessageBuffer(transport.limit);
  }

  data(chunk: Buffer) {
    this.#body?.add(chunk);
    if (this.#body?.truncated) {
      this.#exchange?.abort();
      this.transport.events.message({ bytes: Buffer.alloc(0), truncated: true }, this.outgoing);
    } else if (this.outgoing.ended) this.#timer ??= setTimeout(() => this.#exchange?.abort(), LINGER_MS);
  }

  bufferedBytes() {
    return this.#body?.bufferedBytes ?? 0;
  }

  end() {
    if (!(this.#body instanceof MessageBuffer)) return this.fail(undefined);
    const frame = this.#body.take();
    // A large answer goes on at once, so that its bytes are always counted by one stage or the next.
    if (frame.bytes.length > LARGE_REPLY_BYTES) this.#deliver(frame);
    else
      endOfTurn()
        .then(() => this.#deliver(frame))
        .catch(this.outgoing.fail);
  }

  #deliver(frame: Frame) {
    if (frame.bytes.length > 0) this.transport.events.message(frame, this.outgoing);
    if (!this.outgoing.ended)
      this.outgoing.fail(new TransportError('invalid_response', `answered HTTP ${this.#status} without a result`));
  }

  fail(error: unknown) {
    clearTimeout(this.#timer);
    if (error instanceof StatusError && !this.#lastEventId) this.#deliverIfAnswer(error.response);
    if (this.outgoing.ended) return;
    if (this.#body instanceof EventStreamReader && !this.transport.protocol?.modern) {
      this.#lastEventId = this.#body.lastEventId ?? this.#lastEventId;
      this.#retryMs = Math.max(this.#body.retryMs ?? this.#retryMs, MIN_RESUME_MS);
      if (this.#lastEventId) {
        this.#timer = setTimeout(() => this.read(this.transport.streamRequest(this.#lastEventId)), this.#retryMs);
        return;
      }
    }
    // If there was a stream to resume, the request had arrived, whatever the later error.
    const arrived = this.#lastEventId || !error;
    this.outgoing.fail(arrived ? new TransportError('connection_lost', 'closed the stream before it answered') : error);
  }

  #deliverIfAnswer(response: ErrorResponse) {
    if (ANSWER_STATUSES.includes(response.status) && JSON_RPC_ERROR.test(bodyStart(response)))
      this.transport.events.message({ bytes: response.body, truncated: false }, this.outgoing);
  }
}
