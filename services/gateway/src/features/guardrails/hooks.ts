import { randomUUID } from 'node:crypto';
import { fullName, type Hook, HookAnswer, SluiceError } from '@sluice/contracts';
import { stringifyExact } from '@sluice/exact-json';
import { Check } from 'typebox/value';
import { type CallToJudge, compileMatcher, lazyVariables, toCallerVariable } from '../../access/policy/call-matcher.ts';
import type { Snapshot } from '../../platform/configuration/snapshot.ts';
import { toStorableText } from '../../platform/database/rows.ts';
import { FairQueue } from '../../platform/workers/fair-queue.ts';
import { postSigned, ReceiverError } from './signed-request.ts';

const DEFAULT_TIMEOUT_MS = 5000;
const MAX_REASON_LENGTH = 500;
/** For each hook, so that one that has stopped answering cannot use up the gateway's sockets. */
const REQUESTS = { concurrency: 128, maxWaiting: 8192, maxWaitingPerCaller: 1024 };

export interface NamedHookSettings {
  name: string;
  settings: Hook;
}

const matchers = new WeakMap<Hook, ReturnType<typeof compileMatcher>>();
const queues = new WeakMap<Hook, FairQueue>();

/** A hook matches calls as a `deny` rule does, so it is also asked where its condition cannot be judged. */
export function findMatchingHooks({ hooks }: Snapshot, call: CallToJudge): NamedHookSettings[] {
  const variables = lazyVariables(call);
  return [...hooks.values()].filter(({ settings }) => {
    const matcher = matchers.get(settings) ?? compileMatcher({ ...settings, effect: 'deny' });
    matchers.set(settings, matcher);
    const { covers, names, condition } = matcher;
    return covers(call.integration, call.access) && names(call.name) && condition?.judge(variables()) !== false;
  });
}

function parseAnswer(text: string): HookAnswer {
  let answer: unknown;
  try {
    // Go and Python often write an absent reason as null.
    answer = JSON.parse(text.trim(), (_key, value) => value ?? undefined);
  } catch {
    throw new ReceiverError('answered with something other than JSON');
  }
  if (!Check(HookAnswer, answer)) throw new ReceiverError('answered without a decision of allow, ask or deny');
  return { decision: answer.decision, reason: answer.reason && toStorableText(answer.reason, MAX_REASON_LENGTH) };
}

function describeCall({ caller, integration, name, access, arguments: args }: CallToJudge): Buffer {
  const tool = { name, integration, access, fullName: fullName(integration, name) };
  return Buffer.from(stringifyExact({ caller: toCallerVariable(caller), tool, arguments: args }));
}

/** Asks one hook about a call. Throws `hook_failed` unless it gives a decision in time. */
export async function askHook(
  { name, settings }: NamedHookSettings,
  call: CallToJudge,
  body = describeCall(call),
): Promise<HookAnswer> {
  const queue = queues.get(settings) ?? new FairQueue(REQUESTS);
  queues.set(settings, queue);
  const timeoutMs = settings.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const message = { id: randomUUID(), body, timeoutMs, since: performance.now() };
  try {
    return parseAnswer(await queue.run(call.caller.id, () => postSigned(settings, message)));
  } catch (error) {
    if (!(error instanceof ReceiverError)) throw error;
    throw new SluiceError('hook_failed', `The hook ${name}, which must allow this call, ${error.message}.`);
  }
}

/** Asks the hooks together. */
export function askHooks(hooks: NamedHookSettings[], call: CallToJudge) {
  const body = describeCall(call);
  return Promise.all(hooks.map(async (hook) => ({ hook, ...(await askHook(hook, call, body)) })));
}
