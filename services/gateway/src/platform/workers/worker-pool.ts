import { messageOf } from '@sluice/contracts';
import type { Logger } from '@sluice/service';
import { LRUCache } from 'lru-cache';
import { Piscina, queueOptionsSymbol } from 'piscina';
import { FairQueue } from './fair-queue.ts';

const MAX_WAITING = 4096;
const MAX_WAITING_PER_CALLER = 256;
const MAX_AFFINITY_KEYS = 10_000;
/** Half of V8's default, which is no faster for this work. */
const YOUNG_HEAP_MB = 24;

export interface WorkerPoolOptions<Job> {
  /** A module whose default export takes a job and returns its result. */
  script: URL;
  threads: number;
  heapMb: number;
  /** A thread ends after this long without work. */
  idleMs: number;
  /** A job that takes longer is rejected, and its thread is terminated. */
  timeoutMs?: number;
  workerData?: unknown;
  /** Runs when the job's turn comes. The buffers are moved to the thread instead of being copied. */
  prepareTransfer?(job: Job): Promise<{ job: Job; buffers: ArrayBuffer[] }>;
  log: Logger;
}

/**
 * Worker threads behind a bounded queue that is fair between callers. A thread runs one job at a time, so a crash or a
 * timeout fails only that job.
 */
export class WorkerPool<Job extends object, Result> {
  readonly #queue: FairQueue;
  readonly #threads: Piscina<Job, Result>;
  readonly #threadByAffinityKey = new LRUCache<string, number>({ max: MAX_AFFINITY_KEYS });

  constructor(private readonly options: WorkerPoolOptions<Job>) {
    const { script, threads, heapMb, idleMs, workerData, log } = options;
    this.#queue = new FairQueue({
      concurrency: threads,
      maxWaiting: MAX_WAITING,
      maxWaitingPerCaller: MAX_WAITING_PER_CALLER,
    });
    this.#threads = new Piscina({
      filename: script.href,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: idleMs,
      workerData,
      resourceLimits: { maxOldGenerationSizeMb: heapMb, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
      // By default an idle thread blocks in Atomics.wait, where the timers that expire its caches cannot run.
      atomics: 'disabled',
      recordTiming: false,
      loadBalancer: (task, workers) => this.#chooseThread(task[queueOptionsSymbol], workers),
    });
    this.#threads.on('error', (error) => log.error(`A worker thread failed: ${messageOf(error)}`));
  }

  /** Whether jobs are waiting for a thread. */
  get hasBacklog(): boolean {
    return this.#queue.hasWaiting;
  }

  /** Jobs with the same `affinityKey` go to the same thread when it is free, so that they can use what it has cached. */
  run(callerId: string, job: Job, affinityKey?: string): Promise<Result> {
    return this.#queue.run(callerId, async () => {
      const prepared = (await this.options.prepareTransfer?.(job)) ?? { job, buffers: [] };
      const timeout = new AbortController();
      const { timeoutMs } = this.options;
      const timer = timeoutMs === undefined ? undefined : setTimeout(() => timeout.abort(), timeoutMs);
      try {
        const task = { ...prepared.job, [queueOptionsSymbol]: { affinityKey } };
        return await this.#threads.run(task, { transferList: prepared.buffers, signal: timeout.signal });
      } finally {
        clearTimeout(timer);
      }
    });
  }

  /** Waits for the jobs that are running. */
  close(): Promise<void> {
    return this.#threads.close();
  }

  #chooseThread<Thread extends { id: number; currentUsage: number }>(taskOptions: object | null, threads: Thread[]) {
    const idle = threads.filter(({ currentUsage }) => currentUsage === 0);
    const key = taskOptions && 'affinityKey' in taskOptions && taskOptions.affinityKey;
    if (typeof key !== 'string') return idle[0] ?? null;
    const thread = idle.find(({ id }) => id === this.#threadByAffinityKey.get(key)) ?? idle[0] ?? null;
    if (thread) this.#threadByAffinityKey.set(key, thread.id);
    return thread;
  }
}
