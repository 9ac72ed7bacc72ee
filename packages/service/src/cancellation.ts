/** Far cheaper than an AbortController, and one is made for every call. */
export class Cancellation {
  cancelled = false;
  /** Set by whoever is doing the work at the moment. */
  onCancel: (() => void) | undefined;

  cancel() {
    if (this.cancelled) return;
    this.cancelled = true;
    this.onCancel?.();
  }
}
