// Whether memory stays flat under a long run of mixed calls. Usage: npm run soak -- [CALLS]
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { faultyStdio, serveFaulty } from '../support/faulty-upstream.mjs';
import { startIdentityProvider } from '../support/identity-provider.ts';
import { listenLocally } from '../support/loopback.mjs';
import { serveRegistry } from '../support/registry.ts';
import { benchmark } from './harness.mjs';
import { connect } from './load.mjs';

const CALLS = Number(process.argv[2] ?? 1_000_000);
const [STAGES, WARM_STAGES] = [10, 2];
const [CLIENTS, CALLERS] = [16, 8];
const CALLS_PER_VISIT = 200;
/** How much the retained memory may grow between the warm-up and the end. */
const MAX_GROWTH_MB = 10;
const PROBE = fileURLToPath(new URL('report-memory.cjs', import.meta.url));

const rows = (count) => Array.from({ length: count }, (_, id) => ({ id, title: `Item ${id}`, open: id % 3 === 0 }));
const giving = (text) => ({ act: 'raw', json: JSON.stringify({ content: [{ type: 'text', text }] }) });
const [SMALL, LARGE] = [rows(20), rows(2000)].map((data) => giving(JSON.stringify(data)));
const LOG = giving(
  rows(3000)
    .map(({ id }) => `2027-01-01T00:00:00Z INFO request ${id} took ${id % 90} ms`)
    .join('\n'),
);
const YAML = giving(
  rows(1000)
    .map(({ id, title }) => `- id: ${id}\n  title: ${title}`)
    .join('\n'),
);
const execute = (name, args) => ['execute_tool', { name, arguments: args }];
const script = (code) => execute('sluice__run_script', { code });

// Whatever a cache could be keyed by differs from call to call. `approve` is for a call that has to wait for an approval.
function callOf(n) {
  if (n % 2000 === 10) return { call: execute('plain__write', { n, risky: true }), approve: true };
  if (n % 2000 === 11)
    return {
      call: script(`await tools.plain__read({}); await tools.plain__write({ n: ${n}, risky: true });`),
      approve: true,
    };
  // This one outgrows the threads that scripts share.
  if (n % 10_000 === 12)
    return { call: script(`const held = new Uint8Array(4e7); await tools.plain__read({ n: ${n} });`) };
  if (n % 2000 === 13) return { call: execute('rest__getNote', { id: `large-${n}` }) };
  if (n % 1000 === 19) return { call: execute('hooked__read', LARGE) };
  if (n % 500 === 0) return { call: execute('plain__read', LARGE) };
  if (n % 1000 === 6) return { call: execute('plain__read', LOG) };
  if (n % 1000 === 7) return { call: execute('plain__read', YAML) };
  if (n % 500 === 8) return { call: script(`return (await tools.plain__read({ n: ${n} })).length;`) };
  if (n % 500 === 9)
    return {
      call: [
        'execute_tool',
        { name: 'plain__read', arguments: SMALL, select: { columns: ['id'], limit: 1 + (n % 7) } },
      ],
    };
  if (n % 50 === 16) return { call: execute('rest__getNote', { id: `note-${n}` }) };
  if (n % 50 === 17) return { call: execute('plain__read', giving(`Write to person${n}@example.com`)) };
  if (n % 100 === 18) return { call: execute('hooked__write', { n }) };
  if (n % 50 === 1) return { call: ['search_tools', { query: `read item ${n}` }] };
  if (n % 50 === 2) return { call: execute(`plain__absent_${n}`), failure: 'There is no tool named' };
  if (n % 50 === 3)
    return { call: execute('plain__read', { act: 'error', code: 1, message: `No ${n}` }), failure: `No ${n}` };
  if (n % 10 === 4) return { call: execute('plain__write', { n }) };
  if (n % 10 === 5) return { call: execute('plain__read', SMALL) };
  return { call: execute(`${['plain', 'sessions', 'process'][n % 3]}__read`, { n }) };
}

const DOCUMENT = {
  openapi: '3.0.3',
  paths: {
    '/notes/{id}': { get: { operationId: 'getNote', parameters: [{ in: 'path', name: 'id', required: true }] } },
  },
};
const ROLE = {
  mask: { kinds: ['secrets', 'emails'] },
  rules: [
    { effect: 'allow' },
    { effect: 'deny', when: 'has(args.forbidden)' },
    { effect: 'ask', tools: ['write'], when: 'has(args.risky)' },
  ],
};
const LARGE_NOTE = gzipSync(JSON.stringify(rows(8000).map((row) => ({ ...row, owner: `p${row.id}@example.com` }))));

// A REST API, a hook that allows everything, and a receiver of events that refuses every tenth request.
function serveOutside() {
  let deliveries = 0;
  return listenLocally(
    createServer((request, response) => {
      request.resume();
      response.setHeader('content-type', 'application/json');
      if (request.url.startsWith('/notes/large')) return response.setHeader('content-encoding', 'gzip').end(LARGE_NOTE);
      if (request.url === '/events' && ++deliveries % 10 === 0) response.statusCode = 503;
      response.end(JSON.stringify(request.url === '/openapi.json' ? DOCUMENT : { decision: 'allow' }));
    }),
  );
}

