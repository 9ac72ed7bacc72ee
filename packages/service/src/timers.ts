export const DAY_MS = 86_400_000;

/** The longest delay of a timer. Node fires one with a longer delay immediately. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

let next: Promise<void> | undefined;

/**
 * Resolves after the current turn of the event loop. Requests that arrive together then pass each stage as a batch,
 * which under load costs less CPU than taking each through all stages in turn.
 */
export function endOfTurn(): Promise<void> {
  next ??= new Promise((resolve) =>
    setImmediate(() => {
      next = undefined;
      resolve();
    }),
  );
  return next;
}
