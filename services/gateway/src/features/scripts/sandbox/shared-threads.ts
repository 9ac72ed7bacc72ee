import { LRUCache } from 'lru-cache';

/** The second is there so that a step which overruns its limit delays no other. */
const THREADS = 2;
/** A step takes another thread once its own has been busy with one step for this long, plus what a rebuild would take. */
const PATIENCE_MS = 30;
/** A caller's use of the threads is counted from zero again after this long. */
const WINDOW_MS = 30_000;
/** A caller with no step so far comes after those that are known to be quick. */
const UNKNOWN_CALLER_MS = 100;
const MAX_CALLERS = 10_000;

interface Thread {
  isAlive: boolean;
  isReady: boolean;
  ready: Promise<unknown>;
}

/** Where a run's session is, and how long it would take to rebuild elsewhere. */
export interface Home<T> {
  thread: T;
  computingMs: number;
}

interface Waiter<T> {
  callerId: string;
  home: Home<T> | undefined;
  start(thread: T): void;
}

/**
 * Gives each step a thread that it has to itself until it ends. Runs gather on one thread, where their code stays warm.
 * The next step is that of the caller whose steps have lately taken the least time, so many callers with slow scripts
 * delay a quick script by one step, and not by one each.
 */
export class SharedThreads<T extends Thread> {
  threads: T[] = [];
  readonly #busySince = new Map<T, number>();
  readonly #waiting = new Set<Waiter<T>>();
  readonly #usedMs = new LRUCache<string, number>({ max: MAX_CALLERS, ttl: WINDOW_MS, noUpdateTTL: true });
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly createThread: () => T) {}

  async run<Result>(callerId: string, home: Home<T> | undefined, step: (thread: T) => Promise<Result>) {
    const thread = await new Promise<T>((start) => {
      this.#waiting.add({ callerId, home, start });
      this.#dispatch();
    });
    // Waiting for a thread to start is not the caller's doing. If that fails, the step reports it.
    await thread.ready.catch(() => {});
    const startedAt = performance.now();
    try {
      return await step(thread);
    } finally {
      this.#usedMs.set(callerId, (this.#usedMs.get(callerId) ?? 0) + performance.now() - startedAt);
      this.#busySince.delete(thread);
      this.#dispatch();
    }
  }

  #findUsedMs = (callerId: string) => this.#usedMs.get(callerId) ?? UNKNOWN_CALLER_MS;

  #mayUse({ home }: Waiter<T>, thread: T): boolean {
    const hasSession = home?.thread.isAlive === true;
    const own = hasSession ? home.thread : (this.threads.find(({ isReady }) => isReady) ?? this.threads[0]);
    if (!own || own === thread) return true;
    const busyMs = performance.now() - (this.#busySince.get(own) ?? Number.POSITIVE_INFINITY);
    return thread.isReady && busyMs > PATIENCE_MS + (hasSession ? home.computingMs : 0);
  }

  #dispatch() {
    if (this.#waiting.size === 0) return;
    this.threads = this.threads.filter(({ isAlive }) => isAlive);
    while (this.threads.length < THREADS) this.threads.push(this.createThread());
    for (const thread of this.threads.filter((each) => !this.#busySince.has(each))) {
      let next: Waiter<T> | undefined;
      for (const waiter of this.#waiting) {
        const isBefore = !next || this.#findUsedMs(waiter.callerId) < this.#findUsedMs(next.callerId);
        if (isBefore && this.#mayUse(waiter, thread)) next = waiter;
      }
      if (!next) continue;
      this.#waiting.delete(next);
      this.#busySince.set(thread, performance.now());
      next.start(thread);
    }
    if (this.#waiting.size === 0 || this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#dispatch();
    }, PATIENCE_MS);
  }
}
