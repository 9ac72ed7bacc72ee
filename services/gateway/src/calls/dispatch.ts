import { type ErrorCode, SluiceError } from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import type { Masker } from '../features/guardrails/masking/masking.ts';
import { connectionFor, type UpstreamReply, type UpstreamRequest } from '../integrations/upstreams/contract.ts';
import type { Invocation } from './invocation.ts';
import type { Parts } from './parts.ts';
import type { UpstreamTarget } from './target.ts';
import { traceUpstream } from './upstream-span.ts';

const TRACE_CONTEXT_KEYS = ['traceparent', 'tracestate'];
/** A write that fails with one of these did not reach the upstream. */
const UNSENT_CODES: ErrorCode[] = ['upstream_down', 'upstream_busy'];

export interface SendHooks {
  /** Masks progress and failures. The reply is for the caller of `dispatch` to mask. */
  masker?: Masker;
  beforeSend(): Promise<void>;
  /** Runs if the request fails without having been sent, after any `beforeSend` has ended. */
  onUnsent(): Promise<void>;
}

function buildParams({ context, target, state, arguments: args }: Invocation<UpstreamTarget>): JsonObject {
  const params: JsonObject = target.tool ? { name: target.tool.ownName, arguments: args } : { ...args };
  // An approver sees the arguments alone, so nothing else that the client chose is sent with them.
  const isApproved = target.decision.effect === 'ask';
  const meta = Object.entries(context.meta ?? {}).filter(([key]) => !isApproved || TRACE_CONTEXT_KEYS.includes(key));
  if (meta.length > 0) params._meta = Object.fromEntries(meta);
  const answersUpstream = state ? state.for === 'upstream' : !isApproved;
  if (context.inputResponses && answersUpstream) params.inputResponses = context.inputResponses;
  if (state?.for === 'upstream' && state.requestState !== undefined) params.requestState = state.requestState;
  return params;
}

/** Sends an admitted call to its upstream. */
export async function dispatch(
  { upstreams }: Parts<'upstreams'>,
  invocation: Invocation<UpstreamTarget>,
  hooks: SendHooks,
): Promise<UpstreamReply> {
  const { context, target } = invocation;
  const { onProgress } = context;
  let preparation: Promise<void> | undefined;
  let isPrepared = false;
  const request: UpstreamRequest = {
    callerId: context.caller.id,
    client: context.client,
    method: target.kind === 'tool' ? 'tools/call' : target.call.method,
    params: buildParams(invocation),
    repeatable: target.access === 'read',
    definition: target.tool?.upstreamDefinition,
    elicitation: context.elicitation,
    signal: context.signal,
    onProgress: onProgress && ((progress) => onProgress(hooks.masker?.object(progress) ?? progress)),
    onSessionReplaced() {
      invocation.sessionNote = `This call ran in a new session with ${target.integration.name}. Your earlier one has ended, and any state that it held is gone.`;
    },
    onlyChecks: target.access === 'read' && target.decision.effect === 'allow',
    async beforeSend() {
      isPrepared = false;
      preparation = hooks.beforeSend();
      await preparation;
      isPrepared = true;
    },
  };
  const send = () => upstreams.request(connectionFor(target.connection, context.caller), request);
  try {
    return await (context.span ? traceUpstream(context.span, target.connection, request, send) : send());
  } catch (error) {
    if (!isPrepared || (error instanceof SluiceError && UNSENT_CODES.includes(error.code))) {
      // A cancellation or a timeout rejects the request while `beforeSend` may still be running.
      await Promise.allSettled([preparation]);
      await hooks.onUnsent();
    }
    throw hooks.masker?.failure(error) ?? error;
  }
}
