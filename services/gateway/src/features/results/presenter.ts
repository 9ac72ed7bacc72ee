import { messageOf, type Settings, SluiceError } from '@sluice/contracts';
import type { Logger } from '@sluice/service';
import { type Provenance, type ReadQuery, type ShapeLimits, shapeSmallResult, textBlock } from '@sluice/shaping';
import { bytesInFlight } from '../../platform/memory/byte-budget.ts';
import type { Presented, ResultSource, Results } from './contract.ts';
import { type JobOutput, type Message, type MessageJob, toMessage, toPresented } from './jobs.ts';
import { resolveLimits } from './limits.ts';
import { narrowingParameters } from './narrowing.ts';
import { parseSelect } from './parse-select.ts';
import type { ResultSaver } from './saver.ts';
import { noteFailedSelect, toFallbackLimits } from './selection.ts';
import { createHandle } from './store.ts';
import { withoutShaping } from './unshaped.ts';
import { isVerbatim } from './verbatim.ts';
import type { ResultWorkers } from './worker-pools.ts';

const UNPROCESSED_TEXT =
  'The tool answered, but its result was too much to process. Ask it for less; do not repeat a write.';
/** The call has taken effect, so this is not reported as its failure. */
const UNPROCESSED: JobOutput = {
  presented: toPresented({ result: { content: [textBlock(UNPROCESSED_TEXT)] }, tokensBefore: 0, tokensAfter: 0 }),
};

interface PresenterOptions {
  workers: ResultWorkers;
  saveResult: ResultSaver;
  recordOverflow(tool: ResultSource['tool'], provenance: Provenance): Promise<void>;
  settings: () => Settings;
  log: Logger;
}

/** How one result is to be shown. Without `limits` it passes unchanged. */
interface Plan {
  limits: ShapeLimits | undefined;
  select?: ReadQuery;
  note: string | undefined;
}

function planPresentation({ budget, select, note }: ResultSource, settings: Settings): Plan {
  const limits = budget && resolveLimits(budget, settings);
  if (select === undefined) return { limits, note };
  try {
    return { select: parseSelect(select), limits: limits ?? resolveLimits({}, settings), note };
  } catch (error) {
    // A `select` that is not valid becomes a note, because the tool has run all the same.
    return { limits: limits && toFallbackLimits(limits), note: noteFailedSelect(messageOf(error), note) };
  }
}

/** Turns upstream replies into callers' results: a small one on this thread, and any other in a worker. */
export function createPresenter(options: PresenterOptions): Pick<Results, 'present' | 'unwrap'> {
  const { workers, saveResult, recordOverflow, settings, log } = options;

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

  /** `toolName` is absent for a prompt or a resource. */
  function passThrough(callerId: string, message: Uint8Array, toolName?: string, note?: string) {
    const { jsonDepth } = settings().limits;
    const job = { kind: 'pass', message, isToolResult: toolName !== undefined, note, jsonDepth } as const;
    return bytesInFlight.holdDuring(message.length, tryInWorker(callerId, toolName ?? 'a prompt or a resource', job));
  }

  async function shapeAndStore(
    message: Message,
    source: ResultSource,
    limits: ShapeLimits,
    { select, note }: Plan,
  ): Promise<Presented> {
    const { callerId, connectionId, tool, sources } = source;
    const run = (job: MessageJob) => tryInWorker(callerId, tool.name, job);
    async function shape(handle: string | undefined) {
      const options = { limits, note, handle, narrowing: narrowingParameters(tool.definition) };
      const output = await run({ kind: 'shape', message, verbatim: isVerbatim(source), options, select });
      if (output) return output;
      // Paging as text needs little memory, so it is the fallback when shaping as data runs out of it.
      const textOptions = select
        ? { ...options, note: noteFailedSelect('It was too much to process.', note) }
        : options;
      return (await run({ kind: 'shape', message, verbatim: true, options: textOptions })) ?? UNPROCESSED;
    }

    const handle = createHandle();
    const { presented, pieces, provenance } = await shape(handle);
    if (!pieces) return presented;
    const stored = { handle, callerId, connectionId, tools: sources ?? [tool.name], messageBytes: message.length };
    try {
      await saveResult(stored, pieces, settings().results);
    } catch (error) {
      log.warn(`A result of ${tool.name} was not stored: ${messageOf(error)}`);
      return (await shape(undefined)).presented;
    }
    if (provenance && !sources) void recordOverflow(tool, provenance);
    return presented;
  }

  return {
    async present(reply, source) {
      const plan = planPresentation(source, settings());
      const { limits, select, note } = plan;
      if (reply.kind === 'large') {
        const { message } = reply;
        if (limits) return bytesInFlight.holdDuring(message.length, shapeAndStore(message, source, limits, plan));
        return ((await passThrough(source.callerId, message, source.tool.name, note)) ?? UNPROCESSED).presented;
      }
      const { result } = reply;
      if (!limits) return toPresented(withoutShaping(result, note));
      const small = !select && shapeSmallResult(result, limits, () => isVerbatim(source), note);
      return small ? toPresented(small) : shapeAndStore(toMessage(result), source, limits, plan);
    },

    async unwrap(message, callerId) {
      const output = await passThrough(callerId, message);
      if (!output) throw new SluiceError('result_too_large', 'The answer was too much to process.');
      return output.presented.result;
    },
  };
}
