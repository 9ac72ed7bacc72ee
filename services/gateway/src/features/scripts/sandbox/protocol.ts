// The messages between the gateway and the thread that runs a script. A script is deterministic: the same program and
// the same steps give the same requests. That is how a run is rebuilt after a pause or on another thread, with no call
// sent again.
import { MB } from '../../../platform/memory/process-memory.ts';

export interface Program {
  code: string;
  /** The value of `input`, as JSON text. */
  inputJson: string;
  /** 16 bytes that seed `Math.random`, in hex. */
  seed: string;
}

/** Data is copied several times on its way in or out, so one result, or all arguments, may take this share of a run's memory. */
export const MAX_DATA_SHARE = 1 / 4;

export interface SandboxLimits {
  computingMs: number;
  memoryBytes: number;
  argumentBytes: number;
  jsonDepth: number;
}

export interface ScriptStart {
  program: Program;
  limits: SandboxLimits;
}

export interface SandboxSettings {
  modules: Record<'engine' | 'encoding' | 'structuredClone', WebAssembly.Module>;
}

/** With `raw`, the script gets the result's text instead of its data. */
export type ScriptRequest =
  | { kind: 'call'; id: number; tool: string; argumentsJson: string; raw: boolean }
  | { kind: 'stored'; id: number; handle: string; raw: boolean }
  | { kind: 'timer'; id: number; delayMs: number };

export const countArgumentBytes = (requests: ScriptRequest[]) =>
  requests.reduce((total, request) => total + (request.kind === 'call' ? request.argumentsJson.length : 0), 0);

/** The answer to a request. `result` is a whole tool result as JSON, and `source` is its tool or handle. */
export type Delivery =
  | { kind: 'result'; id: number; source: string; result: string | Uint8Array; raw: boolean }
  | { kind: 'error'; id: number; source: string; code: string; message: string }
  | { kind: 'timer'; id: number };

export const countResultBytes = (deliveries: Delivery[]) =>
  deliveries.reduce((total, delivery) => total + (delivery.kind === 'result' ? delivery.result.length : 0), 0);

/** The first step starts the script. `time` is what `Date.now()` gives throughout the step. */
export interface Step {
  time: number;
  deliveries: Delivery[];
}

/** A step with more data than this takes hundreds of megabytes, as its data is copied and parsed. */
export const LARGE_STEP_BYTES = 8 * MB;

export interface StepMessage {
  kind: 'step';
  run: number;
  /** Sent with the first step. */
  start?: ScriptStart;
  /** Whether other runs may use the thread too. */
  isShared: boolean;
  step: Step;
  timeoutMs: number;
}

export type ThreadMessage = StepMessage | { kind: 'discard'; run: number };

export interface StepReply {
  output: StepOutput;
  /** The memory of this run's engine, and of all engines that the thread has in use. */
  engineBytes: number;
  threadBytes: number;
}

export interface ScriptFailure {
  message: string;
  line?: number;
  /** The limit that was reached. */
  limit?: 'computing' | 'memory';
}

export interface StepOutput {
  requests: ScriptRequest[];
  logs: string[];
  /** Rejections that the script has not handled so far. */
  unhandled: string[];
  /** A digest of all requests so far. */
  digest: string;
  durationMs: number;
  /** Set by the step in which the script returns. `text` is a string as it is, or any other value as JSON. */
  returned?: { text: string | undefined };
  failure?: ScriptFailure;
  /** For each source of a result so far, the type of its data. Set if the script may have misread one. */
  resultTypes?: [source: string, type: string][];
}
