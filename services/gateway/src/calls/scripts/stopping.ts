// Takes a run to its next stop, an end or a pause, and stores it there.
import { messageOf, SluiceError } from '@sluice/contracts';
import type { Outcome } from '../call.ts';
import { computeStateBinding } from '../invocation.ts';
import { askForInput } from '../request-state.ts';
import { Execution } from './execution.ts';
import { describePause, type Pause } from './obstacles.ts';
import { endedReply, pausedReply } from './replies.ts';
import type { Run } from './run.ts';
import { failedEnding, type RunEnding } from './run-state.ts';

/** After `pauseAfterMs`, calls in flight get this share of it to end, before the agent is answered without them. */
const GRACE_SHARE = 1 / 8;

type Stop = { ending: RunEnding } | { pause: Pause };

export async function end({ parts, record }: Run, ending: RunEnding, isCancelled = false): Promise<Stop> {
  try {
    await record.end(ending, isCancelled);
  } catch (error) {
    // The agent is told all the same. Only a later request would find the run interrupted.
    parts.scripts.log.warn(`A run's ending was not stored: ${messageOf(error)}`);
  }
  return { ending };
}

/** With `isUnchanged`, the run is as it was stored, and is only released. */
export async function pause(run: Run, isUnchanged = false): Promise<Stop> {
  const { parts, state, record } = run;
  try {
    const described = await describePause(run);
    await record.release('paused', isUnchanged ? undefined : state);
    return { pause: described };
  } catch (error) {
    if (!(error instanceof SluiceError)) parts.scripts.log.error(`A run was not stored: ${messageOf(error)}`);
    const cause = error instanceof SluiceError ? error.message : 'The database could not store it.';
    return end(run, failedEnding(`It had to pause, but could not. ${cause}`, state.used.calls));
  }
}

export async function replyAt(run: Run, stop: Stop): Promise<Outcome> {
  const { parts, invocation, state, record } = run;
  if ('ending' in stop) return endedReply(run, record.id, stop.ending, record.writes);
  const { waitsFor, inputRequests } = stop.pause;
  if (!inputRequests) return pausedReply(run, { run: record.id, calls: state.used.calls, waitsFor }, record.writes);
  const awaited = { for: 'script', run: record.id, approvalId: state.approval?.id } as const;
  return askForInput(parts, computeStateBinding(invocation), awaited, inputRequests);
}

/** Runs `listener` when the signal aborts, or now if it has. Gives a function that stops listening. */
function whenAborted(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  signal.addEventListener('abort', listener);
  return () => signal.removeEventListener('abort', listener);
}

/** Asks the execution to pause at the request's deadline. Gives false if it has not stopped soon after that. */
function stopsInTime({ parts, invocation }: Run, execution: Execution, stopped: Promise<unknown>): Promise<boolean> {
  const { pauseAfterMs } = parts.configStore.snapshot.settings.scripting;
  const remainingMs = Math.max(0, invocation.entry.at + pauseAfterMs - Date.now());
  return new Promise((resolve) => {
    const timers = [
      setTimeout(execution.pause, remainingMs),
      setTimeout(resolve, remainingMs + pauseAfterMs * GRACE_SHARE, false),
    ];
    void stopped.then(() => {
      for (const timer of timers) clearTimeout(timer);
      resolve(true);
    });
  });
}

/** Executes a run until it ends or pauses. Calls that are still in flight past the deadline finish after the reply. */
export async function execute(run: Run): Promise<Outcome> {
  const { parts, context, record } = run;
  const execution = new Execution(run);
  const ignoreCancellation = whenAborted(context.signal, execution.cancel);
  const ignoreShutdown = whenAborted(parts.scripts.shutdown, execution.pause);
  const stopped = execution.execute().finally(ignoreShutdown);
  const stored = stopped.then((ending) => (ending ? end(run, ending, execution.isCancelled) : pause(run)));
  parts.scripts.track(stored);
  try {
    const repliesEarly = !(await stopsInTime(run, execution, stopped)) && (await record.makeResumable());
    return await replyAt(run, repliesEarly ? { pause: {} } : await stored);
  } finally {
    ignoreCancellation();
    void stored.finally(() => parts.scripts.memory.release(execution));
  }
}
