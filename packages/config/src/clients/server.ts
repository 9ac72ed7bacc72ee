// Converts one server from the format of a desktop client or editor to the keys of `IntegrationSettings`.

import { ConfigError, quote, UnresolvedValueError } from '../config-error.ts';
import {
  type Entry,
  entriesOf,
  itemsOf,
  list,
  type Mapping,
  mapping,
  member,
  parseBoolean,
  scalar,
  type Tree,
  textOf,
  uniqueMembers,
} from '../syntax/tree.ts';
import { expand, type Scope } from '../variables.ts';
import { normalizeEnvironment } from './environment.ts';
import { type Members, take } from './format.ts';
import { normalizeOAuth } from './oauth.ts';

const SYNONYMS = new Map([
  ['serverUrl', 'url'],
  ['httpUrl', 'url'],
  ['baseUrl', 'url'],
  ['transport', 'type'],
  ['transportType', 'type'],
  ['environment', 'env'],
  ['workingDirectory', 'cwd'],
]);
const TRANSPORTS = new Map([
  ['streamablehttp', 'http'],
  ['streamable', 'http'],
  ['httpstream', 'http'],
  ['local', 'stdio'],
]);

// These keys matter only to the client. Sluice's roles replace its lists of pre-approved tools.
const APPROVAL_KEYS = ['autoApprove', 'alwaysAllow', 'trust'];
const RUNNING_KEYS = ['alwaysLoad', 'autoStart', 'watchPaths', 'remoteConfigured', 'dev', 'sandbox'];
const LABEL_KEYS = [
  'name',
  'title',
  'displayName',
  'id',
  'icon',
  'version',
  'gallery',
  'source',
  'registry',
  'metadata',
  'note',
];
const CLIENT_ONLY = [...APPROVAL_KEYS, ...RUNNING_KEYS, ...LABEL_KEYS];

const USE_HEADERS = 'Put the headers in "headers", with ${VARIABLE} or ${file:PATH} for secrets.';

// Dropping these would change what the server may do, or how it signs in.
const UNSUPPORTED = new Map([
  ['sandboxEnabled', 'Run the server in a container, or remove the key to run it without a sandbox.'],
  ['headersHelper', USE_HEADERS],
  ['http_headers_helper', USE_HEADERS],
  ['authProviderType', 'Give a token in "headers", or set "auth": {"type": "oauth"}.'],
  ['tcp', 'Give the "url" at which the server speaks HTTP.'],
]);

// Cline and Roo count `timeout` in seconds, up to an hour; Claude Code and Gemini count it in milliseconds.
const MAX_TIMEOUT_IN_SECONDS = 3600;

/** The keys of other clients that Sluice converts or ignores. */
export const CLIENT_KEYS = [
  ...SYNONYMS.keys(),
  ...CLIENT_ONLY,
  ...['enabled', 'oauth', 'timeout', 'envFile', 'disabledTools', 'excludeTools', 'includeTools'],
];

export function isDisabled(server: Tree, scope: Scope): boolean {
  const flag = (key: string) => parseBoolean(expand(textOf(member(server, key)) ?? '', server.line, scope));
  return flag('disabled') === true || flag('enabled') === false;
}

function renameSynonyms(members: Members) {
  for (const [synonym, key] of SYNONYMS) {
    const value = take(members, synonym);
    const ours = members.get(key);
    if (!value) continue;
    if (ours && key !== 'type' && (textOf(ours) ?? ours) !== textOf(value)) {
      throw new ConfigError(value.line, `"${synonym}" and "${key}" mean the same, but differ.`, 'Keep one of them.');
    }
    members.set(key, ours ?? value);
  }
}

function normalizeTransport(members: Members) {
  const type = members.get('type');
  const word = textOf(type)
    ?.toLowerCase()
    .replace(/[\s_-]/g, '');
  if (word === 'remote') members.delete('type');
  const transport = TRANSPORTS.get(word ?? '');
  if (type && transport) members.set('type', scalar(type.line, transport));
}

