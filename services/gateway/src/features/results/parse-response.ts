import { messageOf, SluiceError } from '@sluice/contracts';
import { isObject, type JsonObject, NestingError, parseExact } from '@sluice/exact-json';
import { bareResult } from '../../platform/protocol/bare-result.ts';
import { withContent } from '../../platform/protocol/repair-result.ts';
import type { Message } from './jobs.ts';

/** The result in a JSON-RPC response that was too large to parse when it arrived, repaired as a small one is. */
export function parseResponse(message: Uint8Array, jsonDepth: number): JsonObject {
  try {
    const response = parseExact(new TextDecoder().decode(message), jsonDepth);
    if (!isObject(response) || !isObject(response.result)) throw new Error('it holds no result');
    const { resultType = 'complete' } = response.result;
    if (resultType !== 'complete') throw new Error('it is an unknown type of result');
    return bareResult(response.result);
  } catch (error) {
    if (error instanceof NestingError) {
      const problem = `The call was answered with JSON nested deeper than ${jsonDepth} levels (limits.jsonDepth).`;
      throw new SluiceError('result_too_large', problem, 'Ask for less; do not repeat a write.');
    }
    // The parser's own message would quote the data.
    const cause = error instanceof SyntaxError ? 'it is not valid JSON' : messageOf(error);
    throw new SluiceError('upstream_invalid', `The call was answered, but the reply cannot be read: ${cause}.`);
  }
}

export const parseToolResult = (message: Message, jsonDepth: number): JsonObject =>
  'result' in message ? message.result : withContent(parseResponse(message, jsonDepth));
