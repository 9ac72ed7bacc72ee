import { MB } from '../../../platform/memory/process-memory.ts';
import {
  countResultBytes,
  LARGE_STEP_BYTES,
  type ScriptFailure,
  type ScriptStart,
  type Step,
  type StepMessage,
  type StepOutput,
  type StepReply,
} from './protocol.ts';
import type { DedicatedThread, Sandbox } from './sandbox.ts';
import type { SandboxThread, Termination } from './thread.ts';

/** A run that passes one of these limits moves to a dedicated thread. */
const SHARED = {
  stepMs: 100,
  rebuildMs: 200,
  /** The results that one step delivers. */
  stepBytes: 2 * MB,
  engineBytes: 32 * MB,
  /** While all engines of the thread together are over `threadBytes`, the limit for each is `crowdedEngineBytes`. */
  threadBytes: 64 * MB,
  crowdedEngineBytes: 4 * MB,
};
/** How long past its limit a step may take before its thread is ended. */
const GRACE_MS = { shared: 200, dedicated: 3000 };
/** Rebuilding a script repeats its computing, perhaps on a busier replica, so it gets this many times the limit. */
const REPLAY_TIME_FACTOR = 3;
/** A run that waits for this long, plus twice the time that rebuilding it would take, gives up its dedicated thread. */
const DEDICATED_IDLE_MS = 1000;

const NO_OUTPUT: StepOutput = { requests: [], logs: [], unhandled: [], digest: '', durationMs: 0 };

const failedWith = (failure: ScriptFailure): StepOutput => ({ ...NO_OUTPUT, failure });
const RUNS_DIFFERENTLY = failedWith({
  message: 'It cannot go on, because this version of Sluice runs its code differently.',
});

/** The steps that a run has taken, and the digest of the requests that they made. */
export interface History {
  steps: Step[];
  digest: string;
}

type TimedStep = Pick<StepMessage, 'step' | 'timeoutMs'>;

interface RemoteSession {
  thread: SandboxThread;
  stepsDone: number;
  computingMs: number;
  /** That of its latest step, with the log and the returned value of all steps. */
  output: StepOutput;
}

const exceedsSharedMemory = ({ engineBytes, threadBytes }: StepReply) =>
  engineBytes > (threadBytes > SHARED.threadBytes ? SHARED.crowdedEngineBytes : SHARED.engineBytes);

let lastRunId = 0;

/**
 * Runs one script, on a shared thread or on a dedicated one. Its session can be given up or lost at any time, since
 * running its history again rebuilds it.
 */
export class ScriptRunner {
  /** That of the latest step, with the log and the returned value of all steps. */
  output = NO_OUTPUT;
  readonly #id = ++lastRunId;
  #session: RemoteSession | undefined;
  #needsDedicatedThread = false;
  #dedicated: DedicatedThread | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #isComputing = false;
  #isCancelled = false;

  /** `stopWaiting` ends a wait for a dedicated thread. */
  constructor(
    private readonly sandbox: Sandbox,
    private readonly callerId: string,
    private readonly start: ScriptStart,
    private readonly stopWaiting: AbortSignal,
  ) {}

