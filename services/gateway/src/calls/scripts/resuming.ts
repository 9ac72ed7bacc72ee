import { setTimeout as sleep } from 'node:timers/promises';
import { SluiceError } from '@sluice/contracts';
import { findBuiltInTool } from '../../features/built-in/tools.ts';
import type { RunStatus } from '../../features/scripts/run-store.ts';
import type { Outcome } from '../call.ts';
import { applyAnswers, applyDecision } from './obstacles.ts';
import { endedReply, pausedReply } from './replies.ts';
import type { Run, RunRequest } from './run.ts';
import { RunRecord } from './run-record.ts';
import { countHeldBytes, failedEnding } from './run-state.ts';
import { end, execute, pause, replyAt } from './stopping.ts';

const RUN_ID = /^[\da-f]{1,64}$/;
const POLL_MS = 200;
const INTERRUPTED = 'It was cancelled, or its gateway replica stopped, so it cannot go on.';
const DENIED = 'Approval of its calls was denied. Do not repeat them; ask the person how to go on.';

const unknownRun = () =>
  new SluiceError(
    'not_found',
    'There is no such run: it has expired, or is not yours.',
    'Check what it wrote before you run the script again.',
  );

/** A stored run holds results, which the caller may see only while it may use their tools. */
function assertSourcesPermitted({ parts, context }: RunRequest, sources: Set<string>) {
  const lost = [...sources].find((tool) => !parts.toolAccess.permitted(context, tool));
  if (lost) throw new SluiceError('forbidden', `That run holds results of ${lost}, which you may no longer use.`);
}

/** While another request has the run, waits for as long as a run may take before it pauses. */
async function claim({ parts: { scripts, configStore }, context, invocation }: RunRequest, id: string) {
  const deadline = invocation.entry.at + configStore.snapshot.settings.scripting.pauseAfterMs;
  for (;;) {
    const status = RUN_ID.test(id) ? await scripts.store.claim(id, context.caller.id) : undefined;
    if (!status) throw unknownRun();
    const isTaken = status === 'running' || status === 'paused';
    if (!isTaken || Date.now() > deadline || context.signal.aborted || scripts.shutdown.aborted) return status;
    await sleep(POLL_MS);
  }
}

/** The reply for a run that has ended, was interrupted, or is still with another request. */
async function report(request: RunRequest, id: string, status: RunStatus): Promise<Outcome> {
  const { store } = request.parts.scripts;
  const writes = await store.listWrites(id);
  if (status === 'running' || status === 'paused')
    return pausedReply(request, { run: id, calls: writes.length }, writes);
  if (status === 'interrupted') await store.markReported(id);
  const stored = status === 'ended' ? await store.load(id, request.context.caller.id) : undefined;
  const ending = stored?.kind === 'ending' ? stored : failedEnding(INTERRUPTED, writes.length);
  assertSourcesPermitted(request, ending.sources);
  return endedReply(request, id, ending, writes);
}

/** Loads a claimed run, and applies the decision on its approval. If that fails, the run stays paused. */
async function load(request: RunRequest, id: string) {
  const { parts, context } = request;
  const record = new RunRecord(parts.scripts.store, id, context.caller.id);
  try {
    await record.adopt();
    const state = await parts.scripts.store.load(id, context.caller.id);
    if (state.kind !== 'state') throw new Error('A paused run has no state.');
    if (!findBuiltInTool(parts.configStore.snapshot, context, state.tool))
      throw new SluiceError('forbidden', `That is a run of ${state.tool}, which you may no longer use.`);
    assertSourcesPermitted(request, state.sources);
    if (!parts.scripts.memory.hasRoomFor(countHeldBytes(state)))
      throw new SluiceError(
        'gateway_busy',
        'Other scripts fill the memory of this gateway replica.',
        `Send ${JSON.stringify({ resume: id })} again shortly.`,
      );
    const run: Run = { ...request, state, record };
    return { run, decision: await applyDecision(run) };
  } catch (error) {
    await record.release('paused').catch(() => {});
    throw error;
  }
}

export async function resume(request: RunRequest, id: string): Promise<Outcome> {
  const status = await claim(request, id);
  request.invocation.entry.run = id;
  if (status !== 'claimed') return report(request, id, status);
  const { run, decision } = await load(request, id);
  if (decision === 'pending') return replyAt(run, await pause(run, true));
  if (decision === 'denied') return replyAt(run, await end(run, failedEnding(DENIED, run.state.used.calls)));
  applyAnswers(run);
  return execute(run);
}
