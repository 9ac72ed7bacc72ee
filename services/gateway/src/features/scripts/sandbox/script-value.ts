// Turns a tool result into what a script is given.
import { RESPONSE_META } from '@sluice/contracts';
import { isObject, type JsonObject, parseExact, stringifyExact, stringifyOrdered } from '@sluice/exact-json';
import { blockText, contentBlocks, parseResult, resultData, splitResult, storedData } from '@sluice/shaping';
import type { Delivery } from './protocol.ts';

const MAX_ERROR_LENGTH = 4000;

export type ScriptValue = { kind: 'data'; json: string; headersJson?: string } | { kind: 'error'; message: string };

function decodeResult(json: string | Uint8Array): JsonObject {
  // Its nesting was checked when it arrived.
  const result = parseExact(typeof json === 'string' ? json : new TextDecoder().decode(json), Number.POSITIVE_INFINITY);
  return isObject(result) ? result : {};
}

const joinTexts = (result: JsonObject) =>
  contentBlocks(result)
    .flatMap((block) => blockText(block) ?? [])
    .join('\n');

/** For a text that holds JSON. False for JSON Lines, where one value ends just before the next begins. */
function isOneJsonValue(text: string): boolean {
  if (!/[\]}]\s*[[{]/.test(text)) return true;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** `resultData` as JSON. Data that arrived as JSON is not written out again, which would double the work. */
export function toDataJson(result: JsonObject, jsonDepth: number): string {
  if (result.structuredContent) return stringifyExact(result.structuredContent);
  const { parts } = splitResult(result, false);
  if (parts.length !== 1) return stringifyOrdered(resultData(result, jsonDepth));
  const parsed = parseResult(parts, jsonDepth);
  const isOwnJson = parsed.largest.data()?.keepIfFits === false && isOneJsonValue(parsed.text);
  return isOwnJson ? parsed.text.trimStart() : stringifyOrdered(storedData(parsed));
}

export function toScriptValue(delivery: Extract<Delivery, { kind: 'result' }>, jsonDepth: number): ScriptValue {
  const result = decodeResult(delivery.result);
  if (result.isError === true) {
    const message = joinTexts(result) || toDataJson(result, jsonDepth);
    return { kind: 'error', message: message.slice(0, MAX_ERROR_LENGTH) };
  }
  const response = isObject(result._meta) && result._meta[RESPONSE_META];
  const { hasBody = true, headers } = isObject(response) ? response : {};
  // The body of an HTTP response is followed by a block that shows its status and headers.
  const body = isObject(response) ? { content: contentBlocks(result).slice(0, hasBody ? 1 : 0) } : result;
  const json = delivery.raw ? JSON.stringify(joinTexts(body)) : hasBody ? toDataJson(body, jsonDepth) : 'null';
  return { kind: 'data', json, headersJson: JSON.stringify(headers) };
}
