import { SluiceError } from '@sluice/contracts';

export interface FairQueueLimits {
  /** Tasks that run at once. */
  concurrency: number;
  /** How many of those one caller may have; all by default. */
  concurrencyPerCaller?: number | undefined;
  maxWaiting: number;
  maxWaitingPerCaller: number;
}

/**
 * Runs a limited number of tasks at once. Callers with waiting tasks take turns, so a caller with one task waits for
 * at most one task of each other caller, however many those have queued.
 */
export class FairQueue {
  #running = 0;
  #waiting = 0;
  readonly #runningByCaller = new Map<string, number>();
  /** A Map keeps insertion order, so its first entry is the caller whose turn is next. */
  readonly #queues = new Map<string, (() => void)[]>();

  constructor(private readonly limits: FairQueueLimits) {}

  get hasWaiting(): boolean {
    return this.#waiting > 0;
  }

  /** Rejects with `gateway_busy` if the queue is full. */
  async run<Result>(callerId: string, task: () => Promise<Result>): Promise<Result> {
    if (this.#mayStart(callerId)) this.#count(callerId, 1);
    else await this.#waitForTurn(callerId);
    try {
      return await task();
    } finally {
      this.#count(callerId, -1);
      this.#startNext();
    }
  }

  #mayStart(callerId: string): boolean {
    const { concurrency, concurrencyPerCaller = concurrency } = this.limits;
    return this.#running < concurrency && (this.#runningByCaller.get(callerId) ?? 0) < concurrencyPerCaller;
  }

  #count(callerId: string, change: 1 | -1) {
    this.#running += change;
    const running = (this.#runningByCaller.get(callerId) ?? 0) + change;
    if (running > 0) this.#runningByCaller.set(callerId, running);
    else this.#runningByCaller.delete(callerId);
  }

  #waitForTurn(callerId: string): Promise<void> {
    const queue = this.#queues.get(callerId) ?? [];
    if (queue.length >= this.limits.maxWaitingPerCaller)
      throw new SluiceError('gateway_busy', `${queue.length} of your requests are already waiting to be processed.`);
    if (this.#waiting >= this.limits.maxWaiting)
      throw new SluiceError('gateway_busy', 'The gateway has too many requests waiting to be processed.');
    this.#queues.set(callerId, queue);
    this.#waiting++;
    return new Promise((resolve) => queue.push(resolve));
  }

  #startNext() {
    for (const [callerId, queue] of this.#queues) {
      if (!this.#mayStart(callerId)) continue;
      this.#count(callerId, 1);
      this.#waiting--;
      queue.shift()?.();
      this.#queues.delete(callerId);
      if (queue.length > 0) this.#queues.set(callerId, queue);
      return;
    }
  }
}
