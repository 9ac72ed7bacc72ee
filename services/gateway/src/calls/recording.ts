import { type ErrorCode, SluiceError } from '@sluice/contracts';
import { type JsonObject, stringifyExact } from '@sluice/exact-json';
import { ARGUMENTS_PURPOSE, type Entry } from '../audit/record.ts';
import type { Tool } from '../listings/tool.ts';
import type { Gateway } from '../parts.ts';
import type { Presented } from '../results/contract.ts';
import { storable } from '../state/rows.ts';
import { markCall } from '../telemetry/spans.ts';
import type { Asker, Outcome } from './call.ts';

const LONGEST_NAME = 320;

const begin = ({ audit }: Gateway, { caller, requestId }: Asker, action: string, name: string) =>
  audit.begin({
    kind: 'call',
    callerId: caller.id,
    caller: caller.name,
    action,
    tool: storable(name, LONGEST_NAME),
    requestId,
  });

/** For a call that is turned away before it is known what it would run. */
export function recordRefusal(gateway: Gateway, asker: Asker, action: string, name: string, code: ErrorCode) {
  gateway.audit.finish(begin(gateway, asker, action, name), code);
}

/** Runs a call under an audit record, which `run` fills in. However the call ends, the record says so. */
export async function onRecord(
  gateway: Gateway,
  asker: Asker,
  action: string,
  name: string,
  run: (entry: Entry) => Promise<Outcome>,
): Promise<Outcome> {
  const started = performance.now();
  const entry = begin(gateway, asker, action, name);
  let ending = 'internal';
  try {
    const outcome = await run(entry);
    if (outcome.kind === 'result') ending = entry.outcome === 'sent' ? 'ok' : entry.outcome;
    else ending = outcome.kind === 'error' ? 'upstream_error' : outcome.kind;
    return outcome;
  } catch (error) {
    if (error instanceof SluiceError) ending = error.code;
    throw error;
  } finally {
    entry.durationMs = Math.round((performance.now() - started) * 100) / 100;
    gateway.audit.finish(entry, ending);
    if (asker.span) markCall(asker.span, entry);
  }
}

export function recordTool(entry: Entry, { digest, access }: Tool) {
  entry.digest = digest;
  entry.access = access;
}

export function recordArguments({ configured, secrets }: Gateway, entry: Entry, args: JsonObject) {
  if (configured.snapshot.settings.audit.arguments)
    entry.arguments = secrets.seal(ARGUMENTS_PURPOSE, stringifyExact(args)).toString('hex');
}

export function recordResult(entry: Entry, { result, isError, tokensBefore, tokensAfter }: Presented): Outcome {
  if (isError) entry.outcome = 'tool_error';
  entry.tokensBefore = tokensBefore;
  entry.tokensAfter = tokensAfter;
  return { kind: 'result', result };
}
