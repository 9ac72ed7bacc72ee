// Plain JavaScript, since the servers that also run as programs import it.
import { once } from 'node:events';
import { request as send } from 'node:http';
import { pipeline } from 'node:stream';
import { Server as TlsServer } from 'node:tls';

// Gives the server's `port` and `origin`, and for an HTTP server `stop`, which also drops its connections.
export async function listenLocally(server, wantedPort = 0) {
  await once(server.listen(wantedPort, '127.0.0.1'), 'listening');
  const { port } = server.address();
  return {
    port,
    origin: `${server instanceof TlsServer ? 'https' : 'http'}://127.0.0.1:${port}`,
    async stop() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

// Passes a request on to `port` as a reverse proxy does: events as they come, and a hang-up in either direction.
export function relay(request, response, { port, path = request.url, headers = request.headers }) {
  const onward = send({ host: '127.0.0.1', port, method: request.method, path, headers }, (reply) => {
    response.writeHead(reply.statusCode, reply.headers).flushHeaders();
    pipeline(reply, response, () => {});
  });
  response.on('close', () => response.writableFinished || onward.destroy());
  request.pipe(onward.on('error', () => response.destroy()));
}
