// What a schema cannot say. These run on files and on what the admin API receives.
import { validateHeaderName, validateHeaderValue } from 'node:http';
import {
  BUILT_IN,
  BUILT_IN_ROLES,
  type IdentitySettings,
  type IntegrationSettings,
  LONGEST_NAME,
  Name,
  type Role,
  splitName,
  type Toolset,
} from '@sluice/contracts';
import { Check } from 'typebox/value';
import { authFault } from './auth-checks.ts';
import { checkIdentity } from './identity-checks.ts';
import { Mistake, quote } from './mistake.ts';
import { suggest } from './near-miss.ts';

const RESERVED_NAMES = [BUILT_IN, 'core'];
const EMAIL = /^[^\s@]+@[^\s@]+$/;

function checkName(section: string, name: string, reserved: string[]) {
  const refuse = (problem: string, remedy: string) =>
    new Mistake([section, name], `The name ${quote(name)} ${problem}.`, remedy);
  if (reserved.includes(name)) throw refuse(`is built in, and cannot be used in ${section}`, 'Choose another.');
  if (!Check(Name, name)) {
    throw refuse(
      'is not valid',
      `Use up to ${LONGEST_NAME} lower-case letters and digits, joined by single hyphens or underscores.`,
    );
  }
}

function passes(validate: () => void): boolean {
  try {
    validate();
    return true;
  } catch {
    return false;
  }
}

export function checkIntegration(name: string, settings: IntegrationSettings): void {
  const { url, command, type, headers = {}, env = {}, args = [], cwd, disabled } = settings;
  const refuse = (keys: string[], problem: string, remedy: string) =>
    new Mistake(['mcpServers', name, ...keys], `The integration "${name}" ${problem}.`, remedy);

  checkName('mcpServers', name, RESERVED_NAMES);
  if (url && command) throw refuse(['command'], 'has both "url" and "command"', 'Keep one of them.');
  if (!url && !command) {
    if (disabled) return;
    throw refuse([], 'has neither "url" nor "command"', 'Give the address of an HTTP server, or a program to run.');
  }
  if (type && (type === 'stdio') !== Boolean(command)) {
    throw refuse(['type'], `has type ${type} but a ${command ? 'command' : 'URL'}`, 'Remove "type", or correct it.');
  }
  if (url && !(URL.canParse(url) && /^https?:\/\/[^\s/]/.test(url))) {
    throw refuse(['url'], 'has a URL that is not valid', 'Write it as https://HOST/PATH.');
  }
  const fault = authFault(settings);
  if (fault) throw refuse(['auth', fault[0]], fault[1], fault[2]);
  const seen = new Set<string>();
  for (const [header, value] of Object.entries(headers)) {
    const at = ['headers', header];
    // A name that is not valid is often a whole header, secret included, so it is not quoted.
    if (!passes(() => validateHeaderName(header))) {
      throw refuse(at, 'has a header name that is not valid', 'Write each header as "Name": "value".');
    }
    if (!passes(() => validateHeaderValue(header, value))) {
      throw refuse(at, `has a line break or other unfit character in the header ${header}`, 'Remove it.');
    }
    if (seen.has(header.toLowerCase())) throw refuse(at, `has the header ${header} twice`, 'Keep one of them.');
    seen.add(header.toLowerCase());
  }
  const variable = Object.keys(env).find((key) => !/^[^=\p{Cc}\p{Zl}\p{Zp}]+$/u.test(key));
  if (variable !== undefined) {
    throw refuse(['env', variable], 'has a variable name that is not valid', 'Write each as "NAME": "value".');
  }
  if ([command, cwd, ...args, ...Object.values(env)].some((text) => text?.includes('\0'))) {
    throw refuse([], 'has a NUL character in its command, arguments or environment', 'Remove it.');
  }
}

export interface References {
  integrations: string[];
  /** Without the built-in roles. */
  roles: Record<string, Role>;
  toolsets: Record<string, Toolset>;
  identity?: IdentitySettings;
}

/** A slip in a name would make a rule match nothing, and so a `deny` deny nothing. Patterns are not checked. */
export function checkReferences({ integrations, roles, toolsets, identity = {} }: References): void {
  const roleNames = Object.keys({ ...BUILT_IN_ROLES, ...roles });
  checkIdentity(identity, roleNames);
  function checkKnown(integration: string, owner: string, place: (string | number)[]) {
    if (integration.includes('*') || integration === BUILT_IN || integrations.includes(integration)) return;
    const remedy = suggest(integration, integrations, 'Add that integration first, or remove the reference.');
    throw new Mistake(place, `The ${owner} names an unknown integration, ${quote(integration)}.`, remedy);
  }

  for (const [name, { rules }] of Object.entries(roles)) {
    checkName('roles', name, Object.keys(BUILT_IN_ROLES));
    for (const [index, rule] of rules.entries()) {
      const place = ['roles', name, 'rules', index];
      for (const [at, integration] of (rule.integrations ?? []).entries()) {
        checkKnown(integration, `role "${name}"`, [...place, 'integrations', at]);
      }
      for (const [at, tool] of (rule.tools ?? []).entries()) {
        const split = splitName(tool);
        if (!split || !(rule.integrations ?? integrations).includes(split.integration)) continue;
        const remedy = `Write "integrations": [${quote(split.integration)}], "tools": [${quote(split.tool)}].`;
        throw new Mistake(
          [...place, 'tools', at],
          `The role "${name}" has a tool's full name, ${quote(tool)}.`,
          remedy,
        );
      }
      if (rule.approvers && rule.effect !== 'ask') {
        const problem = `The role "${name}" has approvers in a rule that never asks them.`;
        throw new Mistake([...place, 'approvers'], problem, 'Set its effect to "ask", or remove them.');
      }
      for (const [at, approver] of (rule.approvers ?? []).entries()) {
        if (EMAIL.test(approver) || roleNames.includes(approver)) continue;
        const problem = `The role "${name}" has an approver, ${quote(approver)}, that is neither an e-mail address nor a role.`;
        throw new Mistake([...place, 'approvers', at], problem, suggest(approver, roleNames, 'Correct or remove it.'));
      }
    }
  }

  for (const [name, { tools }] of Object.entries(toolsets)) {
    checkName('toolsets', name, RESERVED_NAMES);
    if (integrations.includes(name)) {
      throw new Mistake(
        ['toolsets', name],
        `"${name}" names both a toolset and an integration.`,
        'Rename the toolset.',
      );
    }
    for (const [at, tool] of tools.entries()) {
      const place = ['toolsets', name, 'tools', at];
      const integration = splitName(tool)?.integration;
      if (integration) checkKnown(integration, `toolset "${name}"`, place);
      else if (!tool.includes('*')) {
        const problem = `The toolset "${name}" has ${quote(tool)}, which is not a full tool name.`;
        throw new Mistake(place, problem, 'Write INTEGRATION__TOOL, or a pattern such as INTEGRATION__*.');
      }
    }
  }
}
