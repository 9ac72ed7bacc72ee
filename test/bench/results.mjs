// Large results, from the agent's request to its reply: fetched, shaped and stored. Then reads of what was stored.
import { readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { DEFAULT_SETTINGS } from '@sluice/contracts';
import { shapeResult, splitResult } from '@sluice/shaping';
import { resolveLimits } from '../../services/gateway/src/features/results/limits.ts';
import { connect, longestWaitMs, medianMs } from './load.mjs';
import { PAYLOADS, resultOf } from './payloads.mjs';
import { UPSTREAM, withStack } from './stack.mjs';

const RUNS = 5;
const SIZES = { '100 KB': 1e5, '1 MB': 1e6, '10 MB': 1e7 };
const HUGE_PAYLOADS = ['records', 'series', 'csv', 'prose'];
// A smaller file may fit its budget whole, and then has no pages.
const MIN_FILE_BYTES = 50_000;
const QUERIES = {
  where: { where: [{ column: 'comments', op: '>', value: 20 }] },
  sort: { sort: '-created_at' },
  group_by: { group_by: ['author.login'], aggregate: [{ fn: 'mean', column: 'comments' }] },
  search: { search: 'slow reply' },
};

// The other caller has an upstream of its own, so that it never waits while a payload is sent.
const config = () => ({ mcpServers: { other: { command: process.execPath, args: [UPSTREAM] } } });

const generated = Object.entries(SIZES).flatMap(([size, bytes]) =>
  (bytes < 1e7 ? Object.keys(PAYLOADS) : HUGE_PAYLOADS).map((payload) => [`${size} of ${payload}`, { payload, bytes }]),
);

const filesIn = (folder) =>
  readdirSync(folder).flatMap((name) => {
    const file = resolve(folder, name);
    const { size } = statSync(file);
    return size < MIN_FILE_BYTES ? [] : [[`${Math.round(size / 1000)} KB, ${name}`, { file }]];
  });

async function warmMedianMs(work) {
  await medianMs(RUNS, work);
  return medianMs(RUNS, work);
}

// In this process, on a result that is already here: no transport, no thread and no storage.
function shapingMs(result) {
  const options = { limits: resolveLimits({}, DEFAULT_SETTINGS), handle: 'handle', narrowing: [] };
  return warmMedianMs(() => shapeResult(splitResult(result, false), options));
}

const store = async (agent, source) =>
  (await agent.call('execute_tool', { name: 'bench__echo', arguments: source }))._meta['sluice/provenance'].handle;

const read = (agent, handle, query) =>
  agent.call('execute_tool', { name: 'sluice__read_result', arguments: { handle, ...query } });

async function measureTimes({ agent, elsewhere, waitDuring }, source) {
  const handles = [];
  const call = async () => handles.push(await store(agent, source));
  return {
    'shaping ms': await shapingMs(resultOf(source)),
    'call ms': await warmMedianMs(call),
    'page ms': await medianMs(RUNS, () => read(agent, handles.at(-1), { offset: 1 })),
    'raw page ms': await medianMs(RUNS, () => read(agent, handles.at(-1), { raw: true, offset: 40_000 })),
    'first page on another replica ms': await medianMs(RUNS, () => read(elsewhere, handles.pop(), { offset: 1 })),
    "another caller's longest wait ms": await waitDuring(call),
  };
}

async function otherTimesOf({ agent, passing }, bytes) {
  const source = { payload: 'records', bytes };
  const handle = await store(agent, source);
  const times = {};
  for (const [name, query] of Object.entries(QUERIES))
    times[`${name} ms`] = await warmMedianMs(() => read(agent, handle, query));
  times['unshaped ms'] = await warmMedianMs(() => passing.call('echo', source));
  times['resource ms'] = await warmMedianMs(() => passing.request('resources/read', { uri: `bytes:${bytes}` }));
  return times;
}

export const results = (support, { results: folder, only }) =>
  withStack(support, { config }, async ({ sluice, key, startReplica }) => {
    const replica = await startReplica();
    const urls = [sluice.url, sluice.url, `${sluice.url}/bench`, replica.url];
    const clients = await Promise.all(urls.map((url) => connect(url, key)));
    const [agent, other, passing, elsewhere] = clients;
    const smallCall = () => other.call('execute_tool', { name: 'other__echo', arguments: { text: 'a' } });
    await smallCall();
    const callers = { agent, passing, elsewhere, waitDuring: (work) => longestWaitMs(smallCall, work) };

    const [calls, others] = [{}, {}];
    for (const [name, source] of [...generated, ...(folder ? filesIn(folder) : [])])
      if (only.test(name)) calls[name] = await measureTimes(callers, source);
    for (const [size, bytes] of Object.entries(SIZES))
      if (only.test(size)) others[size] = await otherTimesOf(callers, bytes);
    await Promise.all([...clients.map((client) => client.close()), replica.stop()]);
    console.table(calls);
    console.table(others);
  });
