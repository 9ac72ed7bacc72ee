/** Node runs a longer timer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

let next: Promise<void> | undefined;

/**
 * Settles after the present turn of the event loop, for everyone who asked during it. Requests that arrive together
 * then pass each stage together, which under load costs less CPU than taking each through all the stages in turn.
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
