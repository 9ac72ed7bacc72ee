// One call of a script, through the pipeline.

import { type ErrorCode, messageOf, SluiceError, splitName } from '@sluice/contracts';
import { isObject, type JsonObject, parseExact, stringifyExact } from '@sluice/exact-json';
import { findBuiltInTool, READ_RESULT_TOOL } from '../../features/built-in/tools.ts';
import type { Write } from '../../features/scripts/run-store.ts';
import type { Delivery } from '../../features/scripts/sandbox/protocol.ts';
import { isSignInError } from '../../integrations/connections/refusals.ts';
import { isPersonal, needsSignIn } from '../../integrations/connections/sharing.ts';
import type { NeededApproval, RequestContext, ScriptCallHooks } from '../call.ts';
import type { Run } from './run.ts';
import type { Obstacle, PendingCall } from './run-state.ts';

const MAX_SUMMARY_LENGTH = 300;
const MAX_SUMMARY_VALUE_LENGTH = 60;
const MAX_ERROR_LENGTH = 4000;
const MAX_NOTES = 5;
/** A script must not catch these and go on: the agent has to see them. */
const ENDS_THE_RUN: ErrorCode[] = ['definition_changed', 'unauthenticated', 'cancelled', 'approval_denied'];

export interface CallControl extends Pick<RequestContext, 'signal' | 'onProgress'> {
  /** Runs just before a write is sent, and throws if the run has failed meanwhile. */
  admitWrite(): void;
}

export type CallResult = { delivery: Delivery } | { obstacle: Obstacle };

const clip = (text: string, length: number) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** Long values are clipped first, so that the short ones, which usually identify the write, are all shown. */
function summarise(args: JsonObject): string {
  const members = Object.entries(args).map(
    ([name, value]) => `${name}:${clip(stringifyExact(value), MAX_SUMMARY_VALUE_LENGTH)}`,
  );
  return clip(`{${members.join(',')}}`, MAX_SUMMARY_LENGTH);
}

function parseArguments(call: PendingCall, jsonDepth: number): JsonObject {
  if (call.kind === 'stored') return { handle: call.handle };
  let args: unknown;
  try {
    args = parseExact(call.argumentsJson, jsonDepth);
  } catch (error) {
    throw new SluiceError('arguments_invalid', `The arguments of ${call.tool} cannot be sent: ${messageOf(error)}.`);
  }
  if (isObject(args)) return args;
  throw new SluiceError('arguments_invalid', `${call.tool} takes one object, as in tools.NAME({ id: 1 }).`, '');
}

const toIdentifier = (name: string) => name.replace(/[^\w$]/g, '_');

/** `tools.my_app__get_item` also names `my-app__get-item`, unless that is ambiguous. */
function resolveName({ parts: { toolAccess, configStore }, context }: Run, name: string): string {
  if (toolAccess.permitted(context, name)) return name;
  const builtIn = findBuiltInTool(configStore.snapshot, context, name);
  if (builtIn && builtIn !== READ_RESULT_TOOL)
    throw new SluiceError(
      'forbidden',
      `A script cannot run another script, such as ${name}.`,
      'Call its tools directly.',
    );
  const [only, ...others] = toolAccess
    .all(context)
    .filter(({ integration }) => name.startsWith(toIdentifier(integration.name)))
    .flatMap(({ tools }) => tools.filter((tool) => toIdentifier(tool.name) === name));
  return only && others.length === 0 ? only.name : name;
}

function canSignIn({ parts, context }: Run, tool: string): boolean {
  const settings = parts.configStore.snapshot.integrations.get(splitName(tool)?.integration ?? '')?.settings;
  return (
    settings !== undefined && needsSignIn(settings) && (!isPersonal(settings) || context.caller.personId !== undefined)
  );
}

function readAnswers({ answers }: PendingCall): Pick<RequestContext, 'inputResponses' | 'requestState'> {
  const inputResponses = answers && parseExact(answers.inputResponsesJson, Number.POSITIVE_INFINITY);
  return { inputResponses: isObject(inputResponses) ? inputResponses : undefined, requestState: answers?.requestState };
}

