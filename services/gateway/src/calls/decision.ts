import { SluiceError } from '@sluice/contracts';
import { isObject, type JsonObject } from '@sluice/exact-json';
import type { Caller } from '../access/callers/caller.ts';
import { asKeyOwner, type CallToJudge } from '../access/policy/call-matcher.ts';
import { askFor, type Decision } from '../access/policy/policy.ts';
import { askHooks, findMatchingHooks, type NamedHookSettings } from '../features/guardrails/hooks.ts';
import { requiresUserInteraction } from '../integrations/catalog/client-hints.ts';
import type { Snapshot } from '../platform/configuration/snapshot.ts';
import type { Invocation } from './invocation.ts';
import type { Parts } from './parts.ts';
import type { UpstreamTarget } from './target.ts';

/** The arguments of a prompt are a member of its request's params, and a resource has none. */
function toCallToJudge(caller: Caller, target: UpstreamTarget, settled: JsonObject): CallToJudge {
  return {
    caller,
    integration: target.integration.name,
    access: target.access,
    name: target.tool?.ownName ?? target.call.name,
    arguments: target.tool ? settled : isObject(settled.arguments) ? settled.arguments : {},
  };
}

function assertNotDenied(target: UpstreamTarget, decision: Decision) {
  if (decision.effect === 'deny') {
    const problem = `${target.call.name} was not run: ${decision.reason ?? 'your roles do not allow it'}.`;
    throw new SluiceError('forbidden', problem, 'Call it within that limit, or ask an admin for access.');
  }
  if (decision.effect === 'ask' && target.kind === 'read')
    throw new SluiceError('forbidden', `${target.call.name} needs an approval, which only a tool's call can get.`);
}

/** Judges a call's arguments by the rules of its caller's roles. Throws if they deny it. */
export function decideByRules(caller: Caller, target: UpstreamTarget, settled: JsonObject): Decision {
  const decision = target.policy.decideCall(toCallToJudge(caller, target, settled));
  assertNotDenied(target, decision);
  // Behind execute_tool or in a script the client cannot see that a tool asks for this, so the gateway asks instead.
  const needsPerson = target.kind === 'tool' && !target.call.direct && requiresUserInteraction(target.tool.definition);
  return needsPerson && decision.effect === 'allow' ? { effect: 'ask', approvers: [] } : decision;
}

/** The hooks that match a call, by its key or by the key's owner. */
export function findHooks(
  snapshot: Snapshot,
  caller: Caller,
  target: UpstreamTarget,
  settled: JsonObject,
): NamedHookSettings[] {
  if (snapshot.hooks.size === 0) return [];
  const callers = [...new Set([asKeyOwner(caller), caller])];
  return [...new Set(callers.flatMap((each) => findMatchingHooks(snapshot, toCallToJudge(each, target, settled))))];
}

/** Hooks are asked together, and can only narrow a decision. A rule's approvers are never replaced by a hook's. */
async function narrowByHooks(
  { rateLimits }: Parts<'rateLimits'>,
  { context: { caller }, target, arguments: settled }: Invocation<UpstreamTarget>,
  hooks: NamedHookSettings[],
  decision: Decision,
): Promise<Decision> {
  const call = toCallToJudge(asKeyOwner(caller), target, settled);
  rateLimits.assertRefusalsWithinLimit(caller.id, `${target.call.name} needs the decision of a hook.`);
  const answers = await askHooks(hooks, call);
  const denial = answers.find((answer) => answer.decision === 'deny');
  if (denial) {
    const reason = denial.reason ? `: ${JSON.stringify(denial.reason)}` : '';
    throw new SluiceError(
      'hook_denied',
      `${target.call.name} was not run: the hook ${denial.hook.name} denied it${reason}.`,
    );
  }
  const asking = answers.filter((answer) => answer.decision === 'ask');
  if (asking.length === 0 || (decision.effect === 'ask' && decision.approvers.length > 0)) return decision;
  const narrowed = askFor(asking.flatMap(({ hook }) => hook.settings.approvers ?? []));
  assertNotDenied(target, narrowed);
  return narrowed;
}

/** Gives the target with the decision of rules and hooks on this call's arguments. Throws if the call is denied. */
export async function decide(
  parts: Parts<'configStore' | 'rateLimits'>,
  invocation: Invocation<UpstreamTarget>,
): Promise<UpstreamTarget> {
  const { context, target, arguments: settled } = invocation;
  const byRules = decideByRules(context.caller, target, settled);
  const askedHooks = findHooks(parts.configStore.snapshot, context.caller, target, settled);
  const decision = askedHooks.length > 0 ? await narrowByHooks(parts, invocation, askedHooks, byRules) : byRules;
  return { ...target, decision, askedHooks };
}
