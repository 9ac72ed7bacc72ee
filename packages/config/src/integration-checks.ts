// What a schema cannot say of an integration. It runs on files and on what the admin API receives.
import type { IntegrationSettings } from '@sluice/contracts';
import { authFault } from './auth-checks.ts';
import { isHeaderName, isHeaderValue } from './headers.ts';
import { Mistake } from './mistake.ts';
import { checkName } from './name-checks.ts';

export function checkIntegration(name: string, settings: IntegrationSettings): void {
  const { url, command, type, headers = {}, env = {}, args = [], cwd, disabled } = settings;
  const refuse = (keys: string[], problem: string, remedy: string) =>
    new Mistake(['mcpServers', name, ...keys], `The integration "${name}" ${problem}.`, remedy);

  checkName('mcpServers', name);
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
  if (fault) {
    const [key, problem, remedy] = fault;
    throw refuse(['auth', key], problem, remedy);
  }
  const seen = new Set<string>();
  for (const [header, value] of Object.entries(headers)) {
    const at = ['headers', header];
    // A name that is not valid is often a whole header, secret included, so it is not quoted.
    if (!isHeaderName(header)) {
      throw refuse(at, 'has a header name that is not valid', 'Write each header as "Name": "value".');
    }
    if (!isHeaderValue(value)) {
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
