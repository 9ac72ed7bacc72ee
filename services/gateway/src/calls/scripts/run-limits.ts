// The limits of one run. Each function gives the words for a limit that has been passed, or else undefined.
import type { Settings } from '@sluice/contracts';
import { MAX_DATA_SHARE, type SandboxLimits, type ScriptFailure } from '../../features/scripts/sandbox/protocol.ts';
import { MB } from '../../platform/memory/process-memory.ts';
import type { RunState } from './run-state.ts';

const MAX_TIMERS = 10_000;

export type RunLimits = Settings['scripting'];

export const toSandboxLimits = ({ scripting, limits }: Settings): SandboxLimits => ({
  computingMs: scripting.computingMs,
  memoryBytes: scripting.memoryMb * MB,
  argumentBytes: limits.requestBytes,
  jsonDepth: limits.jsonDepth,
});

export function describeSandboxLimit({ computingMs, memoryMb }: RunLimits, limit: ScriptFailure['limit']) {
  if (limit === 'computing') return `It reached the limit of ${computingMs} ms of computing (scripting.computingMs).`;
  return limit && `It reached the limit of ${memoryMb} MB of memory (scripting.memoryMb).`;
}

/** `asked` are the new requests, which `used` does not count yet. */
export function checkRequests(limits: RunLimits, used: RunState['used'], asked: { calls: number; timers: number }) {
  if (used.timers + asked.timers > MAX_TIMERS) return `It reached the limit of ${MAX_TIMERS} timers.`;
  if (used.calls + asked.calls <= limits.calls) return undefined;
  return `It reached the limit of ${limits.calls} calls (scripting.calls): it had made ${used.calls} and asked for ${asked.calls} more.`;
}

/** `bytes` is the size of a new result, which `used` does not count yet. */
export function checkResult({ memoryMb }: RunLimits, used: RunState['used'], bytes: number) {
  const maxResultMb = memoryMb * MAX_DATA_SHARE;
  if (bytes > maxResultMb * MB)
    return `One of its results is over the limit of ${maxResultMb} MB, a quarter of scripting.memoryMb. Ask for less, or use select.`;
  if (used.resultBytes + bytes <= memoryMb * MB) return undefined;
  return `Its results together reached the limit of ${memoryMb} MB (scripting.memoryMb).`;
}
