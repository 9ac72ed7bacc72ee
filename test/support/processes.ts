import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

// A folder that is removed when the whole run ends.
export const scratch = () => mkdtempSync(join(process.env.TEST_SCRATCH, 'scratch-'));

// Below the range that the kernel hands out, so that no outgoing connection takes one before its owner listens.
const [FIRST_PORT, PORTS_PER_WORKER, WORKERS] = [10_000, 5000, 4];
const handedOut = new Set();

// Each worker draws from a range of its own, and never twice, so a port that a test leaves closed stays closed.
export async function freePort() {
  const first = FIRST_PORT + (Number(process.env.VITEST_POOL_ID ?? 0) % WORKERS) * PORTS_PER_WORKER;
  for (;;) {
    const port = first + randomInt(PORTS_PER_WORKER);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch (error) {
      if (error.code !== 'EADDRINUSE') throw error;
    }
  }
}

// A zombie counts as ended: in a container, nothing may ever collect it.
export function isRunning(pid) {
  try {
    return existsSync('/proc/self') ? !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z') : process.kill(pid, 0);
  } catch {
    return false;
  }
}
