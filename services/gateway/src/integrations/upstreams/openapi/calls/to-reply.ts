// Turns an HTTP response into a tool's result: the body in the first block, and the status and headers after it.
import { isUtf8 } from 'node:buffer';
import { STATUS_CODES } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import { TextDecoder } from 'node:util';
import { type HttpOperation, RESPONSE_META } from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import { bytesInFlight } from '../../../../platform/memory/byte-budget.ts';
import { LARGE_REPLY_BYTES, type UpstreamReply } from '../../contract.ts';
import type { HttpResponse } from '../http.ts';
import { essence, isTextType } from '../media-types.ts';

/** A multiple of three, so that the slices' base64 can be joined. */
const SLICE_BYTES = 3 * 2 ** 18;
const UTF8 = new TextDecoder();
const MAX_HEADER_LENGTH = 2000;
/** The formats that models can look at. Others would make a client's next request fail. */
const IMAGE_TYPE = /^image\/(png|jpeg|gif|webp)$/;
/** The headers that say where the next page or a new resource is, how much there is, or when to try again. */
const USEFUL_HEADER =
  /^(link|location|(content|operation)-location|retry-after|content-range|sunset)$|(^|-)(next|cursor|continuation|has-?more|pagination|total(?!-time)|totalpages)(-|$)/;
/** Stands for the body in a large result's JSON, until the body is written into it. */
const PLACEHOLDER = '\0body';

function pickHeaders({ headers }: HttpResponse, { method, responseHeaders }: HttpOperation): Record<string, string> {
  // A HEAD or OPTIONS request is made for its headers.
  const wantsAll = method === 'HEAD' || method === 'OPTIONS';
  const picked: Record<string, string> = {};
  for (const name in headers) {
    if (wantsAll ? name !== 'set-cookie' : USEFUL_HEADER.test(name) || responseHeaders?.includes(name))
      picked[name] = [headers[name]].flat().join(', ').slice(0, MAX_HEADER_LENGTH);
  }
  return picked;
}

/** A 302 or 303 after a write points at its outcome. Any other redirect that comes this far was not followed. */
const isFailure = (status: number, method: string) =>
  status >= 400 || (status >= 300 && status !== 304 && (method === 'GET' || (status !== 302 && status !== 303)));

function describeStatus(status: number, method: string, isError: boolean): string {
  const line = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  if (isError && status < 400) return `${line}. It was not followed: only redirects within the API's origin are.`;
  const isUncertain = (status === 502 || status === 504) && method !== 'GET' && method !== 'HEAD';
  return isUncertain ? `${line}. It may have taken effect, so check before you repeat it.` : line;
}

/** Creating a decoder costs more than decoding a small body, but one that decodes in slices has state of its own. */
function chooseDecoder(contentType: string, inSlices: boolean): TextDecoder {
  const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1]?.toLowerCase() ?? 'utf-8';
  if (charset === 'utf-8' && !inSlices) return UTF8;
  try {
    return new TextDecoder(charset);
  } catch {
    return new TextDecoder();
  }
}

/** Writes a large result's JSON a slice at a time, so that other calls go on meanwhile. */
async function toLargeReply(
  result: JsonObject,
  body: Buffer,
  decoder: TextDecoder | undefined,
): Promise<UpstreamReply> {
  const json = JSON.stringify({ jsonrpc: '2.0', id: 0, result });
  const [before = '', after = ''] = json.split(JSON.stringify(PLACEHOLDER));
  const pieces = [Buffer.from(`${before}"`)];
  for (let start = 0; start < body.length; start += SLICE_BYTES) {
    const slice = body.subarray(start, start + SLICE_BYTES);
    const text = decoder?.decode(slice, { stream: start + SLICE_BYTES < body.length });
    pieces.push(
      text === undefined ? Buffer.from(slice.toString('base64')) : Buffer.from(JSON.stringify(text)).subarray(1, -1),
    );
    await setImmediate();
  }
  return { kind: 'large', message: Buffer.concat([...pieces, Buffer.from(`"${after}`)]) };
}

/** `uri` names the response, if it has to be returned as a resource. */
export async function toReply(response: HttpResponse, operation: HttpOperation, uri: string): Promise<UpstreamReply> {
  const { status, body } = response;
  const contentType = String(response.headers['content-type'] ?? '');
  const isError = isFailure(status, operation.method);
  const hasBody = body.length > 0;
  const isText = isTextType(contentType) || ((!contentType || isError) && isUtf8(body) && !body.includes(0));
  const isLarge = body.length > LARGE_REPLY_BYTES;
  const decoder = isText ? chooseDecoder(contentType, isLarge) : undefined;
  const data = isLarge ? PLACEHOLDER : (decoder?.decode(body) ?? body.toString('base64'));

  const content: JsonObject[] = [];
  if (hasBody && isText) content.push({ type: 'text', text: data });
  else if (hasBody) {
    const mimeType = essence(contentType) || 'application/octet-stream';
    const resource = { type: 'resource', resource: { uri, mimeType, blob: data } };
    content.push(IMAGE_TYPE.test(mimeType) ? { type: 'image', data, mimeType } : resource);
  }
  const headers = pickHeaders(response, operation);
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  // 200 and 201 go without saying, but 202 means that the work is not done, and 206 that the body is a part.
  if (!hasBody || status > 201) lines.unshift(describeStatus(status, operation.method, isError));
  if (lines.length > 0) content[isError ? 'unshift' : 'push']({ type: 'text', text: lines.join('\n') });

  const result = { content, ...(isError && { isError }), _meta: { [RESPONSE_META]: { status, headers, hasBody } } };
  return isLarge
    ? bytesInFlight.holdDuring(body.length, toLargeReply(result, body, decoder))
    : { kind: 'result', result };
}
