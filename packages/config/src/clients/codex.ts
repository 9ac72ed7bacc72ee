// Codex keeps its servers in config.toml, and names the variables that hold secrets instead of having placeholders.
import { type Entry, entriesOf, itemsOf, member, scalar, type Tree, textOf } from '../syntax/tree.ts';
import type { Environment } from '../variables.ts';
import { type ClientFormat, editServer, mappingIfAny } from './format.ts';

/** Sluice has one timeout for starting and for calls. A longer start than its default allows raises it. */
const DEFAULT_TIMEOUT_MS = 55_000;

const CONVERTED = [
  ...['http_headers', 'env_http_headers', 'bearer_token', 'bearer_token_env_var', 'env_vars'],
  ...['startup_timeout_sec', 'startup_timeout_ms', 'tool_timeout_sec', 'enabled_tools', 'disabled_tools'],
  ...['scopes', 'oauth_resource'],
];
/** These say how Codex presents and approves tools. */
const CLIENT_ONLY = [
  ...['required', 'startup_readiness', 'supports_parallel_tool_calls', 'tool_input_schema_max_bytes'],
  ...['omit_tools_from', 'default_tools_approval_mode', 'tools'],
];
/** Keys that can be left out while they have this value, their default. */
const DEFAULTS = { auth: 'oauth', environment_id: 'local', experimental_environment: 'local' };

/** A placeholder for a variable that Codex passes on only if it is set. */
function ifSet(key: string, variable: Tree | undefined, env: Environment | undefined): Entry[] {
  const name = textOf(variable);
  return variable && name && (!env || env[name]) ? [[key, scalar(variable.line, `\${env:${name}}`)]] : [];
}

function readHeaders(server: Tree, env: Environment | undefined): Entry[] {
  const [variable, token] = [member(server, 'bearer_token_env_var'), member(server, 'bearer_token')];
  const bearer = variable
    ? scalar(variable.line, `Bearer \${env:${textOf(variable)}}`)
    : token && scalar(token.line, `Bearer ${textOf(token)}`);
  const headers: Entry[] = [
    ...entriesOf(member(server, 'http_headers')),
    ...entriesOf(member(server, 'env_http_headers')).flatMap(([header, name]) => ifSet(header, name, env)),
  ];
  return bearer
    ? [...headers.filter(([name]) => name.toLowerCase() !== 'authorization'), ['Authorization', bearer]]
    : headers;
}

function readEnv(server: Tree, env: Environment | undefined): Entry[] {
  const names = itemsOf(member(server, 'env_vars')).map((item) => member(item, 'name') ?? item);
  return [...names.flatMap((name) => ifSet(textOf(name) ?? '', name, env)), ...entriesOf(member(server, 'env'))];
}

function readTimeout(server: Tree): Tree | undefined {
  const milliseconds = (key: string, unitMs: number) => Math.ceil(Number(textOf(member(server, key)) ?? 0) * unitMs);
  const startup = milliseconds('startup_timeout_sec', 1000) || milliseconds('startup_timeout_ms', 1);
  const timeoutMs = Math.max(milliseconds('tool_timeout_sec', 1000), startup > DEFAULT_TIMEOUT_MS ? startup : 0);
  return timeoutMs === 0 ? undefined : scalar(server.line, timeoutMs);
}

function readOAuth(server: Tree): Tree | undefined {
  const named = Object.entries({ scopes: member(server, 'scopes'), resource: member(server, 'oauth_resource') });
  const entries = named.flatMap(([key, value]): Entry[] => (value ? [[key, value]] : []));
  return mappingIfAny(server.line, [...entriesOf(member(server, 'oauth')), ...entries]);
}

function convertServer(server: Tree, env: Environment | undefined): Tree {
  const defaults = Object.entries(DEFAULTS).flatMap(([key, value]) =>
    textOf(member(server, key)) === value ? key : [],
  );
  return editServer(server, [...CONVERTED, ...CLIENT_ONLY, ...defaults], {
    headers: mappingIfAny(server.line, readHeaders(server, env)),
    env: mappingIfAny(server.line, readEnv(server, env)),
    timeoutMs: readTimeout(server),
    includeTools: member(server, 'enabled_tools'),
    excludeTools: member(server, 'disabled_tools'),
    oauth: readOAuth(server),
  });
}

export const codex: ClientFormat = {
  matches: (root, { folderName }) => entriesOf(member(root, 'mcp_servers')).length > 0 || folderName === '.codex',
  keys: ['mcp_servers', 'mcpServers'],
  readServers: (root, env) =>
    entriesOf(member(root, 'mcp_servers') ?? member(root, 'mcpServers')).map(([label, server]) => [
      label,
      convertServer(server, env),
    ]),
};
