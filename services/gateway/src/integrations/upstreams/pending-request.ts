import { SluiceError } from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import type { UpstreamReply } from './contract.ts';
import type { DriverRequest } from './driver.ts';
import { TransportError } from './transport-error.ts';

export interface Timeouts {
  /** How long a request may go without progress. */
  timeoutMs: number;
  /** How long it may take however much progress it reports. */
  ceilingMs: number;
}

interface Waiter {
  resolve(reply: UpstreamReply): void;
  reject(error: unknown): void;
}

/**
 * One request to an upstream, with a timeout that covers queueing, connecting and the answer. An elicitation interrupts
 * it: the caller gets `input_required`, and the retry that brings the answer waits on the same request again.
 */
export class PendingRequest {
  stage: 'connecting' | 'queued' | 'sent' = 'connecting';
  ended = false;
  isRetry = false;
  /** Whether an elicitation has interrupted it. It is not retried after that, since the person would be asked twice. */
  interrupted = false;
  /** Set while it holds a concurrency slot, which is released when it ends, is interrupted or is forwarded. */
  slot: { release(): void } | undefined;
  #stopWork: ((reason: SluiceError) => void) | undefined;
  #waiter: Waiter | undefined;
  /** An outcome that arrived during an interruption, kept for the retry. */
  #deliverOutcome: ((waiter: Waiter) => void) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #beforeSend: Promise<void> | undefined;
  // These three are times by `performance.now()`.
  #deadline = 0;
  #ceiling = 0;
  #permitExpiry = Number.POSITIVE_INFINITY;
  readonly #cancel = () => this.abort(new SluiceError('cancelled', 'The call was cancelled.'));

  constructor(
    readonly integration: string,
    public request: DriverRequest,
    readonly timeouts: Timeouts,
  ) {}

  /** False during an interruption. */
  get awaited() {
    return this.#waiter !== undefined;
  }

  get remainingMs() {
    return this.#deadline - performance.now();
  }

  /** Starts the work and waits for it. */
  run(work: () => Promise<UpstreamReply>): Promise<UpstreamReply> {
    const reply = this.wait(this.request);
    if (!this.ended) {
      work().then(
        (outcome) => this.#end((waiter) => waiter.resolve(outcome)),
        (error) => this.#end((waiter) => waiter.reject(error)),
      );
    }
    return reply;
  }

  /** Waits for the outcome on behalf of `request`: the original, or a retry after an interruption. */
  wait(request: DriverRequest): Promise<UpstreamReply> {
    this.request = request;
    return new Promise((resolve, reject) => {
      if (this.#deliverOutcome) return this.#deliverOutcome({ resolve, reject });
      this.#waiter = { resolve, reject };
      this.#ceiling = performance.now() + Math.max(this.timeouts.ceilingMs, this.timeouts.timeoutMs);
      this.extend();
      if (request.signal.aborted) this.#cancel();
      else request.signal.addEventListener('abort', this.#cancel);
    });
  }

  /** Answers the present waiter with `reply`, and leaves the request open. */
  interrupt(reply: UpstreamReply) {
    this.interrupted = true;
    this.#takeWaiter()?.resolve(reply);
  }

  /** Restarts the timeout, but not past the ceiling. */
  extend(forMs = this.timeouts.timeoutMs) {
    if (!this.#waiter) return;
    clearTimeout(this.#timer);
    const now = performance.now();
    this.#deadline = Math.min(now + forMs, this.#ceiling);
    // Node keeps one timer list for each distinct delay, so the delay is a whole number.
    this.#timer = setTimeout(() => this.#timeOut(), Math.max(0, Math.round(this.#deadline - now)));
  }

  progress(params: JsonObject) {
    this.extend();
    if (this.#waiter) this.request.onProgress?.(params);
  }

  /**
   * Whatever is working on the request says here how to stop, after a timeout or a cancellation. This is a method
   * because V8 allocates a function that is assigned to a property in the old generation, where it would keep all of
   * the call's objects alive until the next full garbage collection.
   */
  onAbort(stopWork: (reason: SluiceError) => void) {
    this.#stopWork = stopWork;
  }

  abort(reason: SluiceError) {
    if (this.ended) return;
    this.#end((waiter) => waiter.reject(reason));
    this.#stopWork?.(reason);
  }

  releaseSlot() {
    const { slot } = this;
    this.slot = undefined;
    slot?.release();
  }

  /** Call this before each attempt to send, once a slot is held and nothing else remains to wait for. */
  async prepareToSend() {
    this.assertActive();
    const { beforeSend, onlyChecks, awaitPermit } = this.request;
    if (awaitPermit) this.#permitExpiry = await awaitPermit();
    if (onlyChecks || !this.#beforeSend) this.#beforeSend = beforeSend?.();
    await this.#beforeSend;
    this.assertSendable();
  }

  /** Throws if the request has ended. The clock is read too, since timers fire late in a process that was paused. */
  assertActive() {
    if (this.#waiter && this.remainingMs < 0) this.#timeOut();
    if (this.ended) throw new SluiceError('cancelled', 'The call has ended.');
  }

  /** Throws if it is too late to send. Call this just before the request is written. */
  assertSendable() {
    this.assertActive();
    if (performance.now() > this.#permitExpiry) throw new TransportError('not_sent', 'could not be reached in time');
  }

  #timeOut() {
    const { integration } = this;
    const { timeoutMs, ceilingMs } = this.timeouts;
    const atCeiling = this.#deadline === this.#ceiling && ceilingMs > timeoutMs;
    const limit = atCeiling ? `${ceilingMs} ms (limits.callCeilingMs)` : `${timeoutMs} ms`;
    if (this.stage === 'sent') {
      const code = this.request.repeatable ? 'upstream_timeout' : 'outcome_unknown';
      this.abort(new SluiceError(code, `${integration} timed out: it gave no answer within ${limit}.`));
    } else if (this.stage === 'queued') {
      this.abort(new SluiceError('upstream_busy', `${integration} was busy with other calls for ${limit}.`));
    } else {
      this.abort(new SluiceError('upstream_down', `${integration} timed out: it was not ready within ${limit}.`));
    }
  }

  #end(settle: (waiter: Waiter) => void) {
    if (this.ended) return;
    this.ended = true;
    const waiter = this.#takeWaiter();
    if (waiter) settle(waiter);
    else this.#deliverOutcome = settle;
  }

  #takeWaiter(): Waiter | undefined {
    const waiter = this.#waiter;
    this.request.signal.removeEventListener('abort', this.#cancel);
    clearTimeout(this.#timer);
    this.#waiter = undefined;
    this.releaseSlot();
    return waiter;
  }
}
