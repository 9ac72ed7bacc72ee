import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { codeOf } from '@sluice/contracts';
import type { SandboxSettings, StepMessage, StepReply, ThreadMessage } from './protocol.ts';
import { startStopwatch } from './stopwatch.ts';

/** The engines' own memory is outside this heap, which holds results while they are converted. */
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 24 };

/** Why a thread ended instead of answering. */
export type Termination = 'computing' | 'memory';

/** A worker thread that runs one step at a time. Once it has ended, every session that it held is lost. */
export class SandboxThread {
  isAlive = true;
  isReady = false;
  readonly ready: Promise<unknown>;
  readonly #worker: Worker;
  #current: { resolve(reply: StepReply | Termination): void; reject(error: unknown): void } | undefined;

  constructor(script: URL, workerData: SandboxSettings) {
    this.#worker = new Worker(script, { workerData, resourceLimits: RESOURCE_LIMITS });
    // A thread can be ended before it is ready, when its run is cancelled.
    this.ready = Promise.race([once(this.#worker, 'message'), once(this.#worker, 'exit')]).then(() => {
      this.isReady = true;
      this.#worker.on('message', (reply: StepReply) => this.#current?.resolve(reply));
    });
    // The step that waits for the thread reports this.
    this.ready.catch(() => {});
    this.#worker.on('error', (error) => {
      this.isAlive = false;
      if (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') this.#current?.resolve('memory');
      else this.#current?.reject(error);
    });
  }

  /** The engine stops most computations by itself. The thread is ended if it has not, `graceMs` after the step's limit. */
  async step(message: StepMessage, graceMs: number): Promise<StepReply | Termination> {
    await this.ready;
    if (!this.isAlive) return 'computing';
    const computedMs = startStopwatch();
    const limitMs = message.timeoutMs + graceMs;
    let isAnswered = false;
    const check = () => {
      if (isAnswered) return;
      if (computedMs() < limitMs) watchdog.refresh();
      else void this.terminate();
    };
    // After a stall of the main thread, timers run before the reply that has been waiting is read.
    const watchdog = setTimeout(() => setImmediate(check), graceMs);
    try {
      return await new Promise((resolve, reject) => {
        this.#current = { resolve, reject };
        this.#post(message);
      });
    } finally {
      isAnswered = true;
      this.#current = undefined;
      clearTimeout(watchdog);
    }
  }

  discard(run: number) {
    this.#post({ kind: 'discard', run });
  }

  #post(message: ThreadMessage) {
    this.#worker.postMessage(message);
  }

  async terminate() {
    this.isAlive = false;
    this.#current?.resolve('computing');
    await this.#worker.terminate();
  }
}