// Gives a call's error message, if it has one.
async function makeCall(sluice, client, { call, approve }) {
  const attempt = (next) =>
    client.call(...next).then(
      (result) => ({ result }),
      ({ message }) => ({ message }),
    );
  const { result, message } = await attempt(call);
  if (!approve) return message;
  const paused = result?._meta?.['sluice/script'];
  const [, id] = /approvals\/(\w+)/.exec(paused?.waitsFor ?? message) ?? [];
  if (!id) return message ?? 'It asked for no approval.';
  await sluice.admin('POST', `/approvals/${id}/approve`);
  return (await attempt(paused ? execute('sluice__run_script', { resume: paused.run }) : call)).message;
}

// What admins and a team do while the calls go on.
async function administer(sluice, member, { origin }, stage) {
  const name = `team-${stage}`;
  const settings = { openapi: `${origin}/openapi.json`, owners: ['makers'] };
  const { id } = await member.api(sluice.base, 'POST', '/proposals', { name, settings });
  await sluice.admin('POST', `/proposals/${id}/approve`, {});
  await member.api(sluice.base, 'PATCH', `/integrations/${name}`, { description: `Notes of stage ${stage}` });
  await sluice.admin('DELETE', `/integrations/${name}`);
  await sluice.admin('POST', '/integrations/rest/refresh');
  for (const path of ['/registry/servers?search=notes', '/usage?by=caller', '/webhooks', '/approvals'])
    await sluice.admin('GET', path);
}

await benchmark(async ({ startSluice }) => {
  const outside = await serveOutside();
  const registry = await serveRegistry([{ name: 'com.example/notes' }]);
  const provider = await startIdentityProvider({ mel: { groups: ['makers'] } });
  const secret = `whsec_${randomBytes(32).toString('base64')}`;
  const upstreams = { plain: await serveFaulty(), sessions: await serveFaulty({ sessions: true }) };
  const mcpServers = {
    plain: upstreams.plain.settings,
    sessions: upstreams.sessions.settings,
    hooked: { ...upstreams.plain.settings, mask: { patterns: ['(?:Item|Part) \\d*77\\b'] } },
    rest: { openapi: `${outside.origin}/openapi.json` },
    process: { ...faultyStdio(), isolation: 'shared' },
  };
  const env = { NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(PROBE)}` };
  const sluice = await startSluice({
    config: {
      mcpServers,
      roles: { guarded: ROLE },
      registry: { url: registry.origin },
      identity: { provider: provider.settings, groups: { makers: ['guarded'] } },
      hooks: { decide: { url: `${outside.origin}/decide`, secret, integrations: ['hooked'] } },
      webhooks: { events: { url: `${outside.origin}/events`, secret, events: ['*'], batch: 500 } },
    },
    env,
    spawn: { stdio: ['ignore', 'pipe', 'pipe', 'ipc'] },
  });
  const keys = await Promise.all(Array.from({ length: CALLERS }, () => sluice.newKey('guarded')));
  const member = await provider.signIn(sluice.base, 'mel');

  let [made, wrong] = [0, 0];
  // Clients of both generations come, make some calls, and vanish.
  async function visit(until, at) {
    const client = await connect(sluice.url, keys[at % CALLERS].key, at < CLIENTS / 2);
    for (let calls = 0; calls < CALLS_PER_VISIT && made < until; calls++) {
      const { failure, ...planned } = callOf(made++);
      const error = await makeCall(sluice, client, planned);
      if ((failure ? !error?.includes(failure) : error) && wrong++ === 0) console.log(`A wrong answer: ${error}`);
    }
    await client.close();
    for (const { seen } of Object.values(upstreams)) seen.length = 0;
  }

  const held = [];
  for (let stage = 1; stage <= STAGES; stage++) {
    const until = (CALLS * stage) / STAGES;
    const visits = Array.from({ length: CLIENTS }, async (_, at) => {
      while (made < until) await visit(until, at);
    });
    await Promise.all([...visits, administer(sluice, member, outside, stage)]);
    // Reading the audit writes out what waits in memory.
    await sluice.admin('GET', '/audit?limit=1');
    sluice.child.send('report');
    const [{ heapUsed, external, rss }] = await once(sluice.child, 'message');
    held.push((heapUsed + external) / 2 ** 20);
    console.log(`${made} calls: ${held.at(-1).toFixed(1)} MB held, ${(rss / 2 ** 20).toFixed(0)} MB resident`);
  }

  const growth = held.at(-1) - held[WARM_STAGES - 1];
  console.log(`Growth after the warm-up: ${growth.toFixed(1)} MB. Wrong answers: ${wrong}.`);
  if (growth > MAX_GROWTH_MB || wrong > 0) process.exitCode = 1;
  await Promise.all([outside, registry, provider, ...Object.values(upstreams)].map((each) => each.stop()));
});
