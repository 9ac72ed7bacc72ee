// A cheap MCP client, and what a load of them costs. CPU and memory are read from /proc, so this needs Linux.
import { readdirSync, readFileSync } from 'node:fs';
import { Client } from 'undici';

const US_PER_TICK = 10_000;
const IN_FLIGHT = 32;
const INFO = { name: 'bench', version: '1' };
export const HANDSHAKE = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: INFO };

function statOf(pid) {
  try {
    const [, parent, ...fields] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').map(Number);
    return { pid: Number(pid), parent, us: fields.slice(9, 13).reduce((sum, ticks) => sum + ticks) * US_PER_TICK };
  } catch {
    return undefined;
  }
}

// The CPU time of the processes `alone`, and of `parents` with their children.
export const cpuOf =
  (alone, parents = []) =>
  () =>
    readdirSync('/proc')
      .filter(Number)
      .map(statOf)
      .filter(
        (stat) => stat && (alone.includes(stat.pid) || parents.includes(stat.pid) || parents.includes(stat.parent)),
      )
      .reduce((sum, { us }) => sum + us, 0);

const statusMbOf = (field) => (pid) =>
  Math.round(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
export const [memoryMbOf, peakMemoryMbOf] = ['VmRSS', 'VmHWM'].map(statusMbOf);

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function medianMs(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await timed(work));
  return Number(times.sort((a, b) => a - b)[runs >> 1].toFixed(1));
}

export function resultIn(response) {
  const { result } = JSON.parse(response);
  if (!result || result.isError) throw new Error(response.slice(0, 500));
  return result;
}

export async function connect(url, token, modern = false) {
  const { origin, pathname, search } = new URL(url);
  const client = new Client(origin);
  const headers = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
    authorization: `Bearer ${token}`,
  };
  const _meta = modern
    ? {
        'io.modelcontextprotocol/protocolVersion': '2026-07-28',
        'io.modelcontextprotocol/clientInfo': INFO,
        'io.modelcontextprotocol/clientCapabilities': {},
      }
    : undefined;
  let id = 0;

  async function post(message, more) {
    const response = await client.request({
      method: 'POST',
      path: pathname + search,
      headers: { ...headers, ...more },
      body: JSON.stringify({ jsonrpc: '2.0', ...message }),
    });
    if (response.headers['mcp-session-id']) headers['mcp-session-id'] = response.headers['mcp-session-id'];
    const text = await response.body.text();
    if (response.statusCode === 202) return undefined;
    if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode} from ${url}: ${text.slice(0, 500)}`);
    return resultIn(text.startsWith('{') ? text : text.slice(text.lastIndexOf('\ndata:') + '\ndata:'.length));
  }

  if (!modern)
    await post({
      id: ++id,
      method: 'initialize',
      params: HANDSHAKE,
    });
  headers['mcp-protocol-version'] = modern ? '2026-07-28' : '2025-11-25';
  if (!modern) await post({ method: 'notifications/initialized' });
  const request = (method, params) =>
    post(
      { id: ++id, method, params: { _meta, ...params } },
      modern && { 'mcp-method': method, 'mcp-name': params?.name ?? params?.uri },
    );
  return {
    request,
    call: (name, args) => request('tools/call', { name, arguments: args }),
    close: () => client.destroy(),
  };
}

/**
 * Keeps requests in flight, taking turns among a client for each token, or the given `clients`. `send(client, turn)` makes one.
 * `run(ms)` goes on for that long, and `figures()` covers the runs since `forget()`.
 */
export async function openLoad({ url, tokens, modern, cpu, inFlight = IN_FLIGHT, clients = [] }, send) {
  const idle = [...clients];
  for (let at = idle.length; at < Math.max(inFlight, tokens.length); at++)
    idle.push(await connect(url, tokens[at % tokens.length], modern));
  let [turn, cpuUs, wallMs, latencies] = [0, 0, 0, []];
  async function keepSending(until) {
    while (performance.now() < until) {
      const client = idle.shift();
      latencies.push(await timed(() => send(client, turn++)));
      idle.push(client);
    }
  }
  return {
    async run(ms) {
      const [before, until] = [cpu(), performance.now() + ms];
      wallMs += await timed(() => Promise.all(Array.from({ length: inFlight }, () => keepSending(until))));
      cpuUs += cpu() - before;
    },
    forget() {
      [cpuUs, wallMs, latencies] = [0, 0, []];
    },
    figures: () => ({
      'CPU µs': Math.round(cpuUs / latencies.length),
      'a second': Math.round((1000 * latencies.length) / wallMs),
      'p99 ms': Number(latencies.sort((a, b) => a - b)[Math.floor(latencies.length * 0.99)].toFixed(1)),
    }),
    close: () => Promise.all(idle.map((client) => client.close())),
  };
}

// The slowest of the requests that one other client makes, one after another, while `work` runs.
export async function longestWaitMs(request, work) {
  let [longest, done] = [0, false];
  const working = work().finally(() => {
    done = true;
  });
  while (!done) longest = Math.max(longest, await timed(request));
  await working;
  return Math.round(longest);
}
