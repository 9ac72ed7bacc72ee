import type { Dispatcher } from 'undici';
import type { ByteBudget, Pausable } from '../../../platform/memory/byte-budget.ts';
import { createDecompressor } from '../http/decompress.ts';
import { connectionError } from '../http/http-exchange.ts';
import { TransportError } from '../transport-error.ts';
import { readStream } from './read-stream.ts';

export interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

/** What a request needs to know of the work that it is for. */
export interface Exchange {
  /** Counts the response while it arrives. */
  budget: ByteBudget;
  maxBytes: number;
  /** The setting or limit that `maxBytes` comes from, for the error message. */
  limitName: string;
  /** Runs just before the request is written, and stops it by throwing. */
  assertSendable(): void;
  /** Registers the function that stops the request. */
  onAbort(abort: (reason: Error) => void): void;
}

const tooLarge = ({ maxBytes, limitName }: Exchange) =>
  new TransportError('response_too_large', `answered with over ${maxBytes} bytes (${limitName})`);

/** Some servers and caches compress a response that was not asked to be. */
async function decompress(response: HttpResponse, exchange: Exchange): Promise<HttpResponse> {
  const decompressor = createDecompressor(response.headers['content-encoding']);
  if (!decompressor) return response;
  let stopped: Error | undefined;
  const reading = readStream(decompressor.end(response.body), exchange.budget, exchange.maxBytes).catch(() => {
    throw stopped ?? new TransportError('invalid_response', 'sent a corrupt compressed answer');
  });
  exchange.onAbort((reason) => {
    stopped = reason;
    decompressor.destroy(reason);
  });
  const body = await reading;
  if (!body) throw tooLarge(exchange);
  return { ...response, body };
}

/** Sends one request and reads its whole response. It follows no redirect. */
export async function sendOnce(
  dispatcher: Dispatcher,
  request: Pick<Dispatcher.DispatchOptions, 'origin' | 'path' | 'method' | 'headers' | 'body'>,
  exchange: Exchange,
): Promise<HttpResponse> {
  let source: Pausable | undefined;
  const response = await new Promise<HttpResponse>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let [size, wasSent] = [0, false];
    let head: Omit<HttpResponse, 'body'> = { status: 0, headers: {} };
    function stop(controller: Dispatcher.DispatchController, reason: unknown) {
      reject(reason);
      controller.abort(new Error('aborted'));
    }

    // The caller's timeout covers the whole exchange, so undici's two are off.
    dispatcher.dispatch(
      { ...request, headersTimeout: 0, bodyTimeout: 0 },
      {
        onRequestStart(controller) {
          try {
            exchange.assertSendable();
            exchange.onAbort((reason) => stop(controller, reason));
            wasSent = true;
          } catch (error) {
            stop(controller, error);
          }
        },
        onResponseStart(_controller, status, headers) {
          head = { status, headers };
        },
        onResponseData(controller, chunk) {
          size += chunk.length;
          if (size > exchange.maxBytes) return stop(controller, tooLarge(exchange));
          chunks.push(chunk);
          source = controller;
          exchange.budget.buffered(source, size);
        },
        onResponseEnd: () => resolve({ ...head, body: Buffer.concat(chunks.splice(0), size) }),
        onResponseError: (_controller, error) => reject(connectionError(error, wasSent)),
      },
    );
  }).finally(() => source && exchange.budget.buffered(source, 0));
  return decompress(response, exchange);
}
