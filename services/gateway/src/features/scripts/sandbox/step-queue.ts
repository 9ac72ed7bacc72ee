import { LRUCache } from 'lru-cache';

/** A caller's use of the thread is counted from zero again after this long. */
const WINDOW_MS = 30_000;
const MAX_CALLERS = 10_000;

/**
 * Runs one step at a time. The next is that of the caller whose steps have lately taken the least time, so many callers
 * with slow scripts delay a quick script by one step, and not by one each.
 */
export class StepQueue {
  readonly #usedMs = new LRUCache<string, number>({ max: MAX_CALLERS, ttl: WINDOW_MS, noUpdateTTL: true });
  readonly #waiting = new Set<{ callerId: string; start(): void }>();
  #isBusy = false;

  async run<Result>(callerId: string, step: () => Promise<Result>): Promise<Result> {
    if (this.#isBusy) await new Promise<void>((start) => this.#waiting.add({ callerId, start }));
    this.#isBusy = true;
    const startedAt = performance.now();
    try {
      return await step();
    } finally {
      this.#usedMs.set(callerId, this.#findUsedMs(callerId) + performance.now() - startedAt);
      this.#startNext();
    }
  }

  #findUsedMs = (callerId: string) => this.#usedMs.get(callerId) ?? 0;

  #startNext() {
    let [next] = this.#waiting;
    this.#isBusy = next !== undefined;
    if (!next) return;
    for (const other of this.#waiting)
      if (this.#findUsedMs(other.callerId) < this.#findUsedMs(next.callerId)) next = other;
    this.#waiting.delete(next);
    next.start();
  }
}
