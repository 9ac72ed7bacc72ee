// Runs in a worker thread, and holds the sessions of any number of runs. It answers each step with one message.
import { isDeepStrictEqual } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import { collectGarbage } from '../../../platform/memory/collect-garbage.ts';
import { MB } from '../../../platform/memory/process-memory.ts';
import { createEngine, type Engine } from './engine.ts';
import {
  countArgumentBytes,
  countResultBytes,
  LARGE_STEP_BYTES,
  type SandboxSettings,
  type ScriptStart,
  type StepReply,
  type ThreadMessage,
} from './protocol.ts';
import { Session } from './session.ts';

const MAX_IDLE_ENGINES = 32;
/** Enough for a usual script, and on a dedicated thread for a result of some megabytes. */
const HEADROOM_BYTES = { shared: MB / 4, dedicated: 32 * MB };
/** An engine's memory is given back only by a garbage collection, which is forced once this much waits for one. */
const MAX_UNCOLLECTED_BYTES = 64 * MB;
const WARM_UP: ScriptStart = {
  program: { code: 'return await tools.any({ id: 1 });', inputJson: '{}', seed: '' },
  limits: { computingMs: 0, memoryBytes: 16 * MB, argumentBytes: MB, jsonDepth: 8 },
};

const settings: SandboxSettings = workerData;
const sessions = new Map<number, Session>();
const idleEngines: Engine[] = [];
let uncollectedBytes = 0;

async function startSession({ program, limits }: ScriptStart, isShared: boolean): Promise<Session> {
  const headroomBytes = Math.min(HEADROOM_BYTES[isShared ? 'shared' : 'dedicated'], limits.memoryBytes / 4);
  const options = { memoryLimit: limits.memoryBytes, headroomBytes };
  const idle = idleEngines.pop();
  const engine = idle && isDeepStrictEqual(idle.options, options) ? idle : await createEngine(settings, options);
  return new Session(engine, program, limits);
}

function discard(run: number) {
  const session = sessions.get(run);
  if (!session) return;
  sessions.delete(run);
  const { engine, isEngineReusable } = session;
  if (isEngineReusable && idleEngines.length < MAX_IDLE_ENGINES && engine.reset()) idleEngines.push(engine);
  else uncollectedBytes += engine.countBytes();
  if (uncollectedBytes < MAX_UNCOLLECTED_BYTES) return;
  uncollectedBytes = 0;
  setImmediate(collectGarbage);
}

async function handle(message: ThreadMessage) {
  if (message.kind === 'discard') return discard(message.run);
  const { run, start, isShared } = message;
  if (start) sessions.set(run, await startSession(start, isShared));
  const session = sessions.get(run);
  if (!session) throw new Error('A step was sent for a run that has not started.');
  const output = session.step(message);
  if (countResultBytes(message.step.deliveries) + countArgumentBytes(output.requests) > LARGE_STEP_BYTES)
    setImmediate(collectGarbage);
  let threadBytes = 0;
  for (const { engine } of sessions.values()) threadBytes += engine.countBytes();
  parentPort?.postMessage({ output, engineBytes: session.engine.countBytes(), threadBytes } satisfies StepReply);
}

// The first script of a thread is slow while the engine and the parser are compiled, which must not count against a run.
(await startSession(WARM_UP, true)).step({
  step: { time: 0, deliveries: [{ kind: 'result', id: 1, source: '', result: '{"content":[]}', raw: false }] },
  timeoutMs: Number.POSITIVE_INFINITY,
});
parentPort?.on('message', handle).postMessage('ready');