async function prepareToWrite({ parts, invocation, record }: Run) {
  // The run's own record is committed too, so that after a crash the audit shows what its writes belong to.
  await parts.audit.commit(invocation.entry);
  const earlier = record.isResumable ? undefined : await record.findEarlierRun();
  if (!earlier) return;
  const [fate, remedy] =
    earlier.status === 'paused'
      ? ['is paused', `Go on with it by sending ${JSON.stringify({ resume: earlier.id })} instead.`]
      : ['was interrupted', 'Leave them out of the code: sending it unchanged once more repeats them.'];
  const problem = `An earlier run of the same code ${fate} after the writes below, so this run has sent none.`;
  throw new SluiceError('cancelled', problem, remedy);
}

/** Rejects only with an error that ends the run. Any other failure is delivered to the script. */
export async function makeCall(run: Run, call: PendingCall, control: CallControl): Promise<CallResult> {
  const { parts, context, state, record } = run;
  const { id } = call;
  let name = call.kind === 'stored' ? READ_RESULT_TOOL.name : call.tool;
  let args: JsonObject = {};
  let write: Write | undefined;
  let needed: NeededApproval | undefined;

  /** The reply says what happened even if the database cannot. There, the write stays `unknown`. */
  async function concludeWrite(outcome: Write['outcome']) {
    if (write) await record.recordWrite({ ...write, outcome }).catch(() => {});
  }

  const script: ScriptCallHooks = {
    run: record.id,
    readsWhole: call.kind === 'stored' ? { raw: call.raw } : undefined,
    findApproval: ({ binding, toolKey, at }) =>
      call.approved?.binding === binding ? call.approved.at : state.allowedTools.has(toolKey) ? at : undefined,
    onApprovalNeeded(approval) {
      needed = approval;
    },
    async beforeWrite() {
      run.readyToWrite ??= prepareToWrite(run);
      await run.readyToWrite;
      control.admitWrite();
      write = { call: id, tool: name, summary: summarise(args), outcome: 'unknown' };
      await record.recordWrite(write);
    },
    // A call that carries answers has reached the upstream once already.
    onUnsent: () => concludeWrite(call.answers ? 'unknown' : 'unsent'),
    async onAnswer({ isError, sources, note }) {
      for (const source of sources) state.sources.add(source);
      if (note && state.notes.size < MAX_NOTES) state.notes.add(`${name}: ${note}`);
      await concludeWrite(isError ? 'failed' : 'done');
    },
  };
  const failure = (code: string, message: string): CallResult => ({
    delivery: { kind: 'error', id, source: name, code, message: message.slice(0, MAX_ERROR_LENGTH) },
  });

  try {
    name = resolveName(run, name);
    args = parseArguments(call, parts.configStore.snapshot.settings.limits.jsonDepth);
    const { signal, onProgress } = control;
    // Unlike a spread that adds members, this gives every call's context the same hidden class in V8.
    const callContext = Object.assign({}, context, readAnswers(call), { meta: undefined, signal, onProgress, script });
    const outcome = await run.callTool(parts, callContext, { name, arguments: args, budget: undefined });
    if (outcome.kind === 'input_required') {
      const { inputRequests, requestState } = outcome;
      return { obstacle: { for: 'answer', inputRequestsJson: stringifyExact(inputRequests), requestState } };
    }
    if (outcome.kind === 'error') {
      await concludeWrite('failed');
      return failure('upstream_error', `${name} failed with error ${outcome.error.code}: ${outcome.error.message}`);
    }
    const result = outcome.result instanceof Uint8Array ? outcome.result : stringifyExact(outcome.result);
    const source = call.kind === 'stored' ? `stored(${JSON.stringify(call.handle)})` : name;
    return { delivery: { kind: 'result', id, source, result, raw: call.raw && call.kind === 'call' } };
  } catch (error) {
    if (needed) return { obstacle: { for: 'approval', needed } };
    if (isSignInError(error)) {
      // An upstream that refuses the credential has not acted on the call.
      await script.onUnsent();
      if (canSignIn(run, name)) return { obstacle: { for: 'sign-in', message: error.message } };
    }
    if (!(error instanceof SluiceError) || ENDS_THE_RUN.includes(error.code)) throw error;
    return failure(error.code, error.message);
  }
}
