import { setMaxListeners } from 'node:events';
import { messageOf, SluiceError } from '@sluice/contracts';
import {
  countResultBytes,
  type Delivery,
  type ScriptFailure,
  type ScriptRequest,
} from '../../features/scripts/sandbox/protocol.ts';
import { ScriptRunner } from '../../features/scripts/sandbox/script-runner.ts';
import type { Run } from './run.ts';
import { checkRequests, checkResult, describeSandboxLimit, type RunLimits, toSandboxLimits } from './run-limits.ts';
import type { MemoryHolder } from './run-memory.ts';
import { countHeldBytes, fireTimers, type PendingCall, type RunEnding, takeDeliveries } from './run-state.ts';
import { makeCall } from './script-call.ts';

/** A smaller result is counted in the replica's memory with the next step. */
const MAX_UNCOUNTED_BYTES = 16 * 1024;
const PROGRESS_INTERVAL_MS = 200;
/** While reads are in flight, an answer waits this long for others, since each step costs two messages between threads. */
const GATHER_MS = 10;
const EVICTED =
  'The data of the running scripts fills the memory of this gateway replica. Try again shortly, or read less.';

/** Runs a script until it ends or has to pause: starts the calls that it requests, and delivers their answers. */
export class Execution implements MemoryHolder {
  isCancelled = false;
  readonly #limits: RunLimits;
  readonly #calls = new AbortController();
  readonly #inFlight = new Set<number>();
  readonly #writesInFlight = new Set<number>();
  /** Aborts when the run is to pause or has failed. It then starts no more calls, and waits for no thread. */
  readonly #stopping = new AbortController();
  readonly #script: ScriptRunner;
  #failure: ScriptFailure | undefined;
  #hasStopped = false;
  /** The value of `performance.now()` at which the run's `elapsedMs` would have been zero. */
  #origin = 0;
  /** The value of `elapsedMs` at which the oldest undelivered answer arrived. */
  #firstAnswerAt = 0;
  #progressSentAt = 0;
  #wake = () => {};

