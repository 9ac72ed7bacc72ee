// The ways in which clients give a server its environment variables.

import { parse as parseEnv } from 'dotenv';
import { UnresolvedValueError } from '../config-error.ts';
import { type Entry, entriesOf, isNull, itemsOf, mapping, member, scalar, textOf } from '../syntax/tree.ts';
import { escapePlaceholders, expand, readWorkspaceFile, type Scope } from '../variables.ts';
import { type Members, mapTexts, take } from './format.ts';

/** A line of an envFile that sets a name with some other character than those of a shell's variables, "." and "-". */
const UNSUPPORTED_ENV_NAME = /^\s*(export\s+)?[\w.-]*[^\w\s.#="'`-][^\s="'`]*\s*=/;

/** A value that is nothing but a variable in another program's syntax, perhaps after a word such as "Bearer". */
const FOREIGN_PLACEHOLDER = /^([A-Za-z]+ )?(?:\$([A-Z_][A-Z\d_]{2,})|%([A-Z_][A-Z\d_]{2,})%|\{env:(\w+)\})$/;

/** dotenv silently skips a name such as Logging:Level, and the server would start without that variable. */
function checkEnvFileNames(text: string, values: string[], line: number) {
  const lost = text.split(/\r\n?|\n/).findIndex((row) => {
    const start = UNSUPPORTED_ENV_NAME.exec(row)?.[0];
    return start !== undefined && !values.some((value) => value.includes(start));
  });
  if (lost < 0) return;
  const problem = `Line ${lost + 1} of the "envFile" has a name that is not all of A-Z, a-z, 0-9, "_", "." and "-".`;
  throw new UnresolvedValueError(line, problem, 'Move that variable to "env".');
}

function mergeEnvFile(members: Members, scope: Scope) {
  const file = take(members, 'envFile');
  const env = members.get('env');
  if (!file) return;
  if (!scope.env) {
    throw new UnresolvedValueError(
      file.line,
      '"envFile" is read only from a configuration file.',
      'Put its variables in "env".',
    );
  }
  const text = readWorkspaceFile(expand(textOf(file) ?? '', file.line, scope), file.line, scope);
  // Node 20's own `parseEnv` takes an indented or final comment for a variable.
  const variables = parseEnv(text);
  checkEnvFileNames(text, Object.values(variables), file.line);
  const fromFile = Object.entries(variables)
    .filter(([name]) => !member(env, name))
    .map(([name, value]): Entry => [name, scalar(file.line, escapePlaceholders(value))]);
  if (!env || env.kind === 'mapping' || isNull(env)) {
    members.set('env', mapping(file.line, [...fromFile, ...entriesOf(env)]));
  }
}

/** Snippets are copied between clients, and a placeholder that is taken as text would be sent as the credential. */
function convertForeignPlaceholders(members: Members) {
  const convert = (text: string) =>
    text.replace(
      FOREIGN_PLACEHOLDER,
      (_whole, word = '', shell, windows, braced) => `${word}\${${shell ?? windows ?? braced}}`,
    );
  for (const key of ['headers', 'env']) {
    const values = members.get(key);
    if (values) members.set(key, mapTexts(values, convert));
  }
}

/** The Go version of opencode lists variables as "NAME=value". */
function normalizeEnvList(members: Members) {
  const env = members.get('env');
  const pairs = itemsOf(env).map((item) => /^([^=]+)=(.*)$/s.exec(textOf(item) ?? ''));
  if (env?.kind === 'list' && pairs.every(Boolean))
    members.set(
      'env',
      mapping(
        env.line,
        pairs.map((pair) => [pair?.[1] ?? '', scalar(env.line, pair?.[2] ?? '')]),
      ),
    );
}

export function normalizeEnvironment(members: Members, scope: Scope) {
  normalizeEnvList(members);
  convertForeignPlaceholders(members);
  // Last, since what the file holds is never a placeholder.
  mergeEnvFile(members, scope);
}
