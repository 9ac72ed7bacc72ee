import { METHOD_NOT_FOUND } from '@modelcontextprotocol/client';
import { SluiceError } from '@sluice/contracts';
import { canonicalJson, isObject, type JsonObject } from '@sluice/exact-json';
import { withoutNulls } from '../../../platform/protocol/repair-result.ts';
import type { Limits, ListName, UpstreamReply } from '../contract.ts';
import { TransportError } from '../transport-error.ts';
import { parseLargeReply } from './messages.ts';
import type { Session } from './session.ts';

const MAX_EMPTY_PAGES = 100;

type Request = (method: string, params: JsonObject) => Promise<UpstreamReply>;

const SOURCES = {
  tools: { method: 'tools/list', capability: 'tools' },
  prompts: { method: 'prompts/list', capability: 'prompts' },
  resources: { method: 'resources/list', capability: 'resources' },
  resourceTemplates: { method: 'resources/templates/list', capability: 'resources' },
};

/** A prompt, resource or template without null members, for one of which a client would reject the whole list. */
function repairItem(given: JsonObject): JsonObject {
  const item = { ...withoutNulls(given) };
  if (Array.isArray(item.arguments)) item.arguments = item.arguments.filter(isObject).map(withoutNulls);
  if (isObject(item.annotations)) item.annotations = withoutNulls(item.annotations);
  item.name ??= item.uri ?? item.uriTemplate;
  return item;
}

/** Fetches every page of a list. If any page fails it throws, so a partial list is never returned. */
export async function fetchPages(
  list: ListName,
  modern: boolean,
  { jsonDepth, toolsPerIntegration }: Limits,
  request: Request,
): Promise<unknown[]> {
  const { method } = SOURCES[list];
  const items: unknown[] = [];
  const cursors = new Set<string>();
  let emptyPages = 0;
  for (let params: JsonObject = {}; ; ) {
    const reply = parseLargeReply(await request(method, params), jsonDepth);
    if (reply.kind === 'error') {
      // Many servers that have resources have no templates.
      if (reply.error.code === METHOD_NOT_FOUND && cursors.size === 0 && list !== 'tools') return [];
      throw new TransportError('invalid_response', `failed ${method} (${reply.error.message.slice(0, 300)})`);
    }
    const { [list]: page, nextCursor: cursor } = reply.kind === 'result' ? reply.result : {};
    // Go writes an empty list as null.
    if (page === null) return items;
    if (!Array.isArray(page)) throw new TransportError('invalid_response', `answered ${method} without a list`);
    if (items.length + page.length > toolsPerIntegration) {
      throw new TransportError(
        'invalid_response',
        `lists more than ${toolsPerIntegration} ${list} (limits.toolsPerIntegration)`,
      );
    }
    for (const item of page) items.push(list === 'tools' || !isObject(item) ? item : repairItem(item));
    // Since 2026-07-28 an empty string is a valid cursor. Older servers use it to mean that there is no next page.
    if (typeof cursor !== 'string' || (cursor === '' && !modern)) return items;
    if (cursors.has(cursor)) return [...new Map(items.map((item) => [canonicalJson(item), item])).values()];
    if (page.length === 0 && ++emptyPages > MAX_EMPTY_PAGES)
      throw new TransportError('invalid_response', `never ends ${method}`);
    cursors.add(cursor);
    params = { cursor };
  }
}

/** `answered` holds the lists of which this upstream has given a page, and is added to. */
export async function fetchList(
  list: ListName,
  session: Session,
  { limits, answered }: { limits: Limits; answered: Set<ListName> },
  request: Request,
): Promise<unknown[]> {
  const { capabilities } = session.description;
  if (capabilities[SOURCES[list].capability]) return fetchPages(list, session.modern, limits, request);
  // Some servers have tools without declaring them, or declare nothing at all.
  if (list !== 'tools' && Object.keys(capabilities).length > 0) return [];
  async function requestPage(method: string, params: JsonObject) {
    const reply = parseLargeReply(await request(method, params), limits.jsonDepth);
    if (reply.kind === 'result' && Array.isArray(reply.result[list])) answered.add(list);
    return reply;
  }
  return fetchPages(list, session.modern, limits, requestPage).catch((error) => {
    const isTemporary = error instanceof SluiceError && ['upstream_down', 'upstream_busy'].includes(error.code);
    if (isTemporary || answered.has(list)) throw error;
    return [];
  });
}
