// Tells an agent about scripts at the moment when one would save it calls.

import type { JsonObject } from '@sluice/exact-json';
import { LRUCache } from 'lru-cache';
import type { Tool } from '../../integrations/catalog/tool.ts';
import type { UpstreamReply } from '../../integrations/upstreams/contract.ts';
import { findNextPage } from '../results/next-page.ts';
import { isVerbatim } from '../results/verbatim.ts';

/** The calls in a row, of one tool with different arguments, at which the hint is given. */
const REPEATS = 3;
/** After a hint, or a script of its own, a client gets no hint for this long. */
const QUIET_MS = 600_000;
const MAX_COMPARED_LENGTH = 200;
const MAX_COMPARED_VALUES = 20;
const MAX_CLIENTS = 20_000;

interface Recent {
  tool: string;
  outline: string | undefined;
  repeats: number;
}

type Answer = Extract<UpstreamReply, { kind: 'result' | 'large' }>;

/** Tells a repeated call from a new one without reading large arguments. Undefined if they are not all short and flat. */
function outlineArguments(args: JsonObject): string | undefined {
  const values = Object.values(args);
  const isShort = (value: unknown) => typeof value !== 'object' && String(value).length <= MAX_COMPARED_LENGTH;
  return values.length <= MAX_COMPARED_VALUES && values.every(isShort) ? values.join('\n') : undefined;
}

const callSyntax = (tool: string) => (/^[a-z_]\w*$/i.test(tool) ? `tools.${tool}` : `tools[${JSON.stringify(tool)}]`);

export function createScriptHints() {
  const recent = new LRUCache<string, Recent>({ max: MAX_CLIENTS });
  const quiet = new LRUCache<string, true>({ max: MAX_CLIENTS, ttl: QUIET_MS });

  function countRepeats(clientKey: string, tool: string, args: JsonObject): number {
    const last = recent.get(clientKey);
    const outline = outlineArguments(args);
    const repeats = last?.tool === tool ? last.repeats + Number(outline === undefined || last.outline !== outline) : 1;
    recent.set(clientKey, { tool, outline, repeats });
    return repeats;
  }

  function silence(clientKey: string) {
    quiet.set(clientKey, true);
    recent.delete(clientKey);
  }

  return {
    silence,

    /** The line to add to this result, if any. */
    hintFor(clientKey: string, tool: Tool, args: JsonObject, reply: Answer): string | undefined {
      if (quiet.has(clientKey) || (reply.kind === 'result' && reply.result.isError === true)) return undefined;
      const task = findNextPage(reply.kind === 'large' ? reply.message : reply.result)
        ? 'To go through all pages'
        : countRepeats(clientKey, tool.name, args) >= REPEATS && 'To make many such calls';
      // A file or a command's output is given byte for byte, with nothing after it.
      if (!task || isVerbatim({ tool, arguments: args })) return undefined;
      silence(clientKey);
      return `${task} at once, run sluice__run_script with code that loops over await ${callSyntax(tool.name)}(args) and returns only what you need.`;
    },
  };
}
