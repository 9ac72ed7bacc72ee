// The threads of a replica's scripts. Runs share two threads, a step at a time, so a run that waits for its calls costs
// only its engine. A run that needs more time or memory than is fair there waits for one of a few dedicated threads.
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { bytesInFlight } from '../../../platform/memory/byte-budget.ts';
import { MB, PROCESS_MEMORY_BYTES } from '../../../platform/memory/process-memory.ts';
import { FairQueue } from '../../../platform/workers/fair-queue.ts';
import type { SandboxSettings } from './protocol.ts';
import { type Home, SharedThreads } from './shared-threads.ts';
import { SandboxThread } from './thread.ts';

const WORKER_SCRIPT = new URL('./script-worker.js', import.meta.url);
export const MAX_RUNS = 128;
const RUNS = { concurrency: MAX_RUNS, concurrencyPerCaller: 8 };
const WAITING = { maxWaiting: 4096, maxWaitingPerCaller: 256 };
const MEMORY_PER_DEDICATED_THREAD = 512 * MB;
const DEDICATED_THREADS = Math.max(
  2,
  Math.min(availableParallelism(), 8, Math.floor(PROCESS_MEMORY_BYTES / MEMORY_PER_DEDICATED_THREAD)),
);
/** Delivering a result to a script takes about this many times the memory of processing it otherwise. */
const DELIVERY_FACTOR = 8;
/** A dedicated thread ends after this long without a run. */
const IDLE_MS = 30_000;

async function compileModules(): Promise<SandboxSettings> {
  const { resolve } = createRequire(import.meta.url);
  const compile = async (file: string) => WebAssembly.compile(await readFile(resolve(`quickjs-wasi/${file}`)));
  const [engine, encoding, structuredClone] = await Promise.all([
    compile('quickjs.wasm'),
    compile('encoding.so'),
    compile('structured-clone.so'),
  ]);
  return { modules: { engine, encoding, structuredClone } };
}

/** Waits for the caller's turn, and gives the function that ends it. Undefined if `signal` aborts during the wait. */
function takeTurn(queue: FairQueue, callerId: string, signal: AbortSignal): Promise<(() => void) | undefined> {
  return new Promise((resolve, reject) => {
    let isWaiting = true;
    function giveUp() {
      isWaiting = false;
      resolve(undefined);
    }
    async function hold() {
      signal.removeEventListener('abort', giveUp);
      if (isWaiting) await new Promise<void>((release) => resolve(release));
    }
    signal.addEventListener('abort', giveUp, { once: true });
    // A free turn is taken at once, so it is also given if the signal has aborted already.
    queue.run(callerId, hold).catch(reject);
    if (signal.aborted) giveUp();
  });
}

export interface DedicatedThread {
  thread: SandboxThread;
  release(): void;
}

export type Sandbox = ReturnType<typeof createSandbox>;

/** `script` is the bundled worker.ts, if it is not beside this code. No thread starts before the first run. */
export function createSandbox(script = WORKER_SCRIPT) {
  const runs = new FairQueue({ ...RUNS, ...WAITING });
  const dedicatedRuns = new FairQueue({
    concurrency: DEDICATED_THREADS,
    concurrencyPerCaller: DEDICATED_THREADS - 1,
    ...WAITING,
  });
  const largeSteps = new FairQueue({ concurrency: 1, ...WAITING });
  const idleTimers = new Map<SandboxThread, NodeJS.Timeout>();
  let settings: Promise<SandboxSettings> | undefined;
  let shared: SharedThreads<SandboxThread> | undefined;

  function loadSettings() {
    settings ??= compileModules();
    return settings;
  }

  async function takeThread(): Promise<SandboxThread> {
    const workerData = await loadSettings();
    for (const [thread, timer] of idleTimers) {
      clearTimeout(timer);
      idleTimers.delete(thread);
      if (thread.isAlive) return thread;
    }
    return new SandboxThread(script, workerData);
  }

  function keepIdle(thread: SandboxThread) {
    const end = () => idleTimers.delete(thread) && thread.terminate();
    if (thread.isAlive) idleTimers.set(thread, setTimeout(end, IDLE_MS));
  }

  return {
    /** Waits until the caller may start one more run, and gives the function that ends it. */
    admit: (callerId: string, signal: AbortSignal) => takeTurn(runs, callerId, signal),

    /** Gives `use` a shared thread for one step: usually that of `home`, where the run's session is. */
    async withSharedThread<Result>(
      callerId: string,
      home: Home<SandboxThread> | undefined,
      use: (thread: SandboxThread) => Promise<Result>,
    ) {
      const workerData = await loadSettings();
      shared ??= new SharedThreads(() => new SandboxThread(script, workerData));
      return shared.run(callerId, home, use);
    },

    async acquireDedicatedThread(callerId: string, signal: AbortSignal): Promise<DedicatedThread | undefined> {
      const endTurn = await takeTurn(dedicatedRuns, callerId, signal);
      if (!endTurn) return undefined;
      const thread = await takeThread();
      return {
        thread,
        release() {
          keepIdle(thread);
          endTurn();
        },
      };
    },

    /** Steps that deliver many bytes run one at a time, and meanwhile hold back the large results that are arriving. */
    runLargeStep: <Result>(callerId: string, bytes: number, step: () => Promise<Result>) =>
      largeSteps.run(callerId, () => bytesInFlight.holdDuring(bytes * DELIVERY_FACTOR, step())),

    /** For when no run is left. */
    async close() {
      for (const timer of idleTimers.values()) clearTimeout(timer);
      await Promise.all([...(shared?.threads ?? []), ...idleTimers.keys()].map((thread) => thread.terminate()));
    },
  };
}
