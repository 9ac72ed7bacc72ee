// mcp-proxy, the fastest peer that installs from npm: a bare bridge to a stdio server. Only its own process is counted.
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, scratch } from '../support/processes.ts';
import { cpuOf } from './load.mjs';
import { UPSTREAM } from './stack.mjs';

const PROXY = join(import.meta.dirname, '../node_modules/mcp-proxy/dist/bin/mcp-proxy.mjs');

export async function withPeer(tools, work) {
  const file = join(scratch(), 'tools.json');
  writeFileSync(file, JSON.stringify(tools));
  const port = await freePort();
  const flags = ['--host', '127.0.0.1', '--port', port, '--server', 'stream'];
  const proxy = spawn(process.execPath, [PROXY, ...flags, '--', process.execPath, UPSTREAM, file], { stdio: 'ignore' });
  const url = `http://127.0.0.1:${port}/mcp`;
  try {
    while (proxy.exitCode === null && !(await fetch(url).catch(() => {}))) await sleep(100);
    return await work({ url, tokens: [''], cpu: cpuOf([proxy.pid]) });
  } finally {
    proxy.kill();
  }
}
