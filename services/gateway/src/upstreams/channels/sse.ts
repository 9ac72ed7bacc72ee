import { Fault } from '../fault.ts';
import type { Channel, ChannelEvents } from './channel.ts';
import { type Endpoint, isEventStream, statusFault } from './endpoint.ts';
import { EventStream } from './framing.ts';

const POST_HEADERS = ['content-type', 'application/json'];
const TELL_TIMEOUT_MS = 10_000;

/** The HTTP+SSE transport of 2024-11-05: one stream brings every message, and first says where to post ours. */
export function openSse(endpoint: Endpoint, limit: () => number, events: ChannelEvents): Channel {
  let postPath: string | undefined;
  let whenReady: (() => void) | undefined;

  const stream = new EventStream(limit, (type, frame) => {
    if (type === 'message') events.message(frame);
    if (type !== 'endpoint' || postPath) return;
    postPath = endpoint.resolve(frame.bytes.toString().trim());
    if (postPath) whenReady?.();
    else events.closed(new Fault('refused', 'named an endpoint on another origin, where its credentials may not go'));
  });
  const fail = (error: unknown) => queueMicrotask(() => events.closed(error));
  const transfer = endpoint.send(
    { method: 'GET', headers: ['accept', 'text/event-stream'] },
    {
      start(status, headers) {
        if (status !== 200) fail(statusFault(status));
        else if (!isEventStream(headers)) fail(new Fault('garbled', 'did not answer with an event stream', status));
      },
      data: (chunk) => stream.add(chunk),
      end: () => fail(new Fault('broken', 'closed its stream')),
      fail,
    },
  );

  const channel: Channel = {
    stateful: true,
    protocol: undefined,
    request(body, exchange) {
      if (!postPath) {
        // Only `initialize` comes this early.
        whenReady = () => channel.request(body, exchange);
        return undefined;
      }
      return endpoint.send(
        { method: 'POST', path: postPath, headers: POST_HEADERS, body },
        {
          start(status) {
            if (status === 404) exchange.fail(new Fault('forgotten', 'does not know the session (HTTP 404)', status));
            else if (status >= 300) exchange.fail(statusFault(status));
          },
          data() {},
          end() {},
          fail: (error) => exchange.fail(error),
        },
      );
    },
    async tell(body) {
      const message = { method: 'POST', path: postPath, headers: POST_HEADERS, body } as const;
      await endpoint.deliver(message, TELL_TIMEOUT_MS).catch(() => {});
    },
    close: async () => transfer.abort(),
  };
  return channel;
}