  constructor(private readonly run: Run) {
    const { parts, context, state } = run;
    const { settings } = parts.configStore.snapshot;
    this.#limits = settings.scripting;
    const start = { program: state.program, limits: toSandboxLimits(settings) };
    this.#script = new ScriptRunner(parts.scripts.sandbox, context.caller.id, start, this.#stopping.signal);
    setMaxListeners(0, this.#calls.signal);
  }

  /** Starts no more calls. The run pauses once those in flight have been answered. */
  readonly pause = () => {
    this.#stopping.abort();
    this.#wake();
  };

  readonly cancel = () => {
    this.isCancelled = true;
    // A run that has stopped may be on its way to the database, and must arrive whole.
    if (this.#hasStopped) return;
    this.#fail({ message: 'The script was cancelled.' });
    this.#calls.abort();
  };

  evict(): boolean {
    if (!this.#hasStopped) this.#fail({ message: EVICTED });
    return !this.#hasStopped;
  }

  #countMemory() {
    if (this.#failure) return;
    const { parts, state } = this.run;
    parts.scripts.memory.set(this, countHeldBytes(state) + (this.#script.output.returned?.text?.length ?? 0));
  }

  /** Gives undefined if the run has paused. No call is in flight afterwards. */
  async execute(): Promise<RunEnding | undefined> {
    const { parts, context } = this.run;
    let endTurn: (() => void) | undefined;
    try {
      this.#countMemory();
      endTurn = await parts.scripts.sandbox.admit(context.caller.id, this.#stopping.signal);
      if (endTurn && (await this.#rebuild())) await this.#drive();
    } catch (error) {
      this.#failWith(error);
    }
    this.#script.close();
    endTurn?.();
    // Writes that were sent are left to finish, so that the agent learns their outcome.
    while (this.#writesInFlight.size > 0) await this.#nextEvent();
    if (this.#inFlight.size > 0) this.#calls.abort();
    while (this.#inFlight.size > 0) await this.#nextEvent();
    this.#hasStopped = true;
    return this.#failure || this.#isComplete() ? this.#ending() : undefined;
  }

  #isComplete = () =>
    this.#script.output.returned && this.run.state.pending.size + this.run.state.undelivered.length === 0;

  #ending(): RunEnding {
    const { sources, notes, used, program } = this.run.state;
    const { logs, unhandled, returned, resultTypes } = this.#script.output;
    const failure = this.#failure;
    return {
      kind: 'ending',
      sources,
      notes,
      calls: used.calls,
      resultTypes,
      logs: [...logs, ...(failure ? [] : unhandled.map((error) => `Uncaught ${error}`))],
      returned: failure ? undefined : returned?.text,
      failure: failure && { ...failure, sourceLine: program.code.split('\n')[(failure.line ?? 0) - 1] },
    };
  }

  #fail(failure: ScriptFailure) {
    this.#failure ??= failure;
    this.#script.cancel();
    // The run may have to wait for its writes, and will not be rebuilt.
    Object.assign(this.run.state, { steps: [], undelivered: [] });
    this.pause();
  }

  #failWith(error: unknown) {
    if (error instanceof SluiceError) return this.#fail({ message: error.message });
    const { requestId } = this.run.context;
    this.run.parts.scripts.log.error(
      { requestId, stack: error instanceof Error ? error.stack : undefined },
      messageOf(error),
    );
    this.#fail({ message: `Sluice failed to handle request ${requestId}.` });
  }

  #elapsed = () => performance.now() - this.#origin;

  async #drive() {
    const { state } = this.run;
    this.#origin = performance.now() - state.elapsedMs;
    while (!this.#failure) {
      const isStopping = this.#stopping.signal.aborted;
      if (!isStopping) {
        fireTimers(state, this.#elapsed());
        this.#startCalls();
      }
      const mayStop = this.#script.output.returned || isStopping || state.pending.size > 0;
      const stepAt = this.#findNextStepTime();
      if (stepAt <= this.#elapsed()) {
        if (!(await this.#step())) break;
      }
      // With nothing in flight, a call that is still pending waits for a person or for the next request.
      else if (this.#inFlight.size === 0 && mayStop) break;
      else if (this.#inFlight.size + state.timers.size > 0)
        await this.#nextEvent(Math.min(stepAt, ...state.timers.values()));
      else this.#fail({ message: 'The script awaits a promise that nothing will settle.' });
    }
    // A run that pauses keeps the answers to its calls for the next request.
    while (!this.#failure && this.#inFlight.size > 0) await this.#nextEvent();
    state.elapsedMs = this.#elapsed();
  }

  /** The value of `elapsedMs` at which the script is to be given what has arrived for it. */
  #findNextStepTime(): number {
    const { steps, undelivered } = this.run.state;
    if (steps.length > 0 && undelivered.length === 0) return Number.POSITIVE_INFINITY;
    const mayWait = this.#inFlight.size > 0 && this.#writesInFlight.size === 0 && !this.#stopping.signal.aborted;
    return mayWait ? this.#firstAnswerAt + GATHER_MS : 0;
  }

  /** Rebuilds a resumed script from the answers that it had. Its requests are only compared, and never sent. */
  async #rebuild(): Promise<boolean> {
    const { state } = this.run;
    if (state.steps.length === 0) return true;
    if (!(await this.#script.advance(state))) return false;
    const { failure } = this.#script.output;
    if (failure) this.#failInScript(failure);
    return true;
  }

  #failInScript(failure: ScriptFailure) {
    this.#fail({ ...failure, message: describeSandboxLimit(this.#limits, failure.limit) ?? failure.message });
  }

  /** Returns false, and leaves the run as it was, if the run had to stop before it got a thread. */
  async #step(): Promise<boolean> {
    const { state } = this.run;
    const step = { time: Date.now(), deliveries: takeDeliveries(state) };
    if (!(await this.#script.advance(state, { step, timeoutMs: this.#limits.computingMs - state.used.computingMs }))) {
      state.undelivered.unshift(...step.deliveries);
      return false;
    }
    const { digest, durationMs, failure, requests } = this.#script.output;
    state.steps.push(step);
    state.digest = digest;
    state.used.computingMs += durationMs;
    if (failure) this.#failInScript(failure);
    else this.#accept(requests);
    this.#countMemory();
    return true;
  }

  /** Requests that would pass a limit are refused together, so that a loop is not left half done. */
  #accept(requests: ScriptRequest[]) {
    const { used, pending, timers } = this.run.state;
    const calls = requests.filter((request) => request.kind !== 'timer').length;
    const asked = { calls, timers: requests.length - calls };
    const message = checkRequests(this.#limits, used, asked);
    if (message) return this.#fail({ message });
    used.calls += asked.calls;
    used.timers += asked.timers;
    for (const request of requests) {
      if (request.kind === 'timer') timers.set(request.id, this.#elapsed() + request.delayMs);
      else pending.set(request.id, request);
    }
  }

  #startCalls() {
    for (const call of this.run.state.pending.values()) {
      if (this.#inFlight.size >= this.#limits.concurrentCalls) return;
      if (!call.obstacle && !this.#inFlight.has(call.id)) void this.#call(call);
    }
  }

  async #call(call: PendingCall) {
    const { context } = this.run;
    this.#inFlight.add(call.id);
    try {
      const result = await makeCall(this.run, call, {
        signal: this.#calls.signal,
        onProgress: context.onProgress && this.#reportProgress,
        admitWrite: () => {
          if (this.#failure) throw new SluiceError('cancelled', 'The script has failed.');
          this.#writesInFlight.add(call.id);
        },
      });
      if ('obstacle' in result) call.obstacle = result.obstacle;
      else if (!this.#failure) this.#receive(result.delivery);
    } catch (error) {
      this.#failWith(error);
    }
    this.#inFlight.delete(call.id);
    this.#writesInFlight.delete(call.id);
    this.#wake();
  }

  #receive(delivery: Delivery) {
    const { state } = this.run;
    const bytes = countResultBytes([delivery]);
    const message = checkResult(this.#limits, state.used, bytes);
    if (message) return this.#fail({ message });
    state.pending.delete(delivery.id);
    state.used.resultBytes += bytes;
    if (state.undelivered.push(delivery) === 1) this.#firstAnswerAt = this.#elapsed();
    if (bytes > MAX_UNCOUNTED_BYTES) this.#countMemory();
    this.#reportProgress();
  }

  readonly #reportProgress = () => {
    const { context, state } = this.run;
    if (!context.onProgress || performance.now() - this.#progressSentAt < PROGRESS_INTERVAL_MS) return;
    this.#progressSentAt = performance.now();
    const answered = state.used.calls - state.pending.size;
    context.onProgress({ progress: answered, message: `${answered} of ${state.used.calls} calls answered` });
  };

  /** Waits for a call to end or a timer to be due. Answers that arrive in one turn of the event loop share a step. */
  #nextEvent(dueMs = Number.POSITIVE_INFINITY): Promise<void> {
    return new Promise((resolve) => {
      const delayMs = Math.min(dueMs - this.#elapsed(), this.#limits.pauseAfterMs);
      const timer =
        Number.isFinite(dueMs) && !this.#stopping.signal.aborted ? setTimeout(() => this.#wake(), delayMs) : undefined;
      this.#wake = () => {
        this.#wake = () => {};
        clearTimeout(timer);
        setImmediate(resolve);
      };
    });
  }
}
