// Runs in a worker thread: all work on a result that takes time in proportion to its size.

import { workerData } from 'node:worker_threads';
import { SluiceError } from '@sluice/contracts';
import { type JsonObject, stringifyExact, stringifyOrdered } from '@sluice/exact-json';
import {
  hasMoreValuesThan,
  maxPassedLength,
  type ParsedResult,
  parseResult,
  type ReadQuery,
  readResult,
  resultData,
  type ShapedResult,
  type ShapeOptions,
  type SplitResult,
  shapeResult,
  splitResult,
  storedData,
} from '@sluice/shaping';
import { LRUCache } from 'lru-cache';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { createSecrets } from '../../platform/crypto/secrets.ts';
import { collectGarbage } from '../../platform/memory/collect-garbage.ts';
import { inferType, type ResultType } from '../result-types/result-type.ts';
import {
  copyableLength,
  type Job,
  type JobOutput,
  type JobReply,
  MAX_PARSED_BYTES,
  toPresented,
  transferableBuffers,
  type WorkerSettings,
} from './jobs.ts';
import { compress, seal, unpack } from './packing.ts';
import { parseResponse, parseToolResult } from './parse-response.ts';
import { noteFailedSelect, readSelection, toFallbackLimits } from './selection.ts';
import { withoutShaping } from './unshaped.ts';

/** The main thread checks expiry and permission on each read. This timeout only frees memory. */
const CACHE_MS = 120_000;
/** A smaller result is cached only once it is read. Most never are, and keeping them costs garbage collection. */
const MIN_CACHED_LENGTH = 512 * 1024;
/** For a smaller message, a garbage collection of its own costs more time than the memory is worth. */
const MIN_COLLECTED_BYTES = 16 * 2 ** 20;

const { secretKeys, cacheCharacters, maxValues }: WorkerSettings = workerData;
const secrets = createSecrets(secretKeys);
const cache = new LRUCache<string, ParsedResult>({
  maxSize: cacheCharacters,
  sizeCalculation: ({ text }) => Math.min(cacheCharacters, text.length + 1),
  ttl: CACHE_MS,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

/** A result that is large or cannot be copied goes to the main thread as bytes. */
function toOutput(shaped: ShapedResult): JobOutput {
  const presented = toPresented(shaped);
  const isCopied = (copyableLength(shaped.result) ?? Number.POSITIVE_INFINITY) <= MAX_PARSED_BYTES;
  if (isCopied) return { presented };
  return { presented: { ...presented, result: new TextEncoder().encode(stringifyExact(shaped.result)) } };
}

function shapeOrSelect(result: JsonObject, split: SplitResult, options: ShapeOptions, select: ReadQuery | undefined) {
  if (!select || result.isError === true) return shapeResult(split, options);
  try {
    const original = parseResult(split.parts, options.limits.jsonDepth);
    return { ...readSelection(result, original, select, options), hidden: { original, provenance: undefined } };
  } catch (error) {
    if (!(error instanceof SluiceError)) throw error;
    const limits = options.handle ? toFallbackLimits(options.limits) : options.limits;
    return shapeResult(split, { ...options, limits, note: noteFailedSelect(error.message, options.note) });
  }
}

async function shape({ message, verbatim, options, select }: Extract<Job, { kind: 'shape' }>): Promise<JobOutput> {
  const { handle, limits } = options;
  const result = parseToolResult(message, limits.jsonDepth);
  const asData = splitResult(result, verbatim, maxPassedLength(limits));
  const split = hasMoreValuesThan(asData.parts, maxValues)
    ? { ...asData, parts: asData.parts.map(({ text }) => ({ text, verbatim: true })) }
    : asData;
  const { hidden, ...shaped } = shapeOrSelect(result, split, options, select);
  if (!hidden || !handle) return toOutput(shaped);
  const { original, provenance } = hidden;
  if (original.text.length >= MIN_CACHED_LENGTH) cache.set(handle, original);
  return { ...toOutput(shaped), pieces: seal(await compress(split.parts), handle, secrets), provenance };
}

function pass({ message, isToolResult, note, jsonDepth }: Extract<Job, { kind: 'pass' }>): JobOutput {
  return toOutput(withoutShaping((isToolResult ? parseToolResult : parseResponse)(message, jsonDepth), note));
}

function describeType({ message, jsonDepth }: Extract<Job, { kind: 'type' }>): ResultType | undefined {
  const result = parseToolResult(message, jsonDepth);
  return result.isError === true ? undefined : inferType([resultData(result, jsonDepth)]);
}

function read({ query, limits, whole, pieces }: Extract<Job, { kind: 'read' }>): JobOutput | undefined {
  if (pieces) cache.set(query.handle, parseResult(unpack(pieces, query.handle, secrets), limits.jsonDepth));
  const original = cache.get(query.handle);
  if (!original) return undefined;
  if (!whole) return toOutput(readResult(original, query, limits));
  const json = `{"structuredContent":${stringifyOrdered(whole.raw ? original.text : storedData(original))}}`;
  return { presented: { result: new TextEncoder().encode(json), isError: false, tokensBefore: 0, tokensAfter: 0 } };
}

async function run(job: Job): Promise<JobReply> {
  switch (job.kind) {
    case 'shape':
      return { kind: 'done', output: await shape(job) };
    case 'pass':
      return { kind: 'done', output: pass(job) };
    case 'type':
      return { kind: 'type', type: describeType(job) };
    case 'read': {
      const output = read(job);
      return output ? { kind: 'done', output } : { kind: 'not_cached' };
    }
  }
}

async function runCatchingRefusal(job: Job): Promise<JobReply> {
  // A result this large will displace all that is cached, which is better freed before it is parsed.
  if (job.kind !== 'read' && job.message.length > MIN_COLLECTED_BYTES) {
    cache.clear();
    collectGarbage();
  }
  try {
    return await run(job);
  } catch (error) {
    if (!(error instanceof SluiceError)) throw error;
    return { kind: 'refused', code: error.code, problem: error.problem, remedy: error.remedy };
  }
}

export default async function handleJob(job: Job) {
  const reply = await runCatchingRefusal(job);
  const bytes = reply.kind === 'done' ? [reply.output.presented.result, ...(reply.output.pieces ?? [])] : [];
  return move({
    [transferableSymbol]: transferableBuffers(bytes.filter((each) => each instanceof Uint8Array)),
    [valueSymbol]: reply,
  });
}
