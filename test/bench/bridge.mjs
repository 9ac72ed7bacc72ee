// A client that speaks only stdio, through `sluice stdio`. It makes one request at a time, as an agent does.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { HANDSHAKE, resultIn } from './load.mjs';

export async function connectBridge(command, url, key) {
  const child = spawn(process.execPath, [command, 'stdio', '--url', url], {
    env: { ...process.env, SLUICE_KEY: key },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let id = 0;
  async function request(method, params) {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    return resultIn((await lines.next()).value);
  }
  await request('initialize', HANDSHAKE);
  return {
    pid: child.pid,
    call: (name, args) => request('tools/call', { name, arguments: args }),
    close: () => child.kill(),
  };
}
