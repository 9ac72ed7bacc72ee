import { isAbsolute } from 'node:path';
import { type IntegrationSettings, isHttpUrl } from '@sluice/contracts';
import { isHeaderName } from './headers.ts';

type Problem = [keys: string[], problem: string, remedy: string];

export function findOpenApiProblem(settings: IntegrationSettings): Problem | undefined {
  const { openapi, operations, url, auth } = settings;
  const placements = (['header', 'query', 'cookie'] as const).filter((key) => auth?.[key] !== undefined);
  if (openapi === undefined) {
    const keys = operations
      ? ['operations']
      : placements.filter((key) => key !== 'header').flatMap((key) => ['auth', key]);
    return keys.length > 0 ? [keys, `has ${keys.join('.')}, which needs "openapi"`, 'Remove it.'] : undefined;
  }
  const forMcp = (['command', 'args', 'env', 'cwd', 'type'] as const).find((key) => settings[key] !== undefined);
  if (forMcp) return [[forMcp], `has both "openapi" and "${forMcp}"`, `Remove "${forMcp}", which is for MCP servers.`];
  if (isHttpUrl(openapi) ? !URL.canParse(openapi) : !isAbsolute(openapi) || openapi.includes('\0'))
    return [
      ['openapi'],
      'has an "openapi" that is neither a URL nor an absolute path',
      'Write it as https://HOST/PATH.',
    ];
  if (!isHttpUrl(openapi) && !url)
    return [['openapi'], 'has its OpenAPI document in a file, and no "url"', 'Add the base URL of the API as "url".'];
  if (placements.length > 1)
    return [['auth'], `has both auth.${placements[0]} and auth.${placements[1]}`, 'Keep one of them.'];
  if (auth?.cookie && !isHeaderName(auth.cookie))
    return [['auth', 'cookie'], 'has an auth.cookie that is not valid', 'Give just the name.'];
  return undefined;
}
