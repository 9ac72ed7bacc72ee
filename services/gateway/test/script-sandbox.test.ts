import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { RunMemory } from '../src/calls/scripts/run-memory.ts';
import { createSandbox } from '../src/features/scripts/sandbox/sandbox.ts';
import { ScriptRunner } from '../src/features/scripts/sandbox/script-runner.ts';
import { SharedThreads } from '../src/features/scripts/sandbox/shared-threads.ts';

const WORKER = new URL('../../../dist/bin/script-worker.js', import.meta.url);
const sandbox = createSandbox(WORKER);
afterAll(() => sandbox.close());

const LIMITS = { computingMs: 60_000, memoryBytes: 2 ** 27, argumentBytes: 2 ** 20, jsonDepth: 64 };

// `answer` gives the script a text as the result of each request of its last step.
async function startScript(callerId, code, signal = new AbortController().signal) {
  const program = { code, inputJson: '{}', seed: 'a1'.repeat(16) };
  const runner = new ScriptRunner(sandbox, callerId, { program, limits: LIMITS }, signal);
  onTestFinished(() => runner.close());
  const history = { steps: [], digest: '' };
  async function answer(text, timeoutMs = LIMITS.computingMs) {
    const result = JSON.stringify({ content: [{ type: 'text', text }] });
    const deliveries = runner.output.requests.map(({ id }) => ({ kind: 'result', id, source: 'a', result }));
    const step = { time: 0, deliveries };
    if (!(await runner.advance(history, { step, timeoutMs }))) return false;
    Object.assign(history, { steps: [...history.steps, step], digest: runner.output.digest });
    return runner.output;
  }
  await answer();
  return Object.assign(answer, { history, program });
}

describe('a run', () => {
  test.each([
    ['memory', 'globalThis.held = new Uint8Array(40e6);', 'x'],
    ['a large result', '', 'x'.repeat(3e6)],
  ])('that needs a thread of its own for %s is rebuilt there, and repeats no request', async (_what, code, text) => {
    const answer = await startScript(
      'ada',
      `console.log('first'); const drawn = Math.random(); await tools.a({ drawn }); ${code}
       await tools.b({}); console.log('second'); await tools.c({});`,
    );
    expect((await answer('x')).requests).toMatchObject([{ tool: 'b' }]);
    expect(await answer(text)).toMatchObject({ requests: [{ tool: 'c' }], logs: ['first', 'second'] });
  });

  test('that runs out of time inside a promise fails, instead of seeing a rejection', async () => {
    const answer = await startScript(
      'ada',
      `await tools.a({}); await new Promise(() => { for (;;); }).catch(() => {}); return 'went on';`,
    );
    expect((await answer('x', 10)).failure).toMatchObject({ limit: 'computing' });
  });

  test('goes on after the thread that it shared with a runaway script was ended', async () => {
    const answer = await startScript('ada', 'let sum = await tools.a({}); sum += await tools.a({}); return sum;');
    await answer('1');
    const runaway = await startScript('mel', `await tools.a({}); 'a'.repeat(4e6).indexOf('a'.repeat(2e6) + 'b');`);
    expect((await runaway('x', 10)).failure).toMatchObject({ limit: 'computing' });
    expect((await answer('2')).returned).toEqual({ text: '3' });
  });

  test('sends nothing more if it makes other requests when it is rebuilt', async () => {
    const { history, program } = await startScript('ada', 'await tools.a({ drawn: Math.random() });');
    const start = { program: { ...program, seed: 'b2'.repeat(16) }, limits: LIMITS };
    const rebuilt = new ScriptRunner(sandbox, 'ada', start, new AbortController().signal);
    onTestFinished(() => rebuilt.close());
    await rebuilt.advance(history);
    expect(rebuilt.output).toMatchObject({
      requests: [],
      failure: { message: expect.stringContaining('differently') },
    });
  });

  test('stops waiting for a thread when it has to pause', async () => {
    const paused = AbortSignal.abort();
    const taken = [];
    onTestFinished(() => {
      for (const each of taken) each.release();
    });
    const acquire = () => sandbox.acquireDedicatedThread('mel', paused);
    for (let next = await acquire(); next; next = await acquire()) taken.push(next);
    const answer = await startScript('mel', 'return (await tools.a({})).length;', paused);
    expect(await answer('x'.repeat(3e6))).toBe(false);
  });
});

test('a thread that is ended while it starts answers the step that waits for it', async () => {
  const fresh = createSandbox(WORKER);
  const { thread } = await fresh.acquireDedicatedThread('ada', new AbortController().signal);
  const reply = thread.step({ kind: 'step', run: 1, step: { time: 0, deliveries: [] }, timeoutMs: 1 }, 60_000);
  await thread.terminate();
  expect(await reply).toBe('computing');
});

describe('the shared threads', () => {
  const createShared = () => new SharedThreads(() => ({ isAlive: true, isReady: true, ready: Promise.resolve() }));

  test('go first to the caller that has used the least time', async () => {
    const shared = createShared();
    const order = [];
    await shared.run('quiet', undefined, async () => {});
    await shared.run('busy', undefined, () => sleep(50));
    const home = { thread: shared.threads[0], computingMs: 60_000 };
    const step = (caller) => shared.run(caller, home, () => setImmediate().then(() => order.push(caller)));
    await Promise.all(['busy', 'busy', 'busy', 'quiet'].map(step));
    expect(order).toEqual(['busy', 'quiet', 'busy', 'busy']);
  });

  test('let a step pass one that is stuck, unless its session is costly to rebuild', async () => {
    const shared = createShared();
    let unstick;
    const stuck = shared.run('mel', undefined, () => new Promise((resolve) => (unstick = resolve)));
    const [first, second] = shared.threads;
    const costly = shared.run('ada', { thread: first, computingMs: 60_000 }, async (thread) => thread);
    expect(await shared.run('bob', { thread: first, computingMs: 1 }, async (thread) => thread)).toBe(second);
    unstick();
    await stuck;
    expect(await costly).toBe(first);
  });
});

test('runs that hold too much pause, and then fail, while the largest and the small ones go on', () => {
  const memory = new RunMemory({ pauseBytes: 1000, failBytes: 2000 });
  const [paused, evicted] = [new Set(), []];
  const hold = (bytes, isRunning = true) =>
    memory.set({ pause: () => paused.add(bytes), evict: () => isRunning && evicted.push(bytes) > 0 }, bytes);
  for (const bytes of [5000, 1, 600, 300]) hold(bytes);
  expect([paused.size, memory.hasRoomFor(99), memory.hasRoomFor(100)]).toEqual([0, true, false]);
  hold(200);
  expect([[...paused], evicted, memory.hasRoomFor(1)]).toEqual([[600], [], true]);
  hold(1000, false);
  expect([[...paused], evicted]).toEqual([[600, 1000], [600]]);
});
