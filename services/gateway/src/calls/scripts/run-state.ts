// What is stored of a run, as V8's serializer writes it. It holds every result so far, so it is always encrypted.
import { randomBytes } from 'node:crypto';
import {
  countArgumentBytes,
  countResultBytes,
  type Delivery,
  type Program,
  type ScriptFailure,
  type ScriptRequest,
  type StepOutput,
} from '../../features/scripts/sandbox/protocol.ts';
import type { History } from '../../features/scripts/sandbox/script-runner.ts';
import { MB } from '../../platform/memory/process-memory.ts';
import type { NeededApproval } from '../call.ts';

/** What a call waits for. */
export type Obstacle =
  | { for: 'approval'; needed: NeededApproval }
  | { for: 'sign-in'; message: string }
  | { for: 'answer'; inputRequestsJson: string; requestState?: string };

/** A request of the script that has no answer yet. */
export type PendingCall = Exclude<ScriptRequest, { kind: 'timer' }> & {
  obstacle?: Obstacle;
  /** The approval that was given for exactly this call. */
  approved?: Pick<NeededApproval, 'binding' | 'at'>;
  /** The person's answers to the upstream's questions, which the next attempt carries. */
  answers?: { inputResponsesJson: string; requestState?: string };
};

export interface RunState extends History {
  kind: 'state';
  /** `sluice__run_script`, or a saved script's tool. */
  tool: string;
  program: Program;
  undelivered: Delivery[];
  pending: Map<number, PendingCall>;
  /** By id, the value of `elapsedMs` at which each timer is due. */
  timers: Map<number, number>;
  /** How long the run has been running. It stands still during a pause. */
  elapsedMs: number;
  used: { calls: number; timers: number; computingMs: number; resultBytes: number };
  /** The tools whose results the script has been given. */
  sources: Set<string>;
  /** What the agent must be told, such as which defaults were applied. */
  notes: Set<string>;
  /** The approval that the run waits for, and the calls that it shows. */
  approval?: { id: string; calls: number[] };
  /** The `toolKey` of each tool that an approver has allowed for the rest of the run. */
  allowedTools: Set<string>;
}

/** How a run ended. It is kept, so that resuming a run that has ended gives its reply again. */
export interface RunEnding extends Pick<RunState, 'sources' | 'notes'> {
  kind: 'ending';
  calls: number;
  logs: string[];
  returned?: string;
  resultTypes?: StepOutput['resultTypes'];
  failure?: ScriptFailure & { sourceLine?: string };
}

export const createRunState = (tool: string, code: string, inputJson: string): RunState => ({
  kind: 'state',
  tool,
  program: { code, inputJson, seed: randomBytes(16).toString('hex') },
  steps: [],
  digest: '',
  undelivered: [],
  pending: new Map(),
  timers: new Map(),
  elapsedMs: 0,
  used: { calls: 0, timers: 0, computingMs: 0, resultBytes: 0 },
  sources: new Set(),
  notes: new Set(),
  allowedTools: new Set(),
});

/** Moves the timers that are due to the undelivered answers. */
export function fireTimers({ timers, undelivered }: RunState, elapsedMs: number) {
  for (const [id] of [...timers].filter(([, due]) => due <= elapsedMs).sort(([, a], [, b]) => a - b)) {
    timers.delete(id);
    undelivered.push({ kind: 'timer', id });
  }
}

/** A step delivers results up to this size, or a single larger one. */
const MAX_STEP_BYTES = 4 * MB;

/** Removes the answers for the next step from the undelivered ones. */
export function takeDeliveries({ undelivered }: RunState): Delivery[] {
  let bytes = 0;
  for (const [at, delivery] of undelivered.entries()) {
    bytes += countResultBytes([delivery]);
    if (bytes > MAX_STEP_BYTES) return undelivered.splice(0, Math.max(1, at));
  }
  return undelivered.splice(0);
}

/** Arguments are parsed, validated and written out again on their way to the upstream. */
const COPIES_OF_ARGUMENTS = 4;

/** About how much memory a run takes outside its engine. */
export const countHeldBytes = ({ used, pending }: RunState) =>
  used.resultBytes + countArgumentBytes([...pending.values()]) * COPIES_OF_ARGUMENTS;

/** For a run that ends outside its script. */
export const failedEnding = (message: string, calls: number): RunEnding => ({
  kind: 'ending',
  sources: new Set(),
  notes: new Set(),
  calls,
  logs: [],
  failure: { message },
});