  /**
   * Rebuilds the session if it lacks steps of the history, runs `next`, and sets `output`. Returns false, with `output`
   * unchanged, if the run was cancelled or stopped waiting for a thread.
   */
  async advance(history: History, next?: TimedStep): Promise<boolean> {
    clearTimeout(this.#idleTimer);
    const ahead = history.steps.slice(this.#session?.stepsDone).concat(next?.step ?? []);
    this.#needsDedicatedThread ||= ahead.some(({ deliveries }) => countResultBytes(deliveries) > SHARED.stepBytes);
    const work = (thread: SandboxThread) => this.#work(thread, history, next);
    let output: StepOutput | undefined;
    while (!output && !this.#isCancelled) {
      if (!this.#needsDedicatedThread) output = await this.sandbox.withSharedThread(this.callerId, this.#session, work);
      else {
        if (!this.#dedicated?.thread.isAlive) this.close();
        this.#dedicated ??= await this.sandbox.acquireDedicatedThread(this.callerId, this.stopWaiting);
        if (!this.#dedicated) return false;
        output = await work(this.#dedicated.thread);
      }
    }
    if (!output || this.#isCancelled) return false;
    this.output = output;
    const idleMs = DEDICATED_IDLE_MS + 2 * (this.#session?.computingMs ?? 0);
    if (this.#dedicated) this.#idleTimer = setTimeout(() => this.close(), idleMs);
    return true;
  }

  /**
   * Undefined if the run has to move to a dedicated thread. A rebuild keeps its thread until the new step has run, since
   * a runaway script in between could end the thread each time.
   */
  async #work(thread: SandboxThread, history: History, next?: TimedStep): Promise<StepOutput | undefined> {
    if (this.#isCancelled) return undefined;
    if (this.#session?.thread !== thread) {
      this.#session?.thread.discard(this.#id);
      this.#session = { thread, stepsDone: 0, output: NO_OUTPUT, computingMs: 0 };
    }
    const session = this.#session;
    for (const step of history.steps.slice(session.stepsDone)) {
      const timeoutMs = this.start.limits.computingMs * REPLAY_TIME_FACTOR - session.computingMs;
      const output = await this.#runStep(session, { step, timeoutMs });
      if (output?.failure) return output.failure.limit ? output : RUNS_DIFFERENTLY;
      if (!this.#dedicated && session.computingMs > SHARED.rebuildMs) this.#moveToDedicatedThread();
      if (this.#session !== session || this.#isCancelled) return undefined;
    }
    if (session.output.digest !== history.digest) return RUNS_DIFFERENTLY;
    return next ? this.#runStep(session, next) : session.output;
  }

  /** Undefined if the step takes too long for a shared thread, and has to be run again on a dedicated one. */
  async #runStep(session: RemoteSession, { step, timeoutMs: limitMs }: TimedStep): Promise<StepOutput | undefined> {
    const isShared = !this.#dedicated;
    const timeoutMs = isShared ? Math.min(limitMs, SHARED.stepMs) : limitMs;
    const start = session.stepsDone === 0 ? this.start : undefined;
    const reply = await this.#send(session.thread, { kind: 'step', run: this.#id, start, isShared, step, timeoutMs });
    const output = typeof reply === 'string' ? failedWith({ message: '', limit: reply }) : reply.output;
    if (output.failure?.limit === 'computing' && timeoutMs < limitMs) {
      this.#moveToDedicatedThread();
      return undefined;
    }
    session.stepsDone++;
    session.computingMs += output.durationMs;
    session.output = {
      ...output,
      logs: output.logs.length > 0 ? session.output.logs.concat(output.logs) : session.output.logs,
      returned: session.output.returned ?? output.returned,
      resultTypes: output.resultTypes ?? session.output.resultTypes,
    };
    if (isShared && typeof reply !== 'string' && exceedsSharedMemory(reply)) this.#moveToDedicatedThread();
    return session.output;
  }

  async #send(thread: SandboxThread, message: StepMessage): Promise<StepReply | Termination> {
    const send = () => thread.step(message, GRACE_MS[message.isShared ? 'shared' : 'dedicated']);
    const bytes = countResultBytes(message.step.deliveries);
    this.#isComputing = true;
    try {
      return await (bytes > LARGE_STEP_BYTES ? this.sandbox.runLargeStep(this.callerId, bytes, send) : send());
    } finally {
      this.#isComputing = false;
    }
  }

  #moveToDedicatedThread() {
    this.#needsDedicatedThread = true;
    this.close();
  }

  /** A step on a shared thread is short, so it is left to end. */
  cancel() {
    this.#isCancelled = true;
    if (this.#isComputing) void this.#dedicated?.thread.terminate();
  }

  /** Gives up the session and any dedicated thread. */
  close() {
    clearTimeout(this.#idleTimer);
    this.#session?.thread.discard(this.#id);
    this.#dedicated?.release();
    this.#session = undefined;
    this.#dedicated = undefined;
  }
}
