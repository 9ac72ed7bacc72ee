import { type AccessClass, SluiceError, splitName } from '@sluice/contracts';
import { stringifyExact } from '@sluice/exact-json';
import type { Decision } from '../access/policy/policy.ts';
import { findBuiltInTool, listBuiltInTools, RUN_SCRIPT_TOOL } from '../features/built-in/tools.ts';
import type { NamedHookSettings } from '../features/guardrails/hooks.ts';
import type { Tool } from '../integrations/catalog/tool.ts';
import type { IntegrationView, PermittedTool, Viewer } from '../integrations/catalog/tool-access.ts';
import { noPerson, notConnected } from '../integrations/connections/refusals.ts';
import { isPersonal } from '../integrations/connections/sharing.ts';
import type { Connection } from '../integrations/upstreams/contract.ts';
import type { ReadRequest, RequestContext, ToolCall } from './call.ts';
import type { Parts } from './parts.ts';
import { unknownTool } from './unknown-tool.ts';

interface Decided {
  /** The hooks that had a part in its decision. Empty until the call's arguments have been judged. */
  askedHooks: NamedHookSettings[];
}

export interface ToolTarget extends PermittedTool, Decided {
  kind: 'tool';
  call: ToolCall;
  access: AccessClass;
}

export interface BuiltInTarget {
  kind: 'built-in';
  call: ToolCall;
  access: AccessClass;
  tool: Tool;
}

interface ReadTarget extends Omit<PermittedTool, 'tool'>, Decided {
  kind: 'read';
  call: ReadRequest;
  access: 'read';
  tool?: undefined;
}

export type UpstreamTarget = ToolTarget | ReadTarget;

/** A call, with the tool, prompt or resource that it names and that its caller is not denied. */
export type Target = UpstreamTarget | BuiltInTarget;

type LookUpParts = Parts<'toolAccess' | 'connections' | 'listings' | 'refresher' | 'snapshotSync' | 'configStore'>;

const ALLOW: Decision = { effect: 'allow' };

/** The caller's connection to an integration, or a refusal that says how to get one. */
export function requireConnection(
  { connections }: Parts<'connections'>,
  { caller }: Viewer,
  { integration, connection }: IntegrationView,
): Connection {
  if (!integration.enabled) throw new SluiceError('integration_disabled', `${integration.name} is disabled.`);
  if (connection) return connection;
  if (isPersonal(integration.settings) && caller.personId === undefined) throw noPerson(integration);
  throw notConnected(integration, connections.assessCredential(integration, caller.personId)?.problem);
}

/** Rules match a prompt by its name and a resource by its URI. Neither can be approved, so `ask` refuses them too. */
export const mayRead = (
  { toolAccess }: Parts<'toolAccess'>,
  viewer: Viewer,
  { integration }: IntegrationView,
  name: string,
) => toolAccess.policyOf(viewer).decide(integration.name, name, 'read').effect === 'allow';

function findReadTarget(parts: LookUpParts, viewer: Viewer, call: ReadRequest): ReadTarget {
  const view = parts.toolAccess.one(viewer, call.view.integration.name);
  if (!view || !mayRead(parts, viewer, view, call.name))
    throw new SluiceError('not_found', `There is no ${JSON.stringify(call.name)} that you may use.`);
  const connection = requireConnection(parts, viewer, view);
  const policy = parts.toolAccess.policyOf(viewer);
  return {
    kind: 'read',
    call,
    access: 'read',
    integration: view.integration,
    connection,
    policy,
    decision: ALLOW,
    askedHooks: [],
  };
}

/** Looks for a tool again after listing its connection for the first time, or throws the reason why it is missing. */
async function findUnlistedTool(parts: LookUpParts, viewer: Viewer, name: string): Promise<PermittedTool> {
  const { toolAccess, listings, refresher, snapshotSync } = parts;
  const currentView = () => toolAccess.one(viewer, splitName(name)?.integration ?? '');
  // The person may have connected a moment ago, on another replica.
  if (currentView()?.state === 'needs sign-in') await snapshotSync.sync();
  const view = currentView();
  const connection = view && requireConnection(parts, viewer, view);
  if (connection && !listings.get(connection.id)) await refresher.refresh(connection.id);
  else if (view) await toolAccess.lookInOwnSession(viewer, view, splitName(name)?.tool ?? '');
  const permitted = toolAccess.permitted(viewer, name);
  if (!permitted)
    throw unknownTool(
      [
        ...toolAccess.all(viewer).map(({ tools }) => tools),
        ...listBuiltInTools(parts.configStore.snapshot, viewer).map((tool) => [tool]),
      ],
      name,
    );
  return permitted;
}

export async function findUpstreamTarget(
  parts: LookUpParts,
  viewer: Viewer,
  call: ToolCall | ReadRequest,
): Promise<UpstreamTarget> {
  if ('method' in call) return findReadTarget(parts, viewer, call);
  const permitted =
    parts.toolAccess.permitted(viewer, call.name, call.direct) ?? (await findUnlistedTool(parts, viewer, call.name));
  const { integration, connection, tool, decision, policy } = permitted;
  return { kind: 'tool', call, access: tool.access, integration, connection, tool, decision, policy, askedHooks: [] };
}

/** A caller who may not write scripts can still resume a saved one. */
function findOwnTool({ configStore: { snapshot } }: Parts<'configStore'>, viewer: Viewer, call: ToolCall) {
  const tool = findBuiltInTool(snapshot, viewer, call.name);
  if (tool || call.name !== RUN_SCRIPT_TOOL.name) return tool;
  if (snapshot.settings.scripting.enabled && call.arguments.resume && !call.arguments.code) return RUN_SCRIPT_TOOL;
  throw new SluiceError('forbidden', 'Scripts are turned off for you.', 'Call the tools one at a time.');
}

export function findBuiltInTarget(
  parts: LookUpParts,
  viewer: Viewer,
  call: ToolCall | ReadRequest,
): Target | undefined {
  if ('method' in call) return undefined;
  const tool = findOwnTool(parts, viewer, call);
  return tool && { kind: 'built-in', call, access: tool.access, tool };
}

export function definitionChanged(tool: Tool): SluiceError {
  const { description, inputSchema } = tool.definition;
  const definition = stringifyExact({ name: tool.name, description, access: tool.access, inputSchema });
  return new SluiceError(
    'definition_changed',
    `${tool.name} was not run: it has changed since you saw it. It is now ${definition}.`,
  );
}

/** Refuses the call, and shows the new definition, if this client was last shown a different one. */
export async function assertDefinitionUnchanged(
  { seenDefinitions }: Parts<'seenDefinitions'>,
  { clientKey }: RequestContext,
  tool: Tool,
) {
  if (seenDefinitions.needsCheck(clientKey, tool) && (await seenDefinitions.isOutdated(clientKey, tool)))
    throw definitionChanged(tool);
}
