import type { ErrorCode } from '@sluice/contracts';
import { type JsonObject, stringifyExact, withDoubles } from '@sluice/exact-json';
import {
  blockText,
  contentBlocks,
  isPlainResult,
  type Provenance,
  type ReadQuery,
  type ShapedResult,
  type ShapeLimits,
  type ShapeOptions,
} from '@sluice/shaping';
import type { ResultType } from '../result-types/result-type.ts';
import type { Presented } from './contract.ts';

/** A JSON-RPC response in UTF-8, or a result that is already parsed, with about its length as JSON. */
export type Message = Uint8Array | { result: JsonObject; length: number };

/**
 * The length of a result's texts, if it can be copied to another thread as it is. Copying a few strings is much cheaper
 * than encoding them as JSON and parsing that again.
 */
export function copyableLength(result: JsonObject): number | undefined {
  const texts = contentBlocks(result).map(blockText);
  const isOnlyText = isPlainResult(result) && !texts.includes(undefined);
  // An `ExactNumber` would lose its class in the copy.
  if (!isOnlyText || withDoubles(result) !== result) return undefined;
  return texts.reduce((length, text) => length + (text?.length ?? 0), 0);
}

export function toMessage(result: JsonObject): Message {
  const length = copyableLength(result);
  return length === undefined ? Buffer.from(stringifyExact({ result })) : { result, length };
}

/** A result up to this size is given to the caller as an object, and a larger one as bytes. */
export const MAX_PARSED_BYTES = 128 * 1024;

export type MessageJob =
  | { kind: 'shape'; message: Message; verbatim: boolean; options: ShapeOptions; select?: ReadQuery }
  | { kind: 'type'; message: Message; jsonDepth: number }
  | { kind: 'pass'; message: Uint8Array; isToolResult: boolean; note?: string; jsonDepth: number };

/** Without `pieces`, a read is answered only if the worker still has the result in its cache. */
export type Job =
  MessageJob | { kind: 'read'; query: ReadQuery; limits: ShapeLimits; whole?: { raw: boolean }; pieces?: Uint8Array[] };

export interface JobOutput {
  presented: Presented;
  /** If the view leaves something out, the encrypted original, which must be stored before the view is sent. */
  pieces?: Uint8Array[];
  provenance?: Provenance;
}

export const toPresented = ({ result, tokensBefore, tokensAfter }: ShapedResult): Presented => ({
  result,
  isError: result.isError === true,
  tokensBefore,
  tokensAfter,
});

export type JobReply =
  | { kind: 'done'; output: JobOutput }
  | { kind: 'type'; type: ResultType | undefined }
  | { kind: 'not_cached' }
  | { kind: 'refused'; code: ErrorCode; problem: string; remedy: string };

export interface WorkerSettings {
  secretKeys: [string, ...string[]];
  /** How many characters of parsed results a worker caches for further reads. */
  cacheCharacters: number;
  /** A result with more values is paged as text, since its table would take too much time or memory. */
  maxValues: number;
}

/** The buffers that can be moved to another thread. A buffer that holds other data too is left out, and so is copied. */
export const transferableBuffers = (arrays: Uint8Array[]): ArrayBuffer[] =>
  arrays.flatMap(({ buffer, byteLength }) =>
    buffer instanceof ArrayBuffer && buffer.byteLength === byteLength ? buffer : [],
  );
