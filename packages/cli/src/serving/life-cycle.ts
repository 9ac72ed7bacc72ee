import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';

// npm forwards the Ctrl-C that the terminal has already sent, so a second SIGINT within this time is ignored.
const DUPLICATE_SIGNAL_MS = 1000;
// How long a stop signal waits for an unfinished start. No requests are in flight at that point.
const START_GRACE_MS = 10_000;

/** Registers a cleanup step for shutdown. The steps run in reverse order. */
export type Defer = (cleanUp: () => Promise<unknown>) => void;

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let first: number | undefined;
    function onSignal(signal: string) {
      first ??= Date.now();
      if (signal === 'SIGINT' && Date.now() - first > DUPLICATE_SIGNAL_MS) process.exit(130);
      resolve();
    }
    process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
  });
}

/** Starts a service and keeps it until SIGTERM or SIGINT. Whatever was started is stopped, also if the start fails. */
export async function runUntilStopped(start: (defer: Defer) => Promise<void>): Promise<never> {
  // On a large machine V8 lets the heap grow to four times the live data before collecting. 1.5 times costs no more
  // CPU.
  setFlagsFromString('--heap-growing-percent=50');
  // Few objects outlive a call, so waking helper threads for a minor collection costs more than they save.
  setFlagsFromString('--no-parallel-scavenge');
  const stopped = stopSignal();
  // A closed terminal or pipe must not take the service down in the middle of a call.
  process.stdout.on('error', () => {});
  const deferred: Parameters<Defer>[0][] = [];
  const failures: unknown[] = [];
  const recordFailure = (error: unknown) => failures.push(error);

  const started = start((cleanUp) => deferred.unshift(cleanUp));
  await Promise.race([started.then(() => stopped), stopped.then(() => sleep(START_GRACE_MS))]).catch(recordFailure);
  for (const cleanUp of deferred) await cleanUp().catch(recordFailure);
  if (failures.length > 0) throw failures[0];
  process.exit(0);
}
