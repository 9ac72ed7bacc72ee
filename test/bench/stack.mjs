// The product as the benchmarks run it: default settings, on a Postgres of its own that syncs to disk, or embedded.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startLocalPostgres } from '../support/local-postgres.ts';
import { freePort, scratch } from '../support/processes.ts';
import { cpuOf } from './load.mjs';

export const UPSTREAM = join(import.meta.dirname, 'upstream.mjs');

// Runs `work` with `sluice serve` in front of the integration `bench` and those of `catalog`.
// `config` and `env` give further settings, from the origin of the upstream.
export async function withStack({ startSluice }, { catalog = [], embedded = false, config, env }, work) {
  const catalogFile = join(scratch(), 'catalog.json');
  writeFileSync(catalogFile, JSON.stringify(catalog));
  const port = await freePort();
  const upstream = fork(UPSTREAM, [catalogFile, port], { execArgv: [] });
  await once(upstream, 'message');
  const postgres = embedded ? undefined : await startLocalPostgres({ durable: true });
  const parents = postgres ? [Number.parseInt(readFileSync(join(postgres.folder, 'postmaster.pid'), 'utf8'), 10)] : [];
  const origin = `http://127.0.0.1:${port}`;
  const settings = config?.(origin);
  const listed = [{ name: 'bench' }, ...catalog].map(({ name, description }) => [
    name,
    { url: `${origin}/${name}`, description: description || undefined },
  ]);
  const options = {
    config: { ...settings, mcpServers: { ...Object.fromEntries(listed), ...settings?.mcpServers } },
    env: env?.(origin),
    databaseUrl: postgres?.url,
    dataDir: scratch(),
  };
  const stack = {
    async start() {
      stack.sluice = await startSluice(options);
      stack.cpu = cpuOf([stack.sluice.child.pid], parents);
    },
    // Another replica on the same database, which its caller stops. From here on its CPU time counts too.
    async startReplica() {
      const replica = await startSluice({ ...options, dataDir: scratch() });
      stack.cpu = cpuOf([stack.sluice.child.pid, replica.child.pid], parents);
      return replica;
    },
    async serveCatalog(next) {
      writeFileSync(catalogFile, JSON.stringify(next));
      upstream.send('read');
      await once(upstream, 'message');
    },
  };
  try {
    await stack.start();
    // Readiness gives up on a first listing after 10 s; this waits for the whole catalog.
    await stack.sluice.admin('PUT', '/settings/search', {});
    stack.key = (await stack.sluice.newKey()).key;
    return await work(stack);
  } finally {
    await stack.sluice?.stop();
    await postgres?.stop();
    upstream.kill();
  }
}
