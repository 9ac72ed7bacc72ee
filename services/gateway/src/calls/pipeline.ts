// Every call passes through `run`: tools, built-in tools, prompts, resources and the calls of a script. A refusal is thrown as a `SluiceError`.

import { fullName } from '@sluice/contracts';
import type { Tool } from '../integrations/catalog/tool.ts';
import type { AuditEntry } from '../platform/audit/record.ts';
import { findApproval, requestApproval, type UnspentApproval } from './approval.ts';
import { runBuiltInTool } from './built-in-tools.ts';
import type { Outcome, ReadRequest, RequestContext, ToolCall } from './call.ts';
import { decide } from './decision.ts';
import { dispatch } from './dispatch.ts';
import { type Invocation, prepareInvocation, settleArguments } from './invocation.ts';
import { assertNoPlaceholder, findMasker } from './masking.ts';
import type { CallTool, PipelineParts } from './parts.ts';
import { presentReply } from './presentation.ts';
import { takeAllowance } from './rate-allowance.ts';
import { assertStillAllowed } from './recheck.ts';
import { recordArguments, recordTarget, withAuditRecord } from './recording.ts';
import { assertDefinitionUnchanged, findBuiltInTarget, findUpstreamTarget, type UpstreamTarget } from './target.ts';

export const callTool: CallTool = (parts, context, call) =>
  withAuditRecord(parts, context, 'tools/call', call.name, async (entry) => {
    const outcome = await run(parts, context, call, entry);
    if (outcome.kind === 'result' && entry.outcome !== 'tool_error')
      parts.searchFeedback.succeeded(context, call.name, call.arguments);
    return outcome;
  });

/** Passes on a request about a prompt or a resource. */
export const relay = (parts: PipelineParts, context: RequestContext, request: ReadRequest) =>
  withAuditRecord(parts, context, request.method, fullName(request.view.integration.name, request.name), (entry) =>
    run(parts, context, request, entry),
  );

async function run(
  parts: PipelineParts,
  context: RequestContext,
  call: ToolCall | ReadRequest,
  entry: AuditEntry,
): Promise<Outcome> {
  const target = findBuiltInTarget(parts, context, call) ?? (await findUpstreamTarget(parts, context, call));
  recordTarget(entry, target);
  parts.snapshotSync.assertCurrent(target.access !== 'read');
  if (target.tool) await assertDefinitionUnchanged(parts, context, target.tool);

  const invocation = prepareInvocation(parts, context, target, entry);
  recordArguments(parts, invocation);
  if (target.kind === 'tool' || target.kind === 'read') assertNoPlaceholder({ ...invocation, target });
  if (target.tool) await validateArguments(parts, invocation, target.tool);
  if (target.kind === 'built-in') return runBuiltInTool(parts, { ...invocation, target }, callTool);

  const decided = await decide(parts, { ...invocation, target });
  if (decided.kind === 'read' || decided.decision.effect !== 'ask')
    return await send(parts, { ...invocation, target: decided });

  const approval = await findApproval(parts, { ...invocation, target: decided });
  if (!approval) return requestApproval(parts, { ...invocation, target: decided });
  // Defaults such as `{{now}}` are sent with the values that the approver saw.
  const approved = { ...invocation, target: decided, ...settleArguments(target, approval.at) };
  recordArguments(parts, approved);
  return send(parts, approved, approval);
}

const validateArguments = ({ validator }: PipelineParts, { context, arguments: args }: Invocation, tool: Tool) =>
  validator.validate({
    callerId: context.caller.id,
    name: tool.name,
    definition: tool.upstreamDefinition,
    shownSchema: tool.definition.inputSchema,
    args,
  });

async function send(parts: PipelineParts, invocation: Invocation<UpstreamTarget>, approval?: UnspentApproval) {
  const masker = findMasker(parts, invocation.context, invocation.target.integration);
  const refundAllowance = await takeAllowance(parts, invocation);
  const reply = await dispatch(parts, invocation, {
    masker,
    // A call can wait a long time for a concurrency slot, so these steps run once it has one.
    async beforeSend() {
      await assertStillAllowed(parts, invocation);
      await approval?.spend();
      if (invocation.target.access === 'read') return;
      await parts.audit.commit(invocation.entry);
      await invocation.context.script?.beforeWrite();
    },
    async onUnsent() {
      refundAllowance();
      await approval?.restore();
      await invocation.context.script?.onUnsent();
    },
  });
  return await presentReply(parts, invocation, masker ? await masker.reply(reply) : reply);
}
