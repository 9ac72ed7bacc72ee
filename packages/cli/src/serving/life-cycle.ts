import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';

// npm passes on the Ctrl-C that the terminal has already sent, which is not a second request.
const ECHO_MS = 1000;
// Nothing is in flight yet, so a start that hangs is not worth waiting for.
const START_GRACE_MS = 10_000;

/** Registers something to undo on the way out. The last one registered is undone first. */
export type Defer = (undo: () => Promise<unknown>) => void;

function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let first: number | undefined;
    function onSignal(signal: string) {
      first ??= Date.now();
      if (signal === 'SIGINT' && Date.now() - first > ECHO_MS) process.exit(130);
      resolve();
    }
    process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
  });
}

/** Starts a service and keeps it until SIGTERM or SIGINT. Whatever was started is stopped, also if the start fails. */
export async function runUntilStopped(start: (defer: Defer) => Promise<void>): Promise<never> {
  // On a large machine V8 would let garbage grow the heap to four times what is live. Half again costs no more CPU.
  setFlagsFromString('--heap-growing-percent=50');
  const stopped = stopSignal();
  // A closed terminal or pipe must not take the service down in the middle of a call.
  process.stdout.on('error', () => {});
  const deferred: Parameters<Defer>[0][] = [];
  const failures: unknown[] = [];
  const note = (error: unknown) => failures.push(error);

  const started = start((undo) => deferred.unshift(undo));
  await Promise.race([started.then(() => stopped), stopped.then(() => sleep(START_GRACE_MS))]).catch(note);
  for (const undo of deferred) await undo().catch(note);
  if (failures.length > 0) throw failures[0];
  process.exit(0);
}
