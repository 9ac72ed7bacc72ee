// Checks of an integration that JSON Schema cannot express. They run on files and on admin API requests.

import { httpAddress, type IntegrationSettings } from '@sluice/contracts';
import { ConfigError } from '../config-error.ts';
import { findAuthProblem } from './auth.ts';
import { checkMask } from './guardrails.ts';
import { isHeaderName, isHeaderValue } from './headers.ts';
import { checkName } from './names.ts';
import { findOpenApiProblem } from './openapi.ts';

export function checkIntegration(name: string, settings: IntegrationSettings): void {
  const { url, command, type, headers = {}, env = {}, args = [], cwd, disabled } = settings;
  const invalid = (keys: string[], problem: string, remedy: string) =>
    new ConfigError(['mcpServers', name, ...keys], `The integration "${name}" ${problem}.`, remedy);

  checkName('mcpServers', name);
  checkMask(`the integration "${name}"`, settings.mask, ['mcpServers', name]);
  if (url && command) throw invalid(['command'], 'has both "url" and "command"', 'Keep one of them.');
  const openApiProblem = findOpenApiProblem(settings);
  if (openApiProblem) throw invalid(...openApiProblem);
  if (!httpAddress(settings) && !command) {
    if (disabled) return;
    throw invalid(
      [],
      'has neither "url" nor "command"',
      'Give the address of an MCP server, a program to run, or "openapi".',
    );
  }
  if (type && (type === 'stdio') !== Boolean(command)) {
    throw invalid(['type'], `has type ${type} but a ${command ? 'command' : 'URL'}`, 'Remove "type", or correct it.');
  }
  if (url && !(URL.canParse(url) && /^https?:\/\/[^\s/]/.test(url))) {
    throw invalid(['url'], 'has a URL that is not valid', 'Write it as https://HOST/PATH.');
  }
  const authProblem = findAuthProblem(settings);
  if (authProblem) {
    const [key, problem, remedy] = authProblem;
    throw invalid(['auth', key], problem, remedy);
  }
  const seen = new Set<string>();
  for (const [header, value] of Object.entries(headers)) {
    const at = ['headers', header];
    // A name that is not valid is often a whole header, secret included, so it is not quoted.
    if (!isHeaderName(header)) {
      throw invalid(at, 'has a header name that is not valid', 'Write each header as "Name": "value".');
    }
    if (!isHeaderValue(value)) {
      throw invalid(at, `has a line break or other invalid character in the header ${header}`, 'Remove it.');
    }
    if (seen.has(header.toLowerCase())) throw invalid(at, `has the header ${header} twice`, 'Keep one of them.');
    seen.add(header.toLowerCase());
  }
  const variable = Object.keys(env).find((key) => !/^[^=\p{Cc}\p{Zl}\p{Zp}]+$/u.test(key));
  if (variable !== undefined) {
    throw invalid(['env', variable], 'has a variable name that is not valid', 'Write each as "NAME": "value".');
  }
  if ([command, cwd, ...args, ...Object.values(env)].some((text) => text?.includes('\0'))) {
    throw invalid([], 'has a NUL character in its command, arguments or environment', 'Remove it.');
  }
}
