// Reads what an admin types into the settings of a server.
import { LONGEST_NAME } from '@sluice/contracts/names';

/** A command line's words. Quotes group them as in a shell; nothing else is special, so Windows paths work. */
export function commandOf(line: string) {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(QUOTED, ''))) throw new Error('The command has a quote that is not closed.');
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  const [command = '', ...args] = words.map((word) => word.replace(QUOTED, '$1$2'));
  return { command, args };
}

function pairsOf(text: string, separator: string, example: string): Record<string, string> | undefined {
  const pairs = text.split('\n').flatMap((line, index) => {
    if (line.trim() === '') return [];
    const at = line.indexOf(separator);
    // The line itself may hold a secret, so it is not repeated.
    if (at < 1) throw new Error(`Line ${index + 1} should have the form ${example}`);
    return [[line.slice(0, at).trim(), line.slice(at + 1).trim()]];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

export const headersOf = (text: string) => pairsOf(text, ':', 'Header-Name: value');
export const environmentOf = (text: string) => pairsOf(text, '=', 'NAME=value');

const GENERIC = /^(www|api|mcp|server|servers|index|main|dist|build|src|bin|js|mjs|ts|py|run|latest|\d*)$/;
const wordsIn = (text: string) =>
  text
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => !GENERIC.test(word));

/** "linear" for https://mcp.linear.app/mcp. */
export function nameForUrl(url: string): string {
  if (!URL.canParse(url)) return '';
  const { hostname, pathname } = new URL(url);
  const isLocal = /^(localhost|[\d.]+|\[.*)$/.test(hostname);
  return wordsIn(isLocal ? pathname : hostname)[0] ?? '';
}

/** "filesystem" for npx -y @modelcontextprotocol/server-filesystem. */
export function nameForCommand(line: string): string {
  const words = line.split(' ');
  const program = words.find((word) => /mcp|server/i.test(word)) ?? '';
  const names = program.split(/[/\\]/).map((part) => wordsIn(part).join('-'));
  return names.findLast(Boolean)?.slice(0, LONGEST_NAME) ?? '';
}
