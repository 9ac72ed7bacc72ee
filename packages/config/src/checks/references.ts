import {
  BUILT_IN,
  BUILT_IN_ROLES,
  type Hook,
  type IdentitySettings,
  type Role,
  type Rule,
  SAVED_SCRIPTS,
  type Script,
  splitName,
  type Toolset,
  type Webhook,
} from '@sluice/contracts';
import { ConfigError, type KeyPath, quote } from '../config-error.ts';
import { suggest } from '../suggest.ts';
import { checkCondition, checkEvents, checkMask, checkReceiver } from './guardrails.ts';
import { checkIdentity } from './identity.ts';
import { checkName } from './names.ts';

const EMAIL = /^[^\s@]+@[^\s@]+$/;

interface References {
  integrations: string[];
  /** Without the built-in roles. */
  roles: Record<string, Role>;
  toolsets: Record<string, Toolset>;
  scripts?: Record<string, Script>;
  hooks?: Record<string, Hook>;
  webhooks?: Record<string, Webhook>;
  identity?: IdentitySettings;
}

function checkKnown(integration: string, known: string[], owner: string, path: KeyPath) {
  if (integration.includes('*') || [BUILT_IN, SAVED_SCRIPTS, ...known].includes(integration)) return;
  const remedy = suggest(integration, known, 'Add that integration first, or remove the reference.');
  throw new ConfigError(path, `The ${owner} names an unknown integration, ${quote(integration)}.`, remedy);
}

function checkTargets(owner: string, rule: Rule, integrations: string[], path: KeyPath) {
  for (const [at, integration] of (rule.integrations ?? []).entries()) {
    checkKnown(integration, integrations, owner, [...path, 'integrations', at]);
  }
  for (const [at, tool] of (rule.tools ?? []).entries()) {
    const split = splitName(tool);
    if (!split || !(rule.integrations ?? integrations).includes(split.integration)) continue;
    const remedy = `Write "integrations": [${quote(split.integration)}], "tools": [${quote(split.tool)}].`;
    throw new ConfigError([...path, 'tools', at], `The ${owner} has a tool's full name, ${quote(tool)}.`, remedy);
  }
}

function checkApprovers(owner: string, { effect, approvers }: Rule, roleNames: string[], path: KeyPath) {
  if (!approvers) return;
  if (effect !== 'ask') {
    const problem = `The ${owner} has approvers in a rule that never asks them.`;
    throw new ConfigError([...path, 'approvers'], problem, 'Set its effect to "ask", or remove them.');
  }
  for (const [at, approver] of approvers.entries()) {
    if (EMAIL.test(approver) || roleNames.includes(approver)) continue;
    const problem = `The ${owner} has an approver, ${quote(approver)}, that is neither an e-mail address nor a role.`;
    throw new ConfigError([...path, 'approvers', at], problem, suggest(approver, roleNames, 'Correct or remove it.'));
  }
}

function checkToolset(name: string, { tools }: Toolset, integrations: string[]) {
  checkName('toolsets', name);
  if (integrations.includes(name)) {
    throw new ConfigError(
      ['toolsets', name],
      `"${name}" names both a toolset and an integration.`,
      'Rename the toolset.',
    );
  }
  for (const [at, tool] of tools.entries()) {
    const path = ['toolsets', name, 'tools', at];
    const integration = splitName(tool)?.integration;
    if (integration) checkKnown(integration, integrations, `toolset "${name}"`, path);
    else if (!tool.includes('*')) {
      const problem = `The toolset "${name}" has ${quote(tool)}, which is not a full tool name.`;
      throw new ConfigError(path, problem, 'Write INTEGRATION__TOOL, or a pattern such as INTEGRATION__*.');
    }
  }
}

function checkScript(name: string, { inputSchema }: Script, integrations: string[]) {
  checkName('scripts', name);
  if (integrations.includes(SAVED_SCRIPTS)) {
    const problem = `An integration is named "${SAVED_SCRIPTS}", so the script "${name}" could not be told from its tools.`;
    throw new ConfigError(['scripts', name], problem, 'Rename that integration.');
  }
  if ((inputSchema?.type ?? 'object') !== 'object') {
    const problem = `The inputSchema of the script "${name}" does not describe an object.`;
    throw new ConfigError(['scripts', name, 'inputSchema'], problem, 'Write "type": "object", with "properties".');
  }
}

/** Conditions and hooks judge each call that a script makes, and never the script itself. */
function checkNamesNoScripts(
  owner: string,
  { integrations = [] }: Pick<Rule, 'integrations'>,
  known: string[],
  path: KeyPath,
) {
  const named = integrations.find((name) => [BUILT_IN, SAVED_SCRIPTS].includes(name) && !known.includes(name));
  if (!named) return;
  const problem = `The ${owner} cannot judge the arguments of "${named}".`;
  throw new ConfigError([...path, 'integrations'], problem, 'Name the integrations that the scripts call instead.');
}

function checkHook(name: string, hook: Hook, integrations: string[], roleNames: string[]) {
  const [owner, path] = [`hook "${name}"`, ['hooks', name]];
  checkName('hooks', name);
  checkReceiver(`The ${owner}`, hook, path);
  checkTargets(owner, { ...hook, effect: 'ask' }, integrations, path);
  checkApprovers(owner, { ...hook, effect: 'ask' }, roleNames, path);
  checkCondition(`The ${owner}`, hook.when, path);
  checkNamesNoScripts(owner, hook, integrations, path);
  for (const list of ['integrations', 'tools', 'access'] as const) {
    if (hook[list]?.length !== 0) continue;
    const problem = `The ${owner} has an empty list of ${list}, so it would never be asked.`;
    throw new ConfigError([...path, list], problem, 'Fill the list, or leave it out to match all.');
  }
}

/**
 * Refuses references to unknown names: a typo would make a rule match nothing, even a `deny`. Patterns are not checked.
 */
export function checkReferences(references: References): void {
  const { integrations, roles, toolsets, scripts = {}, hooks = {}, webhooks = {}, identity = {} } = references;
  const roleNames = Object.keys({ ...BUILT_IN_ROLES, ...roles });
  checkIdentity(identity, roleNames);
  for (const [name, { rules, mask }] of Object.entries(roles)) {
    checkName('roles', name);
    checkMask(`the role "${name}"`, mask, ['roles', name]);
    for (const [index, rule] of rules.entries()) {
      const path = ['roles', name, 'rules', index];
      checkTargets(`role "${name}"`, rule, integrations, path);
      checkApprovers(`role "${name}"`, rule, roleNames, path);
      checkCondition(`Rule ${index + 1} of the role "${name}"`, rule.when, path);
      if (rule.when) checkNamesNoScripts(`role "${name}"`, rule, integrations, path);
    }
  }
  for (const [name, toolset] of Object.entries(toolsets)) checkToolset(name, toolset, integrations);
  for (const [name, script] of Object.entries(scripts)) checkScript(name, script, integrations);
  for (const [name, hook] of Object.entries(hooks)) checkHook(name, hook, integrations, roleNames);
  for (const [name, webhook] of Object.entries(webhooks)) {
    checkName('webhooks', name);
    checkReceiver(`The webhook "${name}"`, webhook, ['webhooks', name]);
    checkEvents(name, webhook);
  }
}
