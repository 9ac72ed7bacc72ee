// opencode.json. Version 1 has its servers directly under `mcp`, and version 2 under `mcp.servers`.
import { type Entry, entriesOf, type Mapping, mapping, member, scalar, type Tree, textOf } from '../syntax/tree.ts';
import { type ClientFormat, editServer, mappingIfAny, mapTexts } from './format.ts';

const PLACEHOLDER = /(?<!\$)\{(env|file):([^{}]+)\}/g;

const isServer = (tree: Tree | undefined) => ['local', 'remote'].includes(textOf(member(tree, 'type')) ?? '');

function findServers(root: Mapping): Entry[] {
  const mcp = member(root, 'mcp');
  const nested = member(mcp, 'servers');
  const direct = entriesOf(mcp).filter(([key, tree]) => isServer(tree) || !['servers', 'timeout'].includes(key));
  return [...direct, ...(isServer(nested) ? [] : entriesOf(nested))];
}

/** A number, or in version 2 one for each phase. The one for starting is not needed. */
const readTimeout = (timeout: Tree | undefined) =>
  timeout?.kind === 'mapping' ? (member(timeout, 'execution') ?? member(timeout, 'request')) : timeout;

/** opencode switches a server's tools on and off at the top level, by patterns over names of the form SERVER_TOOL. */
function readToolSwitches(root: Mapping, label: string): Entry[] {
  const prefix = label.replace(/[^\w-]/g, '_');
  const switches = [...entriesOf(member(root, 'tools')), ...entriesOf(member(root, 'permission'))].flatMap(
    ([pattern, value]) => {
      const tool =
        pattern === `${prefix}*` ? '*' : pattern.startsWith(`${prefix}_`) && pattern.slice(prefix.length + 1);
      return tool ? [{ tool, line: value.line, off: ['false', 'deny'].includes(textOf(value) ?? '') }] : [];
    },
  );
  if (!switches.some(({ off }) => off)) return [];
  return switches.map(({ tool, line, off }) => [tool, mapping(line, [['disabled', scalar(line, off)]])]);
}

export const opencode: ClientFormat = {
  matches: (root) =>
    textOf(member(root, '$schema'))?.includes('opencode.ai') ||
    findServers(root).some(([, server]) => isServer(server)),
  keys: ['mcp', 'tools', 'permission'],
  readServers: (root, _env, skip) =>
    findServers(root).flatMap(([label, given]): Entry[] => {
      if (entriesOf(given).length === 1 && member(given, 'enabled')) {
        skip(`${label}, which is only switched on or off here`);
        return [];
      }
      const server = mapTexts(given, (text) => text.replace(PLACEHOLDER, (whole) => `$${whole}`));
      const defaultTimeout =
        member(member(root, 'mcp'), 'timeout') ?? member(member(root, 'experimental'), 'mcp_timeout');
      const converted = editServer(server, ['timeout', 'codemode', 'protocol'], {
        timeoutMs: readTimeout(member(server, 'timeout')) ?? readTimeout(defaultTimeout),
        tools: mappingIfAny(server.line, readToolSwitches(root, label)),
      });
      return [[label, converted]];
    }),
};
