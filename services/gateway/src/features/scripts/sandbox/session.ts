// One script in one engine, advanced a step at a time. Runs in a worker thread.
import { hash } from 'node:crypto';
import { messageOf } from '@sluice/contracts';
import { textBlock } from '@sluice/shaping';
import { LRUCache } from 'lru-cache';
import { JSException } from 'quickjs-wasi';
import { compile, describeSyntaxError } from '../compile.ts';
import type { Engine, EngineUser } from './engine.ts';
import type { Answer } from './guest-runtime.ts';
import {
  countArgumentBytes,
  type Delivery,
  MAX_DATA_SHARE,
  type Program,
  type SandboxLimits,
  type ScriptFailure,
  type ScriptRequest,
  type StepMessage,
  type StepOutput,
} from './protocol.ts';
import { RecentResultTypes } from './recent-result-types.ts';
import { toDataJson, toScriptValue } from './script-value.ts';
import { startStopwatch } from './stopwatch.ts';

const SCRIPT_FILE = 'script';
const MAX_LOG_LENGTH = 2 ** 18;
const MAX_RETURN_LENGTH = 2 ** 24;
const MAX_MESSAGE_LENGTH = 2500;
const MAX_NAME_LENGTH = 400;
/** What a request counts for beside its arguments. */
const REQUEST_OVERHEAD = 2 * MAX_NAME_LENGTH;
const MAX_UNHANDLED_REPORTED = 3;
/** The engine holds a batch of results as text beside their data, so a batch ends at this length. */
const MAX_BATCH_LENGTH = 2 ** 16;
/** What a script tends to return when it reads a member that does not exist. */
const SUSPICIOUS_RETURN = /^(?:\[\]|\{\}|null|NaN|\[null[nul,\]]*|\{"undefined":.*)$/;
/** 2^53 has 16 digits. */
const MAY_HOLD_BIG_INTEGER = /(?:^|[:,[])\s*-?\d{16}/;

/** A saved script has the same code each time, and so has a run that is rebuilt. */
const compiled = new LRUCache({ max: 50, memoMethod: (code: string) => compile(code) });

/** The innermost line of the script in a stack trace of the engine. */
function findLine(stack: string): number | undefined {
  const line = new RegExp(`[ (]${SCRIPT_FILE}:(\\d+)`).exec(stack)?.[1];
  return line ? Number(line) : undefined;
}

export class Session implements EngineUser {
  /** False once the engine has been stopped in the middle of a computation. */
  isEngineReusable = true;
  readonly #unhandled = new Map<number, string>();
  readonly #resultTypes = new RecentResultTypes();
  #output: Pick<StepOutput, 'requests' | 'logs' | 'returned' | 'failure'> = { requests: [], logs: [] };
  #digest = '';
  #hasStarted = false;
  #wasInterrupted = false;
  #lastId = 0;
  #logLength = 0;
  #requestLength = 0;
  #time = 0;
  #timeoutMs = 0;
  #computedMs = () => 0;

  constructor(
    readonly engine: Engine,
    private readonly program: Program,
    private readonly limits: SandboxLimits,
  ) {
    engine.attach(this);
  }

  step({ step, timeoutMs }: Pick<StepMessage, 'step' | 'timeoutMs'>): StepOutput {
    this.#computedMs = startStopwatch();
    this.#output = { requests: [], logs: [] };
    this.#time = step.time;
    this.#timeoutMs = timeoutMs;
    try {
      if (!this.#hasStarted) this.#start();
      this.#deliver(step.deliveries);
    } catch (error) {
      this.isEngineReusable = false;
      this.#output.failure = this.#describeFailure(error);
    }
    // The engine turns an interruption inside a promise into a rejection, which the script may have caught.
    if (this.#wasInterrupted) {
      this.isEngineReusable = false;
      this.#output.failure = { message: '', limit: 'computing' };
    }
    const { failure, returned, requests } = this.#output;
    if (requests.length > 0) this.#digest = hash('sha256', this.#digest + JSON.stringify(requests), 'base64');
    const mayHaveMisread = failure || SUSPICIOUS_RETURN.test(returned?.text?.slice(0, 100) ?? '');
    return {
      ...this.#output,
      resultTypes: mayHaveMisread ? this.#resultTypes.describe() : undefined,
      unhandled: [...this.#unhandled.values()].slice(0, MAX_UNHANDLED_REPORTED),
      digest: this.#digest,
      durationMs: this.#computedMs(),
    };
  }

  #start() {
    const { engine, program } = this;
    this.#hasStarted = true;
    engine.invoke('start', engine.evaluate(compiled.memo(program.code), SCRIPT_FILE), program.seed, program.inputJson);
    engine.runPendingJobs();
  }

  #deliver(deliveries: Delivery[]) {
    let batch: string[] = [];
    let length = 0;
    for (const [at, delivery] of deliveries.entries()) {
      const answer = this.#toAnswerJson(delivery);
      batch.push(answer);
      length += answer.length;
      // A timer fires alone, so that promises settle before and after it as they do elsewhere in JavaScript.
      const next = deliveries[at + 1];
      if (next && next.kind !== 'timer' && delivery.kind !== 'timer' && length < MAX_BATCH_LENGTH) continue;
      const json = `[${batch.join(',')}]`;
      [batch, length] = [[], 0];
      this.engine.invoke('deliver', json, MAY_HOLD_BIG_INTEGER.test(json));
      this.engine.runPendingJobs();
      if (this.#output.failure) return;
    }
  }

  #toAnswerJson(delivery: Delivery): string {
    const { id } = delivery;
    if (delivery.kind === 'timer') return JSON.stringify({ id, isTimer: true } satisfies Answer);
    const failure = (code: string, message: string) =>
      JSON.stringify({ id, error: { code, message, tool: delivery.source } } satisfies Answer);
    if (delivery.kind === 'error') return failure(delivery.code, delivery.message);
    const value = toScriptValue(delivery, this.limits.jsonDepth);
    if (value.kind === 'error') return failure('tool_error', value.message);
    this.#resultTypes.add(delivery.source, value.json);
    return `{"id":${id},"data":${value.json}${value.headersJson ? `,"headers":${value.headersJson}` : ''}}`;
  }

  #describeFailure(error: unknown): ScriptFailure {
    const message = messageOf(error).slice(0, MAX_MESSAGE_LENGTH);
    if (this.isOutOfTime()) return { message, limit: 'computing' };
    if (error instanceof JSException) {
      const line = findLine(error.stack ?? '');
      return message === 'out of memory'
        ? { message, line, limit: 'memory' }
        : { message: `${error.name}: ${message}`, line };
    }
    return describeSyntaxError(error, this.program.code) ?? { message };
  }

  /** Requests leave the engine, so they would otherwise escape its memory limit. */
  #request(request: ScriptRequest): number {
    this.#requestLength += REQUEST_OVERHEAD + countArgumentBytes([request]);
    if (this.#requestLength > this.limits.memoryBytes * MAX_DATA_SHARE)
      throw new RangeError('The arguments of all calls together are over a quarter of scripting.memoryMb.');
    this.#output.requests.push(request);
    return request.id;
  }

  call(tool: string, argumentsJson: string, raw: boolean) {
    if (Buffer.byteLength(argumentsJson) > this.limits.argumentBytes)
      throw new RangeError(`The arguments are over ${this.limits.argumentBytes} bytes (limits.requestBytes).`);
    return this.#request({
      kind: 'call',
      id: ++this.#lastId,
      tool: tool.slice(0, MAX_NAME_LENGTH),
      argumentsJson,
      raw,
    });
  }

  stored(handle: string, raw: boolean) {
    return this.#request({ kind: 'stored', id: ++this.#lastId, handle: handle.slice(0, MAX_NAME_LENGTH), raw });
  }

  timer(delayMs: number) {
    return this.#request({ kind: 'timer', id: ++this.#lastId, delayMs: Math.max(0, delayMs || 0) });
  }

  parse(text: string) {
    return toDataJson({ content: [textBlock(text)] }, this.limits.jsonDepth);
  }

  log(line: string) {
    const room = MAX_LOG_LENGTH - this.#logLength;
    if (room <= 0) return;
    this.#logLength += line.length + 1;
    this.#output.logs.push(line.length + 1 < room ? line : `${line.slice(0, room)}… (the rest of the log was dropped)`);
  }

  returned(text?: string) {
    if (text && text.length > MAX_RETURN_LENGTH)
      throw new RangeError(`The script returned over ${MAX_RETURN_LENGTH} characters. Return less.`);
    this.#output.returned = { text };
  }

  failed(message: string, stack: string) {
    this.#output.failure = { message: message.slice(0, MAX_MESSAGE_LENGTH), line: findLine(stack) };
  }

  onRejection(promise: number, description: string | undefined) {
    if (description === undefined) this.#unhandled.delete(promise);
    else this.#unhandled.set(promise, description.slice(0, MAX_NAME_LENGTH));
  }

  now() {
    return this.#time;
  }

  isOutOfTime() {
    this.#wasInterrupted ||= this.#computedMs() > this.#timeoutMs;
    return this.#wasInterrupted;
  }
}
