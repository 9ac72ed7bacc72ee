import { isObject } from '@sluice/exact-json';
import type { Replicas } from '../../platform/replicas/contract.ts';
import { invalidRequest } from './errors.ts';
import type { Exchange } from './exchange.ts';

const WHO_IS_CONNECTED = 'connected clients';
const MAX_STREAMS_PER_CALLER = 200;

export function assertRoomForStream(callersStreams: number) {
  if (callersStreams >= MAX_STREAMS_PER_CALLER)
    throw invalidRequest(`A caller may hold ${MAX_STREAMS_PER_CALLER} streams open on one replica.`, 429);
}

/**
 * A client counts as connected while it holds a GET stream open. That is how two windows with one key are told apart
 * from one client that connects anew for each call.
 */
export function createConnectedClients(replicas: Pick<Replicas, 'serve' | 'broadcast'>) {
  /** By caller. */
  const streams = new Map<string, Set<{ clientId: string; openedAt: number; end(): void }>>();
  let closed = false;

  const listHere = (callerId: string) =>
    [...(streams.get(callerId) ?? [])].map(({ clientId, openedAt }) => ({
      clientId,
      connectedMs: Math.floor(performance.now() - openedAt),
    }));

  replicas.serve(WHO_IS_CONNECTED, async ({ callerId }) => ({ clients: listHere(String(callerId)) }));

  return {
    /** Counts the client as connected until its response closes. Resolves then, or at shutdown. */
    track(callerId: string, clientId: string, { response }: Exchange): Promise<void> {
      const own = streams.get(callerId) ?? new Set();
      assertRoomForStream(own.size);
      if (closed || response.destroyed) return Promise.resolve();
      return new Promise((resolve) => {
        const end = () => {
          if (own.delete(stream) && own.size === 0) streams.delete(callerId);
          resolve();
        };
        const stream = { clientId, openedAt: performance.now(), end };
        streams.set(callerId, own.add(stream));
        response.once('close', end);
      });
    },

    /** By id, for how many milliseconds each of the caller's clients has been connected, to any replica. */
    async list(callerId: string): Promise<Map<string, number>> {
      const answers = await replicas.broadcast(WHO_IS_CONNECTED, { callerId });
      const elsewhere = answers
        .flatMap((answer) => (answer instanceof Uint8Array ? [] : answer.clients))
        .filter(isObject);
      const clients = [...elsewhere, ...listHere(callerId)];
      return new Map(clients.map(({ clientId, connectedMs }) => [String(clientId), Number(connectedMs)]));
    },

    close() {
      closed = true;
      for (const own of streams.values()) for (const { end } of own) end();
    },
  };
}
