import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { SluiceError } from '@sluice/contracts';
import { isObject, parseExact } from '@sluice/exact-json';
import type { Logger } from '@sluice/service';
import { MB, PROCESS_MEMORY_BYTES } from '../../platform/memory/process-memory.ts';
import { WorkerPool } from '../../platform/workers/worker-pool.ts';
import {
  type Job,
  type JobOutput,
  type JobReply,
  MAX_PARSED_BYTES,
  type Message,
  transferableBuffers,
  type WorkerSettings,
} from './jobs.ts';

const JOB_TIMEOUT_MS = 45_000;
const COPY_STEP_BYTES = MB;
/** Larger messages have a pool of their own, so that they never delay the usual ones. */
const HUGE_MESSAGE_BYTES = 3 * MB;
const MEMORY_MB = PROCESS_MEMORY_BYTES / MB;
/** In a container, a worker must run out of heap before the whole process is killed for its size. */
const MAX_HEAP_MB = Math.floor(MEMORY_MB / 2);
/** Shaping takes up to this much heap for each value, and about a second for each million. */
const VALUES = { heapBytes: 170, max: 4_000_000 };
const MAX_THREADS = 8;
const MEMORY_PER_THREAD_MB = 512;
const THREADS = Math.max(
  1,
  Math.min(availableParallelism(), MAX_THREADS, Math.floor(MEMORY_MB / MEMORY_PER_THREAD_MB)),
);
/** A cached result takes up to twenty bytes of heap for each character. The latest stays cached whatever its size. */
const POOLS = {
  usual: { threads: THREADS, heapMb: Math.min(512, MAX_HEAP_MB), cacheCharacters: 2 * MB, idleMs: 60_000 },
  // From a limit of 2 GB, V8 lets a heap grow to four times its live data before it collects garbage.
  huge: { threads: 1, heapMb: Math.min(1024, MAX_HEAP_MB), cacheCharacters: 12 * MB, idleMs: 20_000 },
};

/** Yields to the event loop between steps, so that other callers are served during a long copy. */
async function copyInSteps(bytes: Uint8Array): Promise<Uint8Array> {
  const copy = new Uint8Array(bytes.length);
  for (let at = 0; at < bytes.length; at += COPY_STEP_BYTES) {
    if (at > 0) await setImmediate();
    copy.set(bytes.subarray(at, at + COPY_STEP_BYTES), at);
  }
  return copy;
}

/** A message is copied, because it is needed again if the worker fails. Stored pieces are moved. */
async function prepareTransfer(job: Job) {
  if (job.kind === 'read') return { job, buffers: transferableBuffers(job.pieces ?? []) };
  if ('result' in job.message) return { job, buffers: [] };
  const message = await copyInSteps(job.message);
  return { job: { ...job, message }, buffers: transferableBuffers([message]) };
}

const findHandle = (job: Job) =>
  job.kind === 'read' ? job.query.handle : job.kind === 'shape' ? job.options.handle : undefined;

function parseIfSmall(output: JobOutput): JobOutput {
  const { result } = output.presented;
  if (!(result instanceof Uint8Array) || result.length > MAX_PARSED_BYTES) return output;
  const parsed = parseExact(new TextDecoder().decode(result), Number.POSITIVE_INFINITY);
  return isObject(parsed) ? { ...output, presented: { ...output.presented, result: parsed } } : output;
}

export type ResultWorkers = ReturnType<typeof createResultWorkers>;

/** The worker threads that shape and read results. */
export function createResultWorkers(script: URL, secretKeys: WorkerSettings['secretKeys'], log: Logger) {
  function createPool({ cacheCharacters, ...options }: typeof POOLS.usual) {
    const maxValues = Math.min(VALUES.max, (options.heapMb * MB) / VALUES.heapBytes);
    const workerData: WorkerSettings = { secretKeys, cacheCharacters, maxValues };
    return new WorkerPool<Job, JobReply>({
      ...options,
      script,
      workerData,
      timeoutMs: JOB_TIMEOUT_MS,
      prepareTransfer,
      log,
    });
  }
  const [usual, huge] = [createPool(POOLS.usual), createPool(POOLS.huge)];

  const choosePool = (messageBytes: number) => (messageBytes > HUGE_MESSAGE_BYTES ? huge : usual);

  return {
    /**
     * `messageBytes` is the size of the upstream's message. Gives undefined for a read without pieces of a result that
     * the worker has not cached. Any rejection but a `SluiceError` means that the worker crashed or timed out.
     */
    async run(callerId: string, job: Job, messageBytes: number): Promise<JobOutput | undefined> {
      const reply = await choosePool(messageBytes).run(callerId, job, findHandle(job));
      if (reply.kind === 'refused') throw new SluiceError(reply.code, reply.problem, reply.remedy);
      return reply.kind === 'done' ? parseIfSmall(reply.output) : undefined;
    },
    async inferType(callerId: string, message: Message, jsonDepth: number) {
      const reply = await choosePool(message.length).run(callerId, { kind: 'type', message, jsonDepth });
      return reply.kind === 'type' ? reply.type : undefined;
    },
    hasBacklog: () => usual.hasBacklog,
    close: () => Promise.all([usual.close(), huge.close()]),
  };
}
