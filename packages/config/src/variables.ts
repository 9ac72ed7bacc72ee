import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, resolve, sep } from 'node:path';
import { SluiceError } from '@sluice/contracts';
import { quote, UnresolvedValueError } from './config-error.ts';
import { decodeText } from './syntax/text.ts';

export type Environment = Record<string, string | undefined>;

export interface Scope {
  /** Absent for text that did not come from a file, which may read neither variables nor files. */
  env?: Environment;
  workspace: string;
  /** The defaults of VS Code's `inputs`, by id. */
  inputs: Map<string, string | undefined>;
  /** Variables that a stdio server is given, and so can expand by itself. */
  inherited?: Set<string>;
}

// What does not match, such as a shell's ${1} or ${name%.txt}, is ordinary text.
// The forms are $${ for a literal ${, then ${kind:argument} and ${NAME}, each with an optional :-fallback.
const PLACEHOLDER = /\$\$\{|\$\{(?:([a-z]+):(?!-)([^{}]+?)|([A-Za-z_]\w*|\/))(?::-((?:[^{}]|\{[^{}]*\})*))?\}/g;
const KINDS = new Set(['env', 'input', 'file', 'command', 'config']);

/** Escapes `${`, so that nothing in the text is expanded as a placeholder. */
export const escapePlaceholders = (text: string) => text.replaceAll('${', () => '$${');

export const resolvePath = (path: string, { workspace, env }: Scope) =>
  resolve(
    workspace,
    path.replace(/^~(?=$|[/\\])/, () => env?.HOME ?? homedir()),
  );

export function readWorkspaceFile(path: string, line: number, scope: Scope): string {
  try {
    return decodeText(readFileSync(resolvePath(path, scope)), `The file ${quote(path)}`);
  } catch (error) {
    if (error instanceof SluiceError) throw new UnresolvedValueError(line, error.problem, error.remedy);
    throw new UnresolvedValueError(line, `The file ${quote(path)} cannot be read.`, 'Create it, or correct the path.');
  }
}

function predefinedVariable(name: string, scope: Scope): string | undefined {
  if (name === 'workspaceFolder' || name === 'workspaceRoot' || name === 'CLAUDE_PROJECT_DIR') return scope.workspace;
  if (name === 'workspaceFolderBasename') return basename(scope.workspace);
  if (name === 'userHome') return resolvePath('~', scope);
  if (name === 'cwd') return process.cwd();
  return name === 'pathSeparator' || name === '/' ? sep : undefined;
}

/** Replaces each placeholder once: what a variable holds is never expanded again. */
export function expand(text: string, line: number, scope: Scope): string {
  const { env, inputs, inherited } = scope;
  const variable = (name: string) => (env && Object.hasOwn(env, name) && env[name]) || undefined;

  return text.replace(PLACEHOLDER, (whole, kind?: string, argument = '', plain?: string, fallback?: string) => {
    if (whole === '$${') return '${';
    if (kind && !KINDS.has(kind)) return whole;
    if (plain && fallback === undefined && inherited?.has(plain) && !variable(plain)) return whole;
    const placeholder = `\${${plain ?? `${kind}:${argument}`}}`;
    if (!env) {
      const remedy = 'Write the value in its place, or run `sluice import FILE` where the variable is set.';
      throw new UnresolvedValueError(line, `${placeholder} expands only in a configuration file.`, remedy);
    }
    if (kind === 'file') return readWorkspaceFile(argument, line, scope).trim();
    if (kind === 'command' || kind === 'config') {
      throw new UnresolvedValueError(
        line,
        `Only the editor can work out ${placeholder}.`,
        'Write the value, or ${VARIABLE}.',
      );
    }
    const name = plain ?? (kind === 'input' ? `SLUICE_INPUT_${argument.replace(/\W/g, '_').toUpperCase()}` : argument);
    const value =
      variable(name) ?? (kind === 'input' ? inputs.get(argument) : plain && predefinedVariable(plain, scope));
    if (value !== undefined) return value;
    if (fallback !== undefined) return expand(fallback, line, scope);
    if (kind === 'input')
      throw new UnresolvedValueError(line, `${placeholder} has no value.`, `Set the variable ${name}.`);
    throw new UnresolvedValueError(
      line,
      `The variable ${name} is not set.`,
      `Set it, or give a default: \${${name}:-VALUE}.`,
    );
  });
}
