import { basename, dirname, resolve } from 'node:path';
import { Configuration, fullName, SluiceError, splitName } from '@sluice/contracts';
import { checkIntegration } from './checks/integration.ts';
import type { Origin } from './clients/format.ts';
import { translateClientFile } from './clients/translate.ts';
import { coerceToSchema, isCommentKey } from './coerce.ts';
import { ConfigError, quote } from './config-error.ts';
import { readIntegration } from './integration.ts';
import { findIgnoredKeys, findServers, type Server } from './servers.ts';
import { findClosest } from './suggest.ts';
import { readTree } from './syntax/read-tree.ts';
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
} from './syntax/tree.ts';
import type { Environment, Scope } from './variables.ts';

export interface ParseOptions {
  /** The name of the text in error messages. */
  fileName: string;
  /** Without it, placeholders are not expanded and no other file is read. */
  env?: Environment;
  /** The folder that holds the file; the working directory by default. */
  folder?: string;
  /** Which integrations to read; all by default. Mistakes in the others do not count. */
  wanted?: (name: string) => boolean;
  /** If given, an integration with a mistake is reported here and left out, and the others are still read. */
  onInvalid?: (name: string, error: SluiceError) => void;
}

export interface Parsed {
  configuration: Configuration;
  /** The top-level keys that mean nothing to Sluice. */
  ignored: string[];
  /** The servers that only their client can run, each with the reason. */
  skipped: string[];
  /** Adds file and line to a mistake that a later check found. Other errors pass unchanged. */
  locate(error: unknown): unknown;
}

const SECTIONS = Object.keys(Configuration.properties).filter((key) => key !== 'mcpServers');
const EDITOR_FOLDERS = ['.vscode', '.cursor', '.roo', '.devcontainer', '.gemini', '.codex', '.zed'];

/** The settings of Claude Code and Gemini CLI have `hooks` too: lists, under names such as PreToolUse. */
const isEditorHooks = ([key, tree]: Entry) =>
  key === 'hooks' && entriesOf(tree).some(([name, { kind }]) => /^[A-Z]/.test(name) && kind === 'list');

/** Unknown top-level keys may belong to other programs and are ignored, unless they look like a typo of a section. */
function checkSectionTypos(others: Entry[]) {
  for (const [key, { line }] of others) {
    const meant = key === 'integrations' ? 'mcpServers' : findClosest(key, ['mcpServers', 'servers', ...SECTIONS]);
    if (meant && meant !== key && key !== 'mcp.servers') {
      throw new ConfigError(line, `There is no section ${quote(key)}.`, `Did you mean "${meant}"?`);
    }
  }
}

/** A project's file is in an editor's folder, such as .vscode, or is that of Claude Code or opencode in the project itself. */
const isProjectFile = ({ fileName, folderName }: Origin) =>
  EDITOR_FOLDERS.includes(folderName) ||
  fileName === '.mcp.json' ||
  (/^opencode\.jsonc?$/.test(fileName) && folderName !== 'opencode');

function createScope(root: Mapping, { env, folder = '.' }: ParseOptions): Scope {
  const inputs = [root, member(root, 'mcp')].flatMap((block) => itemsOf(member(block, 'inputs')));
  return {
    env,
    workspace: EDITOR_FOLDERS.includes(basename(resolve(folder))) ? dirname(resolve(folder)) : resolve(folder),
    inputs: new Map(inputs.map((input) => [textOf(member(input, 'id')) ?? '', textOf(member(input, 'default'))])),
  };
}

/** Rules, hooks and toolsets may refer to a server by its label in the file ("My Server"); this replaces labels with names. */
function replaceLabels({ roles = {}, hooks = {}, toolsets = {} }: Configuration, servers: Map<string, Server>) {
  const names = new Map([...servers].map(([name, { label }]) => [label, name]));
  for (const rule of [...Object.values(roles).flatMap(({ rules }) => rules), ...Object.values(hooks)]) {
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

function requireMapping(tree: Tree): Mapping {
  if (tree.kind === 'mapping' || isNull(tree)) return mapping(1, entriesOf(tree));
  throw new ConfigError(tree.line, 'This is not a configuration.', 'Write JSON or YAML with an "mcpServers" section.');
}

export function parse(text: string, options: ParseOptions): Parsed {
  // The syntax tree rearranged like a `Configuration`, to find the line of a path.
  let outline = mapping(1, []);
  function locate(error: unknown) {
    if (!(error instanceof ConfigError)) return error;
    const { location, problem, remedy } = error;
    if (typeof location !== 'number' && !member(member(outline, String(location[0])), String(location[1])))
      return error;
    const line = typeof location === 'number' ? location : lineAt(outline, location);
    return new SluiceError('config_invalid', `${options.fileName}:${line}: ${problem}`, remedy);
  }

  try {
    const given = requireMapping(readTree(text, options.fileName));
    const origin = {
      fileName: basename(options.fileName),
      folderName: options.folder ? basename(resolve(options.folder)) : '',
    };
    const translated = translateClientFile(given, origin, SECTIONS, options.env);
    const root = translated?.root ?? given;
    const sections = root.entries.filter((entry) => SECTIONS.includes(entry[0]) && !isEditorHooks(entry));
    const others = root.entries.filter(([key]) => !SECTIONS.includes(key) && !isCommentKey(key));
    checkSectionTypos(others);
    const found = findServers(root, others);
    const servers = new Map([...found].filter(([name]) => options.wanted?.(name) ?? true));
    const serverEntries = [...servers].map(([name, { tree }]): Entry => [name, tree]);
    outline = mapping(1, [...sections, ['mcpServers', mapping(1, serverEntries)]]);

    const scope = createScope(root, options);
    const integrations = [...servers].flatMap(([name, server]) => {
      try {
        const settings = readIntegration(
          name,
          { ...(isProjectFile(origin) && { project: scope.workspace }), ...server },
          scope,
        );
        checkIntegration(name, settings);
        return [[name, settings] as const];
      } catch (error) {
        const located = locate(error);
        if (!options.onInvalid || !(located instanceof SluiceError)) throw error;
        options.onInvalid(name, located);
        return [];
      }
    });
    const configuration = {
      mcpServers: Object.fromEntries(integrations),
      ...coerceToSchema(Configuration, mapping(1, sections), '', scope),
    };
    replaceLabels(configuration, servers);
    return {
      configuration,
      ignored: translated?.ignored ?? findIgnoredKeys(others, found),
      skipped: translated?.skipped ?? [],
      locate,
    };
  } catch (error) {
    throw locate(
      error instanceof RangeError ? new ConfigError(1, 'Values are nested too deeply.', 'Flatten them.') : error,
    );
  }
}

export const parseConfiguration = (text: string, options: ParseOptions): Configuration =>
  parse(text, options).configuration;
