import { setTimeout as sleep } from 'node:timers/promises';
import { LEASE_SECONDS, type RunStatus, type Write } from '../../features/scripts/run-store.ts';
import type { RunEnding, RunState } from './run-state.ts';
import type { ScriptRuns } from './runs.ts';

const RENEWALS_PER_LEASE = 4;
const POLL_MS = 50;

/**
 * A run's writes and its row in the database. A run that only reads, and ends within its first request, needs no row.
 * Each write is recorded before it is sent, so that the agent can be told about it after a crash.
 */
export class RunRecord {
  /** Whether the agent has been given the run's id, and so may ask for its reply again. */
  isResumable = false;
  readonly #writes = new Map<number, Write>();
  #row: Promise<void> | undefined;
  #renewal: NodeJS.Timeout | undefined;

  /** `program` is a digest of the run's code and input. */
  constructor(
    private readonly store: ScriptRuns['store'],
    readonly id: string,
    private readonly callerId: string,
    private readonly program = '',
  ) {}

  get writes(): Write[] {
    return [...this.#writes.values()].sort((a, b) => a.call - b.call);
  }

  #keepLease() {
    // A renewal that fails is tried again, and no write is sent once the lease is lost.
    const renew = () => this.store.renewLease(this.id).catch(() => {});
    this.#renewal = setInterval(renew, (LEASE_SECONDS * 1000) / RENEWALS_PER_LEASE);
  }

  async #loadWrites(run: string) {
    for (const write of await this.store.listWrites(run)) this.#writes.set(write.call, write);
  }

  /** For a stored run that this replica has just claimed. */
  async adopt() {
    this.isResumable = true;
    this.#row = Promise.resolve();
    await this.#loadWrites(this.id);
    this.#keepLease();
  }

  ensureStored(): Promise<void> {
    this.#row ??= this.store.create(this.id, this.callerId, this.program).then(() => this.#keepLease());
    return this.#row;
  }

  /** For a reply that is sent while the run goes on. Returns false if the run cannot be stored. */
  makeResumable(): Promise<boolean> {
    this.isResumable = true;
    return this.ensureStored().then(
      () => true,
      () => false,
    );
  }

  /**
   * An agent that got no reply sends its code again. If an earlier run of it has written and is paused or interrupted,
   * this gives that run, and takes over its writes to report them. That happens once for each such run.
   */
  async findEarlierRun(): Promise<{ id: string; status: RunStatus } | undefined> {
    await this.ensureStored();
    const firstLeases = new Map<string, number>();
    for (;;) {
      const earlier = await this.store.listUnreported(this.id);
      for (const run of earlier.filter(({ status }) => status !== 'running')) {
        await this.#loadWrites(run.id);
        await this.store.markReported(run.id);
        if (this.writes.some(({ outcome }) => outcome !== 'unsent')) return run;
      }
      // A run whose lease has not moved may be on a replica that has just died. One that renews it is alive.
      const running = earlier.filter(({ status }) => status === 'running');
      for (const { id, leaseUntil } of running) if (!firstLeases.has(id)) firstLeases.set(id, leaseUntil.getTime());
      if (!running.some(({ id, leaseUntil }) => firstLeases.get(id) === leaseUntil.getTime())) return undefined;
      await sleep(POLL_MS);
      await this.store.expireLeases(this.callerId);
    }
  }

  async recordWrite(write: Write) {
    this.#writes.set(write.call, write);
    await this.ensureStored();
    await this.store.recordWrite(this.id, write);
  }

  /** Without `payload`, the run stays as it was stored. If this fails, the lease ends and the run is interrupted. */
  async release(status: Exclude<RunStatus, 'running'>, payload?: RunState | RunEnding) {
    try {
      await this.ensureStored();
      await this.store.release(this.id, this.callerId, status, payload);
    } finally {
      clearInterval(this.#renewal);
    }
  }

  /** `isReplyLost` is set if the request was cancelled, so that the agent will not hear of the writes. */
  async end(ending: RunEnding, isReplyLost: boolean) {
    if (!this.#row) return;
    if (isReplyLost) return this.release('interrupted');
    if (this.isResumable) return this.release('ended', ending);
    await this.#row.finally(() => clearInterval(this.#renewal));
    await this.store.delete(this.id);
  }
}
