// Runs in a worker thread: masks the messages that are too large to parse on the main thread.
import type { Mask } from '@sluice/contracts';
import { isObject, parseExact, stringifyExact } from '@sluice/exact-json';
import { move } from 'piscina';
import { collectGarbage } from '../../../platform/memory/collect-garbage.ts';
import { MB } from '../../../platform/memory/process-memory.ts';
import { createHide } from './placeholders.ts';
import { maskResult } from './result-masker.ts';
import { createTextMasker } from './text-masker.ts';

export interface MaskingJob {
  /** A JSON-RPC response, in UTF-8. */
  message: Uint8Array;
  mask: Mask;
  key: string;
  jsonDepth: number;
}

/** After a message of this size, its garbage is freed before the next one adds its own. */
const MIN_COLLECTED_BYTES = 16 * MB;

export default function maskMessage({ message, mask, key, jsonDepth }: MaskingJob) {
  if (message.length > MIN_COLLECTED_BYTES) setImmediate(collectGarbage);
  const response = parseExact(new TextDecoder().decode(message), jsonDepth);
  if (!isObject(response) || !isObject(response.result)) throw new Error('The message holds no result.');
  const result = maskResult(response.result, createTextMasker(mask, createHide(key)));
  return move(new TextEncoder().encode(stringifyExact({ result })));
}
