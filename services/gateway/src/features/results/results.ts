import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { messageOf, type Settings, SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { isObject, parseExact } from '@sluice/exact-json';
import { every, type Logger } from '@sluice/service';
import {
  type ReadQuery,
  resultData,
  type ShapedResult,
  type ShapeLimits,
  type ShapeOptions,
  shapeSmallResult,
  textBlock,
} from '@sluice/shaping';
import { bytesInFlight } from '../../platform/memory/byte-budget.ts';
import { inferType } from '../result-types/result-type.ts';
import type { Presented, ResultSource, Results } from './contract.ts';
import { type JobOutput, MAX_PARSED_BYTES, type Message, type MessageJob, toMessage } from './jobs.ts';
import { resolveLimits } from './limits.ts';
import { narrowingParameters } from './narrowing.ts';
import { createOverflows } from './overflows.ts';
import { parseSelect } from './parse-select.ts';
import { parseQuery } from './read-tool.ts';
import { createResultSaver } from './saver.ts';
import { noteFailedSelect, toFallbackLimits } from './selection.ts';
import { deleteExpired, deleteResultsOf, findResult, loadPieces } from './store.ts';
import { withoutShaping } from './unshaped.ts';
import { isVerbatim } from './verbatim.ts';
import { createResultWorkers } from './worker-pools.ts';

/** The type of a result up to the first size is inferred on the main thread, and of one up to the second in a worker. */
const TYPE_INFERENCE_BYTES = { inPlace: 16 * 1024, inWorker: 3 * 2 ** 20 };
/** Separates the tools of a script's stored result. */
const SOURCE_SEPARATOR = '\n';
const WORKER_SCRIPT = new URL('./results-worker.js', import.meta.url);
const SWEEP_MS = 60_000;
const HANDLE_BYTES = 10;
const HANDLE = /^[\da-f]{1,64}$/;

const UNPROCESSED_TEXT =
  'The tool answered, but its result was too much to process. Ask it for less; do not repeat a write.';
/** The call has taken effect, so this is not reported as its failure. */
const UNPROCESSED: JobOutput = {
  result: { content: [textBlock(UNPROCESSED_TEXT)] },
  isError: false,
  tokensBefore: 0,
  tokensAfter: 0,
};

export interface ResultsOptions {
  database: Database;
  /** Only worker threads encrypt and decrypt results, so they get the keys. */
  secretKeys: [string, ...string[]];
  log: Logger;
  settings: () => Settings;
  /** The bundled worker.ts, if it is not beside this code. */
  script?: URL;
}

const unknownHandle = () =>
  new SluiceError('handle_unknown', 'No result is stored under that handle: it has expired, or is not yours.');

function fromWorker({ result, isError, tokensBefore, tokensAfter }: JobOutput): Presented {
  const isSmall = result instanceof Uint8Array && result.length <= MAX_PARSED_BYTES;
  const parsed = isSmall && parseExact(new TextDecoder().decode(result), Number.POSITIVE_INFINITY);
  return { result: isObject(parsed) ? parsed : result, isError, tokensBefore, tokensAfter };
}

const fromShaped = ({ result, tokensBefore, tokensAfter }: ShapedResult): Presented => ({
  result,
  isError: result.isError === true,
  tokensBefore,
  tokensAfter,
});

/** A `select` that is not valid becomes a note, because the tool has run all the same. */
function checkSelect(source: ResultSource): { select?: ReadQuery; note?: string } {
  try {
    return { select: source.select === undefined ? undefined : parseSelect(source.select), note: source.note };
  } catch (error) {
    return { note: noteFailedSelect(messageOf(error), source.note) };
  }
}

export function createResults({
  database,
  secretKeys,
  log,
  settings,
  script = WORKER_SCRIPT,
}: ResultsOptions): Results {
  const workers = createResultWorkers(script, secretKeys, log);
  const saveResult = createResultSaver(database, workers.hasBacklog);
  const overflows = createOverflows(database, log);
  const sweeping = every(SWEEP_MS, 'Deleting expired results', log, async () => {
    await deleteExpired(database);
    await overflows.deleteOld();
  });

  /** Undefined if the worker crashes or times out, or if its queue is full. */
  async function tryInWorker(callerId: string, origin: string, job: MessageJob): Promise<JobOutput | undefined> {
    try {
      return await workers.run(callerId, job, job.message.length);
    } catch (error) {
      if (error instanceof SluiceError && error.code !== 'gateway_busy') throw error;
      log.error(`A result of ${origin} (${job.message.length} bytes) was not processed: ${messageOf(error)}`);
      return undefined;
    }
  }

  /** `source` is absent for a prompt or a resource. */
  function passThrough(callerId: string, message: Uint8Array, source?: ResultSource) {
    const { jsonDepth } = settings().limits;
    const job = { kind: 'pass', message, isToolResult: source !== undefined, note: source?.note, jsonDepth } as const;
    const origin = source?.tool.name ?? 'a prompt or a resource';
    return bytesInFlight.holdDuring(message.length, tryInWorker(callerId, origin, job));
  }

  async function shape(
    message: Message,
    source: ResultSource,
    limits: ShapeLimits,
    select?: ReadQuery,
  ): Promise<Presented> {
    const { callerId, connectionId, tool, note } = source;
    const handle = randomBytes(HANDLE_BYTES).toString('hex');
    const options = { limits, note, narrowing: narrowingParameters(tool.definition) };
    // Paging as text needs little memory, so it is the fallback when shaping as data runs out of it.
    const fallbackNote = select ? noteFailedSelect('It was too much to process.', note) : note;
    const attempt = async (options: ShapeOptions) =>
      (await tryInWorker(callerId, tool.name, {
        kind: 'shape',
        message,
        verbatim: isVerbatim(source),
        options,
        select,
      })) ??
      (await tryInWorker(callerId, tool.name, {
        kind: 'shape',
        message,
        verbatim: true,
        options: { ...options, note: fallbackNote },
      })) ??
      UNPROCESSED;
    const output = await attempt({ ...options, handle });
    if (!output.hidden) return fromWorker(output);
    const { pieces, provenance } = output.hidden;
    const stored = {
      handle,
      callerId,
      connectionId,
      tool: source.sources?.join(SOURCE_SEPARATOR) ?? tool.name,
      messageBytes: message.length,
    };
    try {
      await saveResult(stored, pieces, settings().results);
    } catch (error) {
      log.warn(`A result of ${tool.name} was not stored: ${messageOf(error)}`);
      return fromWorker(await attempt({ ...options, handle: undefined }));
    }
    if (provenance && !source.sources) void overflows.record(tool, provenance);
    return fromWorker(output);
  }

  return {
    async present(reply, given) {
      const { select, note } = checkSelect(given);
      const source = { ...given, note };
      const budget = select ? (source.budget ?? {}) : source.budget;
      const asked = budget && resolveLimits(budget, settings());
      const limits = asked && !select && given.select !== undefined ? toFallbackLimits(asked) : asked;
      if (reply.kind === 'large') {
        if (limits) return bytesInFlight.holdDuring(reply.message.length, shape(reply.message, source, limits, select));
        return fromWorker((await passThrough(source.callerId, reply.message, source)) ?? UNPROCESSED);
      }
      const { result } = reply;
      if (!limits) return fromShaped(withoutShaping(result, note));
      const quick = !select && shapeSmallResult(result, limits, () => isVerbatim(source), note);
      return quick ? fromShaped(quick) : shape(toMessage(result), source, limits, select);
    },

    async inferType(reply, callerId) {
      const { jsonDepth } = settings().limits;
      const message = reply.kind === 'large' ? reply.message : toMessage(reply.result);
      if (reply.kind === 'result' && message.length <= TYPE_INFERENCE_BYTES.inPlace)
        return reply.result.isError === true ? undefined : inferType([resultData(reply.result, jsonDepth)]);
      if (message.length > TYPE_INFERENCE_BYTES.inWorker) return undefined;
      // The caller's own result goes to a worker first.
      await setImmediate();
      return workers.inferType(callerId, message, jsonDepth);
    },

    async unwrap(message, callerId) {
      const output = await passThrough(callerId, message);
      if (!output) throw new SluiceError('result_too_large', 'The answer was too much to process.');
      return fromWorker(output).result;
    },

    async read(args, { callerId, budget, whole, mayRead }) {
      const query = parseQuery(args);
      const stored = HANDLE.test(query.handle) ? await findResult(database, query.handle, callerId) : undefined;
      if (!stored) throw unknownHandle();
      const lost = stored.tool.split(SOURCE_SEPARATOR).find((tool) => tool && !mayRead(tool));
      if (lost) throw new SluiceError('forbidden', `That result came from ${lost}, which you may no longer use.`);
      const job = { kind: 'read', query, whole, limits: resolveLimits(budget, settings()) } as const;
      const readFromDatabase = async () => {
        const pieces = await loadPieces(database, query.handle, stored.pieces);
        return pieces && workers.run(callerId, { ...job, pieces }, stored.messageBytes);
      };
      try {
        const output = (await workers.run(callerId, job, stored.messageBytes)) ?? (await readFromDatabase());
        if (!output) throw unknownHandle();
        return fromWorker(output);
      } catch (error) {
        if (error instanceof SluiceError) throw error;
        log.error(`Reading a result of ${stored.tool} failed: ${messageOf(error)}`);
        throw new SluiceError('read_invalid', 'That read was too much to process.', 'Ask for less, or read with raw.');
      }
    },

    forget: (connectionIds) => deleteResultsOf(database, connectionIds),
    suggestions: overflows.suggestions,
    async close() {
      await Promise.all([sweeping.stop(), workers.close()]);
    },
  };
}