function normalizeEnabledAndTimeout(members: Members, scope: Scope) {
  const enabled = take(members, 'enabled');
  const timeout = take(members, 'timeout');
  if (enabled) {
    const on = parseBoolean(expand(textOf(enabled) ?? '', enabled.line, scope));
    if (on === undefined) throw new ConfigError(enabled.line, '"enabled" has the wrong form.', 'Write true or false.');
    if (!on) members.set('disabled', scalar(enabled.line, true));
  }
  if (timeout && !members.has('timeoutMs')) {
    const amount = Number(expand(textOf(timeout) ?? '', timeout.line, scope));
    if (!(amount >= 0))
      throw new ConfigError(timeout.line, '"timeout" is not a number.', 'Write timeoutMs: 60000, say.');
    const ms = Math.ceil(amount <= MAX_TIMEOUT_IN_SECONDS ? amount * 1000 : amount);
    if (ms > 0) members.set('timeoutMs', scalar(timeout.line, ms));
  }
}

/**
 * Splits a whole command line, which Cursor allows. A first word with a slash is not split off, since it may start a
 * path with spaces.
 */
function splitCommandLine(members: Members) {
  const command = members.get('command');
  const args = members.get('args');
  if (!command || args?.kind === 'mapping' || textOf(args)) return;
  const line = textOf(command)?.trim() ?? '';
  const words = /^([^\s/\\]+|"[^"]+")\s|^\S+\s+-/.test(line)
    ? line.match(/(?:"[^"]*"|'[^']*'|\$\{[^{}]*\}|\S)+/g)?.map((word) => word.replace(/(["'])(.*?)\1/g, '$2'))
    : undefined;
  const [program, ...rest] = words?.map((word) => scalar(command.line, word)) ?? itemsOf(command);
  if (!program) return;
  members.set('command', program).set('args', list(command.line, [...rest, ...itemsOf(args)]));
}

/** Converts lists of included and excluded tools to per-tool `disabled` settings. */
function normalizeToolLists(members: Members, line: number) {
  const allowed = take(members, members.get('tools')?.kind === 'list' ? 'tools' : 'includeTools');
  const denied = [take(members, 'disabledTools'), take(members, 'excludeTools')].flatMap(itemsOf);
  const disabled = new Map<string | undefined, boolean>([
    ...(allowed ? [['*', true] as const] : []),
    ...itemsOf(allowed).map((tool) => [textOf(tool), false] as const),
    ...denied.map((tool) => [textOf(tool), true] as const),
  ]);
  if (disabled.get('*') === false) disabled.delete('*');
  if (disabled.size === 0) return;
  const tools = new Map(entriesOf(members.get('tools')));
  for (const [tool = '', off] of disabled) {
    tools.set(tool, mapping(line, [...entriesOf(tools.get(tool)), ['disabled', scalar(line, off)]]));
  }
  members.set('tools', mapping(line, [...tools]));
}

export function normalizeServer(server: Mapping, scope: Scope): Mapping {
  // Some clients keep the fields of the connection one level down, in `transport`.
  const flatten = (entry: Entry) =>
    entry[0] === 'transport' && entry[1].kind === 'mapping' ? entry[1].entries : [entry];
  const members = uniqueMembers(mapping(server.line, server.entries.flatMap(flatten)));
  for (const key of CLIENT_ONLY) members.delete(key);
  for (const [key, remedy] of UNSUPPORTED) {
    const value = take(members, key);
    if (value && textOf(value) !== 'false')
      throw new UnresolvedValueError(value.line, `Sluice has no ${quote(key)}.`, remedy);
  }
  // Forms in clients save the fields of the other transport as empty text.
  for (const key of ['url', 'command', 'cwd']) if (textOf(members.get(key)) === '') members.delete(key);
  renameSynonyms(members);
  normalizeTransport(members);
  normalizeOAuth(members);
  normalizeEnabledAndTimeout(members, scope);
  splitCommandLine(members);
  normalizeEnvironment(members, scope);
  normalizeToolLists(members, server.line);
  return mapping(server.line, [...members]);
}
