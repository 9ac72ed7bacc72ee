import { type SampleCall, SluiceError, splitName } from '@sluice/contracts';
import type { CallToJudge } from '../../../access/policy/call-matcher.ts';
import { settleToolArguments } from '../../../calls/invocation.ts';
import type { Gateway } from '../../gateway.ts';
import { collectTools } from '../integrations/state.ts';

/** A call as rules and hooks would see it, with its defaults and fixed values, from a caller that does not exist. */
export function buildSampleCall(gateway: Gateway, sample: SampleCall): CallToJudge {
  const { tool: name, arguments: args = {}, roles = [], email, groups = [] } = sample;
  const split = splitName(name);
  const integration = split && gateway.configStore.snapshot.integrations.get(split.integration);
  const tool = integration && collectTools(gateway, integration).get(split.tool);
  if (!tool)
    throw new SluiceError(
      'not_found',
      `There is no tool ${JSON.stringify(name)}.`,
      'Give its full name, as INTEGRATION__TOOL.',
    );
  return {
    caller: { id: 'test', name: 'test', roles, person: { id: 'test', name: 'test', email, groups, roles } },
    integration: tool.integration,
    name: tool.ownName,
    access: tool.access,
    arguments: settleToolArguments(tool, args, Date.now()).arguments,
  };
}
