import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Page } from '@sluice/contracts';
import { SluiceError } from '@sluice/contracts/errors';
import { parseExact, stringifyExact } from '@sluice/exact-json';
import { failureOf, jsonOf, send, succeeded } from './http.ts';
import { type Query, withQuery } from './paths.ts';

const LARGEST_PAGE = 1000;

export function adminApi(base: string, token: string) {
  async function open(method: string, path: string, body?: unknown): Promise<IncomingMessage> {
    const url = new URL(`${base}/api/v1${path}`);
    const response = await send(url, {
      method,
      headers: { authorization: `Bearer ${token}`, ...(body !== undefined && { 'content-type': 'application/json' }) },
      body: body === undefined ? undefined : stringifyExact(body),
    });
    if (response.statusCode === 401) {
      const remedy = 'Set SLUICE_ADMIN_TOKEN to the token that it was started with.';
      throw new SluiceError('unauthenticated', `The gateway at ${url.origin} refused the admin token.`, remedy);
    }
    if (succeeded(response) && !response.headers['content-type']?.includes('html')) return response;
    throw failureOf(url, response, await jsonOf(response));
  }

  /** `Reply` is the caller's word for what the route answers. */
  async function request<Reply = unknown>(method: string, path: string, body?: unknown): Promise<Reply> {
    const json = await text(await open(method, path, body));
    return parseExact(json || '{}', Number.POSITIVE_INFINITY) as Reply;
  }

  /** Follows the pages, up to `most` items. */
  async function list<Item>(path: string, query: Query = {}, most = Number.POSITIVE_INFINITY): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const limit = Number.isFinite(most) || cursor ? Math.min(most - items.length, LARGEST_PAGE) : undefined;
      const page: Page<Item> = await request('GET', withQuery(path, { ...query, cursor, limit }));
      items.push(...page.items);
      cursor = page.cursor;
    } while (cursor && items.length < most);
    return items.slice(0, most);
  }

  return { open, request, list };
}

export type AdminApi = ReturnType<typeof adminApi>;
