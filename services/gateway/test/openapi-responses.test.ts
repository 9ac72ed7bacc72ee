import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { listenLocally } from '../../../test/support/loopback.mjs';
import { sendOnce } from '../src/integrations/upstreams/openapi/http.ts';
import { directDispatcher } from '../src/platform/http/dispatchers.ts';
import { ByteBudget } from '../src/platform/memory/byte-budget.ts';

test('a compressed response is unpacked only while memory allows, and can be given up meanwhile', async () => {
  const body = gzipSync(Buffer.alloc(2e6));
  const server = await listenLocally(
    createServer((_request, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(body)),
  );
  onTestFinished(server.stop);
  const budget = new ByteBudget(1e6);
  let abort;
  async function sendUntilPaused() {
    const release = budget.hold(1e6);
    const exchange = { budget, maxBytes: 3e6, assertSendable() {}, onAbort: (stop) => (abort = stop) };
    const response = sendOnce(directDispatcher, { origin: server.origin, path: '/', method: 'GET' }, exchange);
    await expect.poll(() => budget.hasWaiters, { interval: 5 }).toBe(true);
    return { response, release };
  }

  const first = await sendUntilPaused();
  first.release();
  expect((await first.response).body.length).toBe(2e6);
  const second = await sendUntilPaused();
  abort(new Error('timed out'));
  await expect(second.response).rejects.toThrow('timed out');
  expect(budget.hasWaiters).toBe(false);
});
