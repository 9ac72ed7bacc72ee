// Runs the official conformance suite against the pass-through of a fixture server, in both generations.
// Further arguments go to the suite, such as `--output-dir DIR`.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { benchmark } from '../bench/harness.mjs';
import { GENERATIONS } from '../support/agent.ts';
import { listenLocally, relay } from '../support/loopback.mjs';
import { serveShowcase } from '../support/showcase-server.mjs';
import { SUITE } from './suite.mjs';

// The suite cannot send a key, so this adds one. All else, Host and Origin included, reaches the gateway as it was sent.
async function withKey(port, key) {
  const server = createServer((request, response) =>
    relay(request, response, { port, headers: { ...request.headers, authorization: `Bearer ${key}` } }),
  );
  return (await listenLocally(server.unref())).origin;
}

await benchmark(async ({ startSluice }) => {
  const fixture = await serveShowcase();
  try {
    const sluice = await startSluice({ config: { mcpServers: { fixture: fixture.settings } } });
    const url = `${await withKey(sluice.port, (await sluice.newKey()).key)}/mcp/fixture`;
    for (const revision of GENERATIONS) {
      const expected = fileURLToPath(new URL(`left-out-${revision}.yaml`, import.meta.url));
      const options = ['--url', url, '--requirements', revision, '--expected-failures', expected];
      const suite = spawn('npx', [...SUITE, 'server', ...options, ...process.argv.slice(2)], { stdio: 'inherit' });
      const [status] = await once(suite, 'exit');
      if (status !== 0) process.exitCode = 1;
    }
  } finally {
    await fixture.stop();
  }
});
