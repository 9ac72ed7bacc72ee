import { isDeepStrictEqual } from 'node:util';
import { type IntegrationSettings, SluiceError } from '@sluice/contracts';
import type { Decision } from '../access/policy/policy.ts';
import type { NamedHookSettings } from '../features/guardrails/hooks.ts';
import type { Connection } from '../integrations/upstreams/contract.ts';
import { decideByRules, findHooks } from './decision.ts';
import type { Invocation } from './invocation.ts';
import type { Parts } from './parts.ts';
import { definitionChanged, findUpstreamTarget, type UpstreamTarget } from './target.ts';

/** The settings that do not affect where a request goes, or with which credential. */
const UNRELATED_SETTINGS: string[] = [
  'description',
  'aliases',
  'context',
  'tools',
  'rateLimit',
  'concurrency',
  'timeoutMs',
] satisfies (keyof IntegrationSettings)[];

const destinationSettings = ({ settings }: Connection) =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => !UNRELATED_SETTINGS.includes(name)));

const isSameDestination = (before: Connection, now: Connection) =>
  before === now ||
  (before.id === now.id &&
    before.signIn === now.signIn &&
    isDeepStrictEqual(destinationSettings(before), destinationSettings(now)));

/** `taken` may be stricter than the rules need, since a hook can ask for an approval too. */
const isSatisfiedBy = (needed: Decision, taken: Decision) =>
  needed.effect === 'allow' ||
  isDeepStrictEqual(needed, taken) ||
  (needed.effect === 'ask' && needed.approvers.length === 0 && taken.effect === 'ask');

function describeChange(
  before: UpstreamTarget,
  now: UpstreamTarget,
  needed: Decision,
  hooks: NamedHookSettings[],
): string | undefined {
  if (!isSameDestination(before.connection, now.connection)) return `the connection to ${now.integration.name}`;
  if (!isSatisfiedBy(needed, before.decision)) return 'the approval that it needs';
  if (!hooks.every((hook) => before.askedHooks.some((asked) => isDeepStrictEqual(asked, hook))))
    return 'the hooks that decide it';
  if (!isDeepStrictEqual(before.policy.masks, now.policy.masks)) return 'what your roles mask';
  if (before.access !== now.access || !isDeepStrictEqual(before.tool?.settings, now.tool?.settings))
    return "the tool's settings";
  return undefined;
}

/** Refuses a call whose caller, rights, definition or connection have changed since it was admitted. */
export async function assertStillAllowed(
  parts: Parts<'callers' | 'configStore' | 'toolAccess' | 'connections' | 'listings' | 'refresher' | 'snapshotSync'>,
  { context, target, arguments: settled }: Invocation<UpstreamTarget>,
) {
  parts.snapshotSync.assertCurrent(target.access !== 'read');
  const caller = await parts.callers.revalidate(context.caller);
  const now = await findUpstreamTarget(parts, { caller, integrations: context.integrations }, target.call);
  if (now.tool && now.tool.digest !== target.tool?.digest) throw definitionChanged(now.tool);
  const isSameJudge = caller === context.caller && now.policy === target.policy;
  const needed = isSameJudge ? target.decision : decideByRules(caller, now, settled);
  const hooks = findHooks(parts.configStore.snapshot, caller, now, settled);
  const change = describeChange(target, now, needed, hooks);
  if (change)
    throw new SluiceError(
      'conflict',
      `${target.call.name} was not run: ${change} changed while the call waited.`,
      'Call it again.',
    );
}
