// Runs in a worker thread, and holds the sessions of any number of runs. It answers each step with one message.
import { parentPort, workerData } from 'node:worker_threads';
import { collectGarbage } from '../../../platform/memory/collect-garbage.ts';
import { MB } from '../../../platform/memory/process-memory.ts';
import { createEngine, type Engine } from './engine.ts';
import {
  countArgumentBytes,
  countResultBytes,
  type SandboxSettings,
  type ScriptStart,
  type StepReply,
  type ThreadMessage,
} from './protocol.ts';
import { Session } from './session.ts';

/** Engines beyond this many at once serve one run each. */
const REUSED_ENGINES = 8;
/** An engine's memory is given back only by a garbage collection, which is forced once this much waits for one. */
const MAX_UNCOLLECTED_BYTES = 64 * MB;
/** About how often data is copied on its way into or out of an engine. */
const COPIES = 5;
const WARM_UP: ScriptStart = {
  program: { code: 'return await tools.any({ id: 1 });', inputJson: '{}', seed: '' },
  limits: { computingMs: 0, memoryBytes: 16 * MB, argumentBytes: MB, jsonDepth: 8 },
};

const settings: SandboxSettings = workerData;
const sessions = new Map<number, Session>();
const idleEngines: Engine[] = [];
let uncollectedBytes = 0;

async function takeEngine(memoryLimit: number): Promise<Engine> {
  const idle = idleEngines.pop();
  return idle?.memoryLimit === memoryLimit ? idle : createEngine(settings, memoryLimit, sessions.size < REUSED_ENGINES);
}

function countGarbage(bytes: number) {
  uncollectedBytes += bytes;
  if (uncollectedBytes < MAX_UNCOLLECTED_BYTES) return;
  uncollectedBytes = 0;
  setImmediate(collectGarbage);
}

function discard(run: number) {
  const session = sessions.get(run);
  if (!session) return;
  sessions.delete(run);
  const { engine, isEngineReusable } = session;
  if (isEngineReusable && idleEngines.length < REUSED_ENGINES && engine.reset()) idleEngines.push(engine);
  else countGarbage(engine.countBytes());
}

parentPort?.on('message', async (message: ThreadMessage) => {
  if (message.kind === 'discard') return discard(message.run);
  const { run, start } = message;
  if (start) sessions.set(run, new Session(await takeEngine(start.limits.memoryBytes), start.program, start.limits));
  const session = sessions.get(run);
  if (!session) throw new Error('A step was sent for a run that has not started.');
  const output = session.step(message);
  countGarbage((countResultBytes(message.step.deliveries) + countArgumentBytes(output.requests)) * COPIES);
  let threadBytes = 0;
  for (const { engine } of sessions.values()) threadBytes += engine.countBytes();
  parentPort?.postMessage({ output, engineBytes: session.engine.countBytes(), threadBytes } satisfies StepReply);
});
// The first script of a thread is slow while the engine and the parser are compiled, which must not count against a run.
new Session(await createEngine(settings, WARM_UP.limits.memoryBytes, false), WARM_UP.program, WARM_UP.limits).step({
  step: { time: 0, deliveries: [{ kind: 'result', id: 1, source: '', result: '{"content":[]}', raw: false }] },
  timeoutMs: Number.POSITIVE_INFINITY,
});
parentPort?.postMessage('ready');
