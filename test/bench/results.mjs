// Large results, from the agent's request to its reply: fetched, shaped and stored. Then reads of what was stored.
import { DEFAULT_SETTINGS } from '@sluice/contracts';
import { shapeResult, splitResult } from '@sluice/shaping';
import { limitsFor } from '../../services/gateway/src/results/limits.ts';
import { connect, longestWaitMs, medianMs } from './load.mjs';
import { PAYLOADS } from './payloads.mjs';
import { UPSTREAM, withStack } from './stack.mjs';

const SIZES = [
  { size: '100 KB', bytes: 1e5, runs: 5, payloads: Object.keys(PAYLOADS) },
  { size: '1 MB', bytes: 1e6, runs: 5, payloads: Object.keys(PAYLOADS) },
  { size: '10 MB', bytes: 1e7, runs: 3, payloads: ['records', 'series', 'csv', 'prose'] },
];
const QUERIES = {
  where: { where: [{ column: 'comments', op: '>', value: 20 }] },
  sort: { sort: '-created_at' },
  group_by: { group_by: ['author.login'], aggregate: [{ fn: 'mean', column: 'comments' }] },
  search: { search: 'slow reply' },
};

// The other caller has an upstream of its own, so that it never waits while a payload is sent.
const config = () => ({ mcpServers: { other: { command: process.execPath, args: [UPSTREAM] } } });

async function warmMedianMs(runs, work) {
  await medianMs(runs, work);
  return medianMs(runs, work);
}

// In this process, on a result that is already here: no transport, no thread and no storage.
function shapingMs(runs, result) {
  const occasion = { limits: limitsFor({}, DEFAULT_SETTINGS), handle: 'handle', narrowing: [] };
  return warmMedianMs(runs, () => shapeResult(splitResult(result, false), occasion));
}

const store = async (agent, payload, bytes) =>
  (await agent.call('execute_tool', { name: 'bench__echo', arguments: { payload, bytes } }))._meta['sluice/provenance']
    .handle;

const read = (agent, handle, query) =>
  agent.call('execute_tool', { name: 'sluice__read_result', arguments: { handle, ...query } });

async function timesOf({ agent, other, elsewhere }, payload, { bytes, runs }) {
  const handles = [];
  const call = async () => handles.push(await store(agent, payload, bytes));
  const smallCall = () => other.call('execute_tool', { name: 'other__echo', arguments: { text: 'a' } });
  await smallCall();
  return {
    'shaping ms': await shapingMs(runs, PAYLOADS[payload](bytes)),
    'call ms': await warmMedianMs(runs, call),
    'page ms': await medianMs(runs, () => read(agent, handles.at(-1), { offset: 20 })),
    'raw page ms': await medianMs(runs, () => read(agent, handles.at(-1), { raw: true, offset: 50_000 })),
    'first page on another replica ms': await medianMs(runs, () => read(elsewhere, handles.pop(), { offset: 20 })),
    "another caller's longest wait ms": await longestWaitMs(smallCall, call),
  };
}

export const results = (support) =>
  withStack(support, { config }, async ({ sluice, key, startReplica }) => {
    const replica = await startReplica();
    const [agent, other, elsewhere] = await Promise.all([sluice, sluice, replica].map(({ url }) => connect(url, key)));
    const [calls, queries] = [{}, {}];
    for (const each of SIZES) {
      for (const payload of each.payloads)
        calls[`${each.size} of ${payload}`] = await timesOf({ agent, other, elsewhere }, payload, each);
      const handle = await store(agent, 'records', each.bytes);
      const times = {};
      for (const [name, query] of Object.entries(QUERIES))
        times[`${name} ms`] = await warmMedianMs(each.runs, () => read(agent, handle, query));
      queries[`${each.size} of records`] = times;
    }
    await Promise.all([agent.close(), other.close(), elsewhere.close(), replica.stop()]);
    console.table(calls);
    console.table(queries);
  });
