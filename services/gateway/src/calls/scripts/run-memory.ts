import { MAX_RUNS } from '../../features/scripts/sandbox/sandbox.ts';
import { MB } from '../../platform/memory/process-memory.ts';

/** For all of a replica's runs together, apart from the one that holds the most. */
const LIMITS = { pauseBytes: 40 * MB, failBytes: 80 * MB };

export interface MemoryHolder {
  /** The run moves to the database once its calls in flight are answered. */
  pause(): void;
  /** Fails the run, which frees its memory at once. Returns false if it has stopped already. */
  evict(): boolean;
}

/**
 * Bounds the results and arguments that runs hold outside their engines. The largest run is always left to finish, and
 * the next largest gives way first, so small runs go on beside large ones.
 */
export class RunMemory {
  readonly #held = new Map<MemoryHolder, number>();
  #totalBytes = 0;

  constructor(private readonly limits = LIMITS) {}

  /** Even the most runs that a replica takes would stay within the limit, if all were this small. */
  #isSmall = (bytes: number) => bytes < this.limits.pauseBytes / MAX_RUNS;

  /** Whether a run of this size is small, or can be added without pausing another. */
  hasRoomFor(bytes: number): boolean {
    if (this.#isSmall(bytes)) return true;
    return this.#totalBytes + bytes - Math.max(bytes, ...this.#held.values()) <= this.limits.pauseBytes;
  }

  set(holder: MemoryHolder, bytes: number) {
    this.#totalBytes += bytes - (this.#held.get(holder) ?? 0);
    this.#held.set(holder, bytes);
    if (this.#totalBytes > this.limits.pauseBytes) this.#makeRoom();
  }

  release(holder: MemoryHolder) {
    this.#totalBytes -= this.#held.get(holder) ?? 0;
    this.#held.delete(holder);
  }

  #makeRoom() {
    const { pauseBytes, failBytes } = this.limits;
    const [[, largestBytes = 0] = [], ...others] = [...this.#held].sort(([, a], [, b]) => b - a);
    let bytesAfterPauses = this.#totalBytes - largestBytes;
    for (const [holder, bytes] of others) {
      if (bytesAfterPauses <= pauseBytes || this.#isSmall(bytes)) return;
      if (this.#totalBytes - largestBytes > failBytes && holder.evict()) this.release(holder);
      else holder.pause();
      bytesAfterPauses -= bytes;
    }
  }
}
