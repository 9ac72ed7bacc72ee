/** Runs `task` one at a time. A call settles with a run that began after it, which calls that arrive together share. */
export function coalesced(task: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let queued: Promise<void> | undefined;
  return () => {
    if (queued) return queued;
    queued = running.then(() => {
      queued = undefined;
      return task();
    });
    running = queued.catch(() => {});
    return queued;
  };
}
