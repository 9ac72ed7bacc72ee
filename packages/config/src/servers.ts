// Finds the servers in a file of any client, and gives each the name of an integration.
import { createHash } from 'node:crypto';
import { win32 } from 'node:path';
import { MAX_NAME_LENGTH } from '@sluice/contracts';
import { isCommentKey } from './coerce.ts';
import { ConfigError, quote } from './config-error.ts';
import {
  type Entry,
  entriesOf,
  itemsOf,
  type Mapping,
  mapping,
  member,
  scalar,
  type Tree,
  textOf,
} from './syntax/tree.ts';

const DIGEST_LENGTH = 6;
const TARGETS = ['command', 'url', 'openapi', 'serverUrl', 'httpUrl'];

/** Where clients keep their servers. The last three are forms of VS Code's settings, workspace and dev container. */
const SERVER_BLOCKS = [
  ['mcpServers'],
  ['servers'],
  ['context_servers'],
  ['mcp.servers'],
  ['mcp', 'servers'],
  ['settings', 'mcp', 'servers'],
  ['customizations', 'vscode', 'mcp', 'servers'],
];

export interface Server {
  /** The server's name as written in the file. */
  label: string;
  tree: Tree;
  /** The folder of the Claude Code project that it belongs to. */
  project?: string;
}

/** The name of the integration that a client calls `label`: "My Server" is my-server. */
export function integrationName(label: string): string {
  const plain = label.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const name = plain.replace(/[^a-z0-9]+/g, (gap) => (gap === '_' ? gap : '-')).replace(/^[-_]|[-_]$/g, '');
  if (name && name.length <= MAX_NAME_LENGTH && !/[^\P{L}a-z]/u.test(plain)) return name;
  // The name was truncated or lost letters, so a digest is added to keep it unique.
  const stem = name.slice(0, MAX_NAME_LENGTH - DIGEST_LENGTH - 1).replace(/[-_]$/, '') || 'server';
  return `${stem}-${createHash('sha256').update(plain).digest('hex').slice(0, DIGEST_LENGTH)}`;
}

const hasTarget = (tree: Tree) => TARGETS.some((key) => member(tree, key));
const serializeWithoutLines = (tree: Tree) =>
  JSON.stringify(tree, (key, value) => (key === 'line' ? undefined : value));

function readServers(block: Tree): Server[] {
  if (itemsOf(block).length > 0 || textOf(block)) {
    throw new ConfigError(block.line, 'The servers are not listed by name.', 'Write {"NAME": {"url": "…"}} for each.');
  }
  return entriesOf(block)
    .filter(([label, tree]) => !isCommentKey(label) || hasTarget(tree))
    .map(([label, tree]) => ({ label, tree }));
}

function findBlocks(tree: Tree, [key, ...rest]: string[]): Tree[] {
  if (key === undefined) return [tree];
  return entriesOf(tree).flatMap(([name, value]) => (name === key ? findBlocks(value, rest) : []));
}

/**
 * Adds the per-project servers of ~/.claude.json. If a different server has the same name, the project's folder name is
 * appended.
 */
function addProjects(root: Mapping, servers: Server[]) {
  const taken = new Map(servers.map(({ label, tree }) => [integrationName(label), serializeWithoutLines(tree)]));
  for (const [project, settings] of entriesOf(member(root, 'projects'))) {
    const off = itemsOf(member(settings, 'disabledMcpServers')).map(textOf);
    for (const { label, tree } of findBlocks(settings, ['mcpServers']).flatMap(readServers)) {
      const existing = taken.get(integrationName(label));
      if (existing === serializeWithoutLines(tree)) continue;
      if (!existing) taken.set(integrationName(label), serializeWithoutLines(tree));
      const disabled: Entry = ['disabled', scalar(tree.line, true)];
      servers.push({
        label: existing ? `${label} ${win32.basename(project)}` : label,
        tree: off.includes(label) ? mapping(tree.line, [...entriesOf(tree), disabled]) : tree,
        project,
      });
    }
  }
}

/** Those of the top-level members that hold neither servers nor their `inputs`. */
export function findIgnoredKeys(others: Entry[], servers: Map<string, Server>): string[] {
  const trees = [...servers.values()].map(({ tree }) => tree);
  const holdsServers = (key: string, value: Tree) =>
    SERVER_BLOCKS.some(([first, ...rest]) => first === key && findBlocks(value, rest).length > 0);
  return others.flatMap(([key, value]) =>
    key === 'inputs' || key === 'projects' || trees.includes(value) || holdsServers(key, value) ? [] : key,
  );
}

/** `others` are the top-level members that are not sections of Sluice's own. */
export function findServers(root: Mapping, others: Entry[]): Map<string, Server> {
  const blocks = SERVER_BLOCKS.flatMap((path) => findBlocks(root, path));
  // A plug-in's .mcp.json, and many snippets in READMEs, have their servers at the top level.
  const atTopLevel = blocks.length === 0 && others.every(([, tree]) => hasTarget(tree));
  const servers = (atTopLevel ? [mapping(1, others)] : blocks).flatMap(readServers);
  addProjects(root, servers);
  const misplaced =
    servers.length === 0 &&
    [mapping(root.line, others), ...others.map(([, tree]) => tree)].find(
      (tree) => hasTarget(tree) || entriesOf(tree).some(([, inner]) => hasTarget(inner)),
    );
  if (misplaced) {
    throw new ConfigError(misplaced.line, 'A server is outside "mcpServers".', 'Write {"mcpServers": {"NAME": {…}}}.');
  }

  const named = new Map<string, Server>();
  for (const server of servers) {
    const name = integrationName(server.label);
    const first = named.get(name);
    if (first) {
      const problem = `${quote(server.label)} and ${quote(first.label)} on line ${first.tree.line} are both the integration "${name}".`;
      throw new ConfigError(server.tree.line, problem, 'Rename one of them.');
    }
    named.set(name, server);
  }
  return named;
}
