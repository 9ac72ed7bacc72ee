import { MAX_RUNS } from '../../features/scripts/sandbox/sandbox.ts';
import { MB } from '../../platform/memory/process-memory.ts';

/** For all of a replica's runs together, apart from the one that holds the most. */
const MAX_BYTES = 64 * MB;

export interface MemoryHolder {
  /** Ends the run, because it holds more than the replica can spare. Returns false if it has stopped already. */
  evict(): boolean;
}

/**
 * Bounds the results and arguments that runs hold outside their engines. The largest run is always left to finish, and
 * the next largest is ended first, so small runs go on beside large ones.
 */
export class RunMemory {
  readonly #held = new Map<MemoryHolder, number>();
  #totalBytes = 0;

  constructor(private readonly maxBytes = MAX_BYTES) {}

  /** Whether a run of this size can be added without ending another. */
  hasRoomFor(bytes: number): boolean {
    return this.#totalBytes + bytes - Math.max(bytes, ...this.#held.values()) <= this.maxBytes;
  }

  set(holder: MemoryHolder, bytes: number) {
    this.#totalBytes += bytes - (this.#held.get(holder) ?? 0);
    this.#held.set(holder, bytes);
    if (this.#totalBytes <= this.maxBytes) return;
    const [, ...others] = [...this.#held].sort(([, a], [, b]) => b - a);
    for (const [other, held] of others) {
      // Ending small runs would free little, while large ones that have stopped are about to free much.
      if (held < this.maxBytes / MAX_RUNS || this.hasRoomFor(0)) return;
      if (other.evict()) this.release(other);
    }
  }

  release(holder: MemoryHolder) {
    this.#totalBytes -= this.#held.get(holder) ?? 0;
    this.#held.delete(holder);
  }
}
