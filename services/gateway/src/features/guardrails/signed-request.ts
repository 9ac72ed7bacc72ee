import { createHmac } from 'node:crypto';
import { codeOf, type Receiver } from '@sluice/contracts';
import type { Dispatcher } from 'undici';
import { dispatcherFor } from '../../platform/http/dispatchers.ts';
import { parseRetryAfter } from '../../platform/http/retry-after.ts';

const SECRET_PREFIX = 'whsec_';
const MAX_REPLY_BYTES = 64 * 1024;

/** Why a receiver did not accept a request. The message holds neither its address nor its answer, which may be secret. */
export class ReceiverError extends Error {
  constructor(
    message: string,
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }
}

/** The headers of Standard Webhooks. A secret without the standard's prefix is used as it is written. */
function signatureHeaders(secret: string | undefined, id: string, body: Message['body']) {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const headers = { 'webhook-id': id, 'webhook-timestamp': timestamp };
  if (secret === undefined) return headers;
  const key = secret.startsWith(SECRET_PREFIX) ? Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64') : secret;
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64');
  return { ...headers, 'webhook-signature': `v1,${signature}` };
}

export interface Message {
  id: string;
  /** JSON text. */
  body: string | Buffer;
  timeoutMs: number;
  /** The value of `performance.now()` from which the timeout counts, if the message has had to wait. */
  since?: number;
}

/** Posts a message and gives the start of the reply. Any status but 2xx is a `ReceiverError`, so no redirect is followed. */
export function postSigned({ url, secret, headers }: Receiver, message: Message): Promise<string> {
  const { id, body, timeoutMs, since = performance.now() } = message;
  const remainingMs = Math.ceil(since + timeoutMs - performance.now());
  const timeout = () => new ReceiverError(`did not answer within ${timeoutMs} ms`);
  if (remainingMs <= 0) return Promise.reject(timeout());
  const address = new URL(url);
  const request = {
    origin: address.origin,
    path: address.pathname + address.search,
    method: 'POST',
    headers: {
      'user-agent': 'sluice',
      ...headers,
      'content-type': 'application/json',
      ...signatureHeaders(secret, id, body),
    },
    body,
  };
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let refusal: ReceiverError | undefined;
    let timedOut: ReceiverError | undefined;
    let exchange: Dispatcher.DispatchController | undefined;
    const timer = setTimeout(() => {
      timedOut = timeout();
      reject(timedOut);
      exchange?.abort(timedOut);
    }, remainingMs);

    function settle(error = refusal) {
      clearTimeout(timer);
      if (error) reject(error);
      else resolve(Buffer.concat(chunks).toString());
    }

    // A webhook can take a request for every call, so this avoids the streams that undici's `request` creates.
    dispatcherFor(address).dispatch(request, {
      onRequestStart(controller) {
        exchange = controller;
        if (timedOut) controller.abort(timedOut);
      },
      onResponseStart(_controller, status, { 'retry-after': retryAfter }) {
        if (status >= 300) refusal = new ReceiverError(`answered with status ${status}`, parseRetryAfter(retryAfter));
      },
      onResponseData(controller, chunk) {
        chunks.push(chunk);
        size += chunk.length;
        if (size <= MAX_REPLY_BYTES) return;
        settle();
        controller.abort(new Error('The rest of the reply is not needed.'));
      },
      onResponseEnd: () => settle(),
      onResponseError: (_controller, error) => settle(new ReceiverError(`did not answer (${codeOf(error)})`)),
    });
  });
}
