import { basename, dirname, resolve } from 'node:path';
import { Configuration, fullName, SluiceError, splitName } from '@sluice/contracts';
import { conformTo, isNote } from './conform.ts';
import { readIntegration } from './integration.ts';
import { checkIntegration } from './integration-checks.ts';
import { Mistake, quote } from './mistake.ts';
import { nearMiss } from './near-miss.ts';
import { findServers, type Server } from './servers.ts';
import { readTree } from './syntax.ts';
import {
  type Entry,
  entriesOf,
  isNull,
  itemsOf,
  lineAt,
  type Mapping,
  mapping,
  member,
  type Tree,
  textOf,
} from './tree.ts';
import type { Environment, Scope } from './variables.ts';

export interface Origin {
  /** What messages call the text. */
  fileName: string;
  /** Without it nothing expands and no file is read. */
  env?: Environment;
  /** The folder that holds the file; the working directory by default. */
  folder?: string;
  /** Which integrations to read; all by default. Mistakes in the others do not count. */
  wanted?: (name: string) => boolean;
}

export interface Parsed {
  configuration: Configuration;
  /** Adds file and line to a mistake that a later check found. Other errors pass unchanged. */
  locate(error: unknown): unknown;
}

const SECTIONS = Object.keys(Configuration.properties).filter((key) => key !== 'mcpServers');
const EDITOR_FOLDERS = ['.vscode', '.cursor', '.roo', '.devcontainer'];

/** Keys of other programs are passed over, but not a slip for one of ours. */
function checkNearMisses(others: Entry[]) {
  for (const [key, { line }] of others) {
    const meant = key === 'integrations' ? 'mcpServers' : nearMiss(key, ['mcpServers', 'servers', ...SECTIONS]);
    if (meant && meant !== key && key !== 'mcp.servers') {
      throw new Mistake(line, `There is no section ${quote(key)}.`, `Did you mean "${meant}"?`);
    }
  }
}

function scopeOf(root: Mapping, { env, folder = '.' }: Origin): Scope {
  const inputs = [root, member(root, 'mcp')].flatMap((block) => itemsOf(member(block, 'inputs')));
  return {
    env,
    workspace: EDITOR_FOLDERS.includes(basename(resolve(folder))) ? dirname(resolve(folder)) : resolve(folder),
    inputs: new Map(inputs.map((input) => [textOf(member(input, 'id')) ?? '', textOf(member(input, 'default'))])),
  };
}

/** Rules and toolsets may call an integration what the file calls it. */
function followRenames({ roles = {}, toolsets = {} }: Configuration, servers: Map<string, Server>) {
  const names = new Map([...servers].map(([name, { label }]) => [label, name]));
  for (const rule of Object.values(roles).flatMap(({ rules }) => rules)) {
    if (rule.integrations) rule.integrations = rule.integrations.map((label) => names.get(label) ?? label);
  }
  for (const toolset of Object.values(toolsets)) {
    toolset.tools = toolset.tools.map((name) => {
      const { integration = '', tool = '' } = splitName(name) ?? {};
      const renamed = names.get(integration);
      return renamed ? fullName(renamed, tool) : name;
    });
  }
}

function rootOf(tree: Tree): Mapping {
  if (tree.kind === 'mapping' || isNull(tree)) return mapping(1, entriesOf(tree));
  throw new Mistake(tree.line, 'This is not a configuration.', 'Write JSON or YAML with an "mcpServers" section.');
}

export function parse(text: string, origin: Origin): Parsed {
  // The file's parts under the keys that a `Configuration` has for them.
  let outline = mapping(1, []);
  function locate(error: unknown) {
    if (!(error instanceof Mistake)) return error;
    const { place, problem, remedy } = error;
    if (typeof place !== 'number' && !member(member(outline, String(place[0])), String(place[1]))) return error;
    const line = typeof place === 'number' ? place : lineAt(outline, place);
    return new SluiceError('config_invalid', `${origin.fileName}:${line}: ${problem}`, remedy);
  }

  try {
    const root = rootOf(readTree(text, origin.fileName));
    const sections = root.entries.filter(([key]) => SECTIONS.includes(key));
    const others = root.entries.filter(([key]) => !SECTIONS.includes(key) && !isNote(key));
    checkNearMisses(others);
    const servers = new Map([...findServers(root, others)].filter(([name]) => origin.wanted?.(name) ?? true));
    const serverEntries = [...servers].map(([name, { tree }]): Entry => [name, tree]);
    outline = mapping(1, [...sections, ['mcpServers', mapping(1, serverEntries)]]);

    const scope = scopeOf(root, origin);
    // An editor keeps a project's file in a folder of its own, and Claude Code under this name.
    const ofProject = scope.workspace !== resolve(origin.folder ?? '.') || basename(origin.fileName) === '.mcp.json';
    const integrations = [...servers].map(([name, server]) => {
      const settings = readIntegration(name, { ...(ofProject && { project: scope.workspace }), ...server }, scope);
      checkIntegration(name, settings);
      return [name, settings] as const;
    });
    const configuration = {
      mcpServers: Object.fromEntries(integrations),
      ...conformTo(Configuration, mapping(1, sections), '', scope),
    };
    followRenames(configuration, servers);
    return { configuration, locate };
  } catch (error) {
    throw locate(
      error instanceof RangeError ? new Mistake(1, 'Values are nested too deeply.', 'Flatten them.') : error,
    );
  }
}

export const parseConfiguration = (text: string, origin: Origin): Configuration => parse(text, origin).configuration;
