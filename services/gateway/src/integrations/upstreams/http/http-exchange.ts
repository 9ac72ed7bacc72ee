import type { Transform } from 'node:stream';
import { codeOf } from '@sluice/contracts';
import type { Dispatcher } from 'undici';
import { bytesInFlight, type Pausable } from '../../../platform/memory/byte-budget.ts';
import type { Connection } from '../contract.ts';
import { credentialMasker } from '../credential-masking.ts';
import { TransportError } from '../transport-error.ts';
import type { CookieJar } from './cookie-jar.ts';
import { createDecompressor } from './decompress.ts';
import { type ErrorResponse, type ResponseHeaders, StatusError } from './status-error.ts';

const REDIRECT_STATUSES = [301, 302, 307, 308];
const MAX_REDIRECTS = 5;
/** More than one, because a request can be refused for a token that another request has just replaced. */
const MAX_RENEWALS = 3;
/** The body of an error response is read up to this size, and for this long. */
const MAX_ERROR_BYTES = 256 * 1024;
const MAX_ERROR_MS = 2000;
const ABORTED = new Error('aborted');
const PROXY_REFUSAL = /^Proxy response \((\d+)\)/;
/** A challenge with an error code of RFC 6750, which says that the token is the problem. */
const TOKEN_ERROR = /\berror=/;

/** Receives one successful response. Any other goes to `fail`. Nothing is called after `end`, `fail` or an abort. */
export interface ResponseHandler {
  start(status: number, headers: ResponseHeaders): void;
  data(chunk: Buffer): void;
  end(): void;
  fail(error: unknown): void;
  /** How much of an unfinished message it holds. Reading is paused while that is more than memory allows. */
  bufferedBytes?(): number;
}

export interface HttpRequest {
  method: Dispatcher.HttpMethod;
  /** With the query. By default, that of the integration's URL. */
  path?: string;
  /** With names in lower case. */
  headers: Record<string, string>;
  body?: string | Buffer;
  cookies?: CookieJar;
  /** If true, cookies are sent, but those that the response sets are not kept. */
  ignoresSetCookie?: boolean;
  /** True if a server need not support it. Some refuse such a request with 401 or 403, whatever the credential. */
  optional?: boolean;
  /** Called once there is a connection, just before the request is written. If it throws, nothing is written. */
  beforeWrite?: () => void;
  /** Decides whether an error response means that the upstream has lost the request's session. */
  isSessionLost?: (response: ErrorResponse) => Promise<boolean>;
}

/** The part of an `Endpoint` that an exchange uses. */
export interface ExchangeTarget {
  readonly origin: string;
  readonly dispatcher: Dispatcher;
  readonly headers: Record<string, string>;
  path: string;
  connection(): Connection;
  /** The configured headers, with those of the credential. */
  commonHeaders(credential: Record<string, string> | undefined): Record<string, string>;
  /** The path of a URL that the upstream gave, or undefined if it is on another origin. */
  resolve(reference: string, from: string): string | undefined;
}

type BodyReceiver = Pick<ResponseHandler, 'data' | 'end' | 'fail'>;

/** One HTTP request and its response. It is sent again after a redirect, or with a renewed credential. */
export class HttpExchange {
  #handler: ResponseHandler | undefined;
  #path: string;
  #credential: Record<string, string> | undefined;
  #renewals = 0;
  #redirects = 0;
  /** Stops the present attempt. */
  #stop: (() => void) | undefined;
  /** The stream that a successful response's body comes from. */
  #source: Pausable | undefined;

  constructor(
    private readonly target: ExchangeTarget,
    private readonly request: HttpRequest,
    handler: ResponseHandler,
  ) {
    this.#handler = handler;
    this.#path = request.path ?? target.path;
    this.#send().catch(this.#fail);
  }

  abort() {
    if (!this.#handler) return;
    this.#handler = undefined;
    this.#stop?.();
    this.#reportBuffered();
  }

  #reportBuffered() {
    if (this.#source) bytesInFlight.buffered(this.#source, this.#handler?.bufferedBytes?.() ?? 0);
  }

  readonly #fail = (error: unknown) => {
    const handler = this.#handler;
    this.abort();
    handler?.fail(error);
  };

