import { getEventListeners } from 'node:events';

const MAX_UNUSED = 1024;
const unused: AbortController[] = [];

/**
 * An `AbortController` for one request. On Node 20 each new signal costs up to a tenth of a small call, so one that was not
 * aborted serves a later request. Work that outlives its request must therefore not keep the signal.
 */
export class ReusableAbort {
  #controller: AbortController | undefined;
  readonly signal: AbortSignal;

  constructor() {
    this.#controller = unused.pop() ?? new AbortController();
    this.signal = this.#controller.signal;
  }

  /** Does nothing after `release`. */
  abort(reason?: unknown) {
    this.#controller?.abort(reason);
  }

  release() {
    const { signal } = this;
    const isClean = !signal.aborted && getEventListeners(signal, 'abort').length === 0;
    if (this.#controller && isClean && unused.length < MAX_UNUSED) unused.push(this.#controller);
    this.#controller = undefined;
  }
}
