import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { listenLocally } from './loopback.mjs';

// A load balancer on loopback: each connection goes to the next of `ports` that accepts it.
export async function balance(ports) {
  let turn = 0;
  const server = createServer(async (client) => {
    client.on('error', () => {});
    const first = turn++;
    for (const offset of ports.keys()) {
      const replica = connect(ports[(first + offset) % ports.length], '127.0.0.1');
      if (await once(replica, 'connect').catch(() => false)) return pipeline(client, replica, client, () => {});
    }
    client.destroy();
  });
  return (await listenLocally(server.unref())).origin;
}