  async #send() {
    const { target, request } = this;
    this.#credential = await target.connection().credential?.headers();
    if (!this.#handler) return;
    const { method, body } = request;
    const headers = Object.assign({}, target.commonHeaders(this.#credential), request.headers);
    request.cookies?.addTo(headers);
    // undici's two timeouts are turned off, because the call has its own.
    target.dispatcher.dispatch(
      { origin: target.origin, path: this.#path, method, body, headers, headersTimeout: 0, bodyTimeout: 0 },
      this.#createAttempt(),
    );
  }

  #createAttempt(): Dispatcher.DispatchHandler {
    let started = false;
    let finished = false;
    let receiver: BodyReceiver | undefined;
    let decompressor: Transform | undefined;
    return {
      // undici calls this once it has a connection, just before it writes.
      onRequestStart: (controller) => {
        started = true;
        const stop = () => {
          decompressor?.destroy();
          if (!finished) controller.abort(ABORTED);
        };
        this.#stop = stop;
        if (!this.#handler) return stop();
        try {
          this.request.beforeWrite?.();
        } catch (error) {
          this.#fail(error);
        }
      },
      onResponseStart: (controller, status, headers) => {
        if (status < 200) return;
        if (headers['set-cookie'] && !this.request.ignoresSetCookie) this.request.cookies?.store(headers['set-cookie']);
        const body = status < 300 ? this.#receiveSuccess(status, headers) : this.#receiveError(status, headers);
        receiver = body;
        try {
          decompressor = createDecompressor(headers['content-encoding'])
            ?.on('data', body.data)
            .on('end', body.end)
            .on('drain', () => controller.resume())
            .on('error', () => body.fail(new TransportError('invalid_response', 'sent a corrupt compressed answer')));
          if (status < 300) this.#source = decompressor ?? controller;
        } catch (error) {
          body.fail(error);
        }
      },
      onResponseData(controller, chunk) {
        if (!decompressor) receiver?.data(chunk);
        else if (!decompressor.write(chunk)) controller.pause();
      },
      onResponseEnd() {
        finished = true;
        if (decompressor) decompressor.end();
        else receiver?.end();
      },
      onResponseError: (_controller, error) => {
        finished = true;
        (receiver?.fail ?? this.#fail)(connectionError(error, started));
      },
    };
  }

  #receiveSuccess(status: number, headers: ResponseHeaders): BodyReceiver {
    // Many servers redirect /mcp to /mcp/. The new path is kept, so that later calls take one request.
    if (this.#redirects > 0 && !this.request.path) this.target.path = this.#path;
    this.#handler?.start(status, headers);
    return {
      data: (chunk) => {
        this.#handler?.data(chunk);
        this.#reportBuffered();
      },
      end: () => {
        const handler = this.#handler;
        this.#handler = undefined;
        this.#reportBuffered();
        handler?.end();
      },
      fail: this.#fail,
    };
  }

  /** The status decides what happens, so a body that is cut short is not a further error. */
  #receiveError(status: number, headers: ResponseHeaders): BodyReceiver {
    const chunks: Buffer[] = [];
    let size = 0;
    let ended = false;
    const end = () => {
      if (ended) return;
      ended = true;
      clearTimeout(timer);
      this.#stop?.();
      if (this.#handler) this.#onErrorResponse({ status, headers, body: Buffer.concat(chunks) }).catch(this.#fail);
    };
    const timer = setTimeout(end, MAX_ERROR_MS);
    const data = (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_ERROR_BYTES) end();
    };
    return { data, end, fail: end };
  }

  async #onErrorResponse(response: ErrorResponse) {
    const { status, headers } = response;
    if (REDIRECT_STATUSES.includes(status)) return this.#redirect(status, String(headers.location ?? ''));
    const connection = this.target.connection();
    const challenge = headers['www-authenticate']?.toString();
    const maxRenewals = this.request.optional ? Number(challenge !== undefined) : MAX_RENEWALS;
    const renewable = (status === 401 || status === 403) && this.#renewals < maxRenewals;
    const credential = renewable ? this.#credential : undefined;
    // The likeliest cause of a first 401 is an expired token. Before a second one ends the sign-in, the session is checked.
    const blamesToken = (credential && status === 401 && this.#renewals === 0) || TOKEN_ERROR.test(challenge ?? '');
    if (!blamesToken && (await this.request.isSessionLost?.(response)))
      throw new TransportError('session_expired', `does not know the session (HTTP ${status})`);
    if (credential) {
      const refusal = { status, challenge, repeated: this.#renewals++ > 0 };
      if (await connection.credential?.renew(credential, refusal)) return this.#send();
    }
    const { maskText } = await credentialMasker(connection);
    throw new StatusError(response, Boolean(this.#credential ?? this.target.headers.authorization), maskText);
  }

  async #redirect(status: number, location: string) {
    const path = this.target.resolve(location, this.#path);
    if (!path) {
      const { maskText } = await credentialMasker(this.target.connection());
      const address = maskText(location.split(/[?#]/, 1).join('')).slice(0, 200);
      const problem = `redirected to another origin, where its credentials may not go: ${address}. If that is the server, make it the "url"`;
      throw new TransportError('refused', problem, status);
    }
    if (++this.#redirects > MAX_REDIRECTS) throw new TransportError('refused', 'redirected too many times', status);
    this.#path = path;
    await this.#send();
  }
}

export function connectionError(error: Error, started: boolean): TransportError {
  if (started) return new TransportError('connection_lost', `dropped the connection (${codeOf(error)})`);
  const status = PROXY_REFUSAL.exec(error.message)?.[1];
  return new TransportError(
    'not_sent',
    `cannot be reached (${status ? `the proxy answered ${status}` : codeOf(error)})`,
  );
}
