import { availableParallelism } from 'node:os';
import { codeOf, type Mask, type Settings, SluiceError } from '@sluice/contracts';
import { isObject, type JsonObject, parseExact, stringifyExact } from '@sluice/exact-json';
import type { Logger } from '@sluice/service';
import { LRUCache } from 'lru-cache';
import { LARGE_REPLY_BYTES, type UpstreamReply } from '../../../integrations/upstreams/contract.ts';
import type { Secrets } from '../../../platform/crypto/secrets.ts';
import { bytesInFlight } from '../../../platform/memory/byte-budget.ts';
import { MB } from '../../../platform/memory/process-memory.ts';
import { WorkerPool } from '../../../platform/workers/worker-pool.ts';
import { estimatePatternCost } from './custom-patterns.ts';
import { createHide } from './placeholders.ts';
import { maskData, maskResult } from './result-masker.ts';
import { createTextMasker, type MaskText } from './text-masker.ts';
import type { MaskingJob } from './worker.ts';

const WORKER_SCRIPT = new URL('./masking-worker.js', import.meta.url);
const POOL = { threads: Math.min(availableParallelism(), 4), heapMb: 512, idleMs: 30_000, timeoutMs: 45_000 };
/** Larger messages take turns on a thread of their own, which bounds their memory and delays no usual one. */
const HUGE = { bytes: 3 * MB, pool: { ...POOL, threads: 1, heapMb: 640, idleMs: 1000 } };
/** A result goes to a worker thread if its mask's patterns would take longer than this. */
const MAX_PATTERN_MS = 5;
const MAX_CACHED_CALLERS = 10_000;

const patternCosts = new LRUCache({ max: 10_000, memoMethod: estimatePatternCost });

/** One caller's view of one integration. */
export interface Masker {
  reply(reply: UpstreamReply): Promise<UpstreamReply>;
  /** For a progress notification, or an item of a list of prompts or resources. */
  object(value: JsonObject): JsonObject;
  /** For a failure to get a reply, which may quote what the upstream said. */
  failure(error: unknown): unknown;
}

/** Everything that any of the masks hides. Undefined if that is nothing. */
export function combineMasks(masks: (Mask | undefined)[]): Mask | undefined {
  if (!masks.some(Boolean)) return undefined;
  const union = <Item>(pick: (mask: Mask) => Item[] | undefined) => [
    ...new Set(masks.flatMap((mask) => (mask && pick(mask)) ?? [])),
  ];
  const combined = {
    kinds: union(({ kinds }) => kinds),
    fields: union(({ fields }) => fields),
    patterns: union(({ patterns }) => patterns),
  };
  return Object.values(combined).some(({ length }) => length > 0) ? combined : undefined;
}

/** Only a question's message is masked. Its URL and the choices of its form must stay usable for the person. */
const maskQuestion = (question: unknown, maskText: MaskText) =>
  isObject(question) && isObject(question.params) && typeof question.params.message === 'string'
    ? { ...question, params: { ...question.params, message: maskText(question.params.message) } }
    : question;

export type Masking = ReturnType<typeof createMasking>;

export function createMasking(parts: { secrets: Secrets; log: Logger; settings(): Settings }) {
  const { secrets, log, settings } = parts;
  const createPool = (options: typeof POOL) =>
    new WorkerPool<MaskingJob, Uint8Array>({ ...options, script: WORKER_SCRIPT, log });
  const [usual, huge] = [createPool(POOL), createPool(HUGE.pool)];
  // Derived from the secret key, so that every replica gives a caller the same placeholders.
  const keys = new LRUCache({
    max: MAX_CACHED_CALLERS,
    memoMethod: (callerId: string) => secrets.sign('placeholder key', callerId).slice(callerId.length + 1),
  });

  async function maskInWorker(callerId: string, job: MaskingJob): Promise<Uint8Array> {
    try {
      const { length } = job.message;
      return await bytesInFlight.holdDuring(length, (length > HUGE.bytes ? huge : usual).run(callerId, job));
    } catch (error) {
      // A parser's message would quote the data.
      log.error(`A result of ${job.message.length} bytes could not be masked (${codeOf(error)})`);
      const problem = 'The call was answered, but its result could not be masked, so it is withheld.';
      throw new SluiceError('result_too_large', problem, 'Ask for less; do not repeat a write.');
    }
  }

  function createMasker(callerId: string, mask: Mask): Masker {
    const key = keys.memo(callerId);
    const maskText = createTextMasker(mask, createHide(key));
    const msPerMb = (mask.patterns ?? []).reduce((total, pattern) => total + patternCosts.memo(pattern), 0);
    const maxLengthHere = (MAX_PATTERN_MS / msPerMb) * MB;
    const maskMessage = (message: Uint8Array) =>
      maskInWorker(callerId, { message, mask, key, jsonDepth: settings().limits.jsonDepth });

    async function maskParsed(result: JsonObject): Promise<JsonObject> {
      const json = maxLengthHere < LARGE_REPLY_BYTES ? stringifyExact({ result }) : '';
      if (json.length <= maxLengthHere) return maskResult(result, maskText);
      const masked = await maskMessage(Buffer.from(json));
      const response = parseExact(new TextDecoder().decode(masked), Number.POSITIVE_INFINITY);
      return isObject(response) && isObject(response.result) ? response.result : {};
    }

    return {
      object: (value) => maskResult(value, maskText),
      failure(error) {
        if (!(error instanceof SluiceError) || error.code === 'approval_pending') return error;
        const problem = maskText(error.problem);
        return problem === error.problem ? error : new SluiceError(error.code, problem, error.remedy);
      },
      async reply(reply) {
        switch (reply.kind) {
          case 'result':
            return { ...reply, result: await maskParsed(reply.result) };
          case 'large':
            return { ...reply, message: await maskMessage(reply.message) };
          case 'input_required': {
            const questions = Object.entries(reply.inputRequests).map(([id, each]) => [
              id,
              maskQuestion(each, maskText),
            ]);
            return { ...reply, inputRequests: Object.fromEntries(questions) };
          }
          case 'error': {
            const { code, message, data } = reply.error;
            const error = {
              code,
              message: maskText(message),
              ...(data !== undefined && { data: maskData(data, maskText) }),
            };
            return { ...reply, error };
          }
        }
      },
    };
  }

  return {
    /** `masks` are those of the caller's roles and of the integration. Undefined if they hide nothing. */
    maskerFor(callerId: string, masks: (Mask | undefined)[]): Masker | undefined {
      const mask = combineMasks(masks);
      return mask && createMasker(callerId, mask);
    },
    close: () => Promise.all([usual.close(), huge.close()]),
  };
}
