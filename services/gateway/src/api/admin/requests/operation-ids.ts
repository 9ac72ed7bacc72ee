// Names each route in the admin API's OpenAPI document, as listKeys, getIntegration or rotateKey.
import { splitIdentifier } from '@sluice/contracts';
import { isObject } from '@sluice/exact-json';
import type { FastifySchema } from 'fastify';

const VERBS: Record<string, string> = { GET: 'get', PUT: 'set', PATCH: 'update', DELETE: 'delete', POST: 'create' };

const singular = (word: string) => (word === 'people' ? 'person' : word.replace(/(?<=ss)es$|(?<![su])s$/, ''));

function returnsPage({ response }: FastifySchema): boolean {
  const success = isObject(response) && response[200];
  return isObject(success) && isObject(success.properties) && 'items' in success.properties;
}

export function nameOperation(method: string, path: string, schema: FastifySchema): string {
  const segments = path.split('/').filter(Boolean);
  const last = segments.at(-1) ?? '';
  const isAction = method === 'POST' && segments.length > 1 && !last.startsWith(':') && !last.endsWith('s');
  const verb = isAction ? segments.pop() : method === 'GET' && returnsPage(schema) ? 'list' : VERBS[method];
  const nouns = segments.flatMap((segment, index) => {
    if (segment.startsWith(':')) return [];
    const isOne = segments[index + 1]?.startsWith(':') ?? (method === 'POST' && !isAction);
    // A word without a plural, such as "learned", does not tell one item from all of them.
    if (index === segments.length - 2 && last.startsWith(':') && !isAction && singular(segment) === segment)
      return [segment, 'item'];
    return segment === 'me' ? 'own' : isOne ? singular(segment) : segment;
  });
  return splitIdentifier([verb, ...nouns].join(' '))
    .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
    .join('');
}
