import {
  DEFAULT_SEARCH_TOKENS,
  FieldError,
  type MeasuredText,
  PlaygroundCall,
  PlaygroundResult,
  PlaygroundSearch,
  PlaygroundSearchResult,
  SCRIPT_META,
  ScriptStatus,
  SluiceError,
} from '@sluice/contracts';
import { isObject, type JsonObject, parseExact, stringifyExact } from '@sluice/exact-json';
import type { App } from '@sluice/service';
import { blockText, contentBlocks, countTokens, estimateTokens } from '@sluice/shaping';
import type { FastifyRequest } from 'fastify';
import { Check } from 'typebox/value';
import type { RequestContext } from '../../../calls/call.ts';
import { findUpstreamTarget } from '../../../calls/target.ts';
import type { Results } from '../../../features/results/contract.ts';
import { readRequestId } from '../../../platform/http/request-id.ts';
import type { Gateway } from '../../gateway.ts';
import { executeTool } from '../../helper-tools/execute.ts';
import { runSearch } from '../../helper-tools/search.ts';
import { assertRolesExist } from '../access/roles.ts';
import { getPrincipal } from '../requests/authorization.ts';

// Above these sizes, parsing and counting tokens would block the event loop for other callers.
const MAX_PARSED_BYTES = 2 ** 21;
const MAX_CHARACTERS = 200_000;

function measureText(text: string, length = text.length): MeasuredText {
  const clipped = length > MAX_CHARACTERS;
  return {
    text: text.slice(0, MAX_CHARACTERS),
    tokens: clipped ? estimateTokens(length) : countTokens(text),
    clipped,
  };
}

/** Joins a result's text blocks. A binary block, such as an image, is shown as its MIME type. */
function extractText(result: JsonObject): string {
  const blocks = contentBlocks(result);
  if (blocks.length === 0 && result.structuredContent !== undefined) return stringifyExact(result.structuredContent);
  const describeBlock = (block: unknown) =>
    isObject(block) && block.data ? `[${block.mimeType}]` : stringifyExact(block);
  return blocks.map((block) => blockText(block) ?? describeBlock(block)).join('\n');
}

/** `source` is a tool result, or the UTF-8 JSON of a result or of the JSON-RPC response that contains it. */
function decodeResult(source: JsonObject | Uint8Array): { result: JsonObject; reading: MeasuredText } {
  if (!(source instanceof Uint8Array)) return { result: source, reading: measureText(extractText(source)) };
  const text = new TextDecoder().decode(source.subarray(0, MAX_PARSED_BYTES));
  const parsed = source.length <= MAX_PARSED_BYTES && parseExact(text, Number.POSITIVE_INFINITY);
  if (!isObject(parsed)) return { result: {}, reading: measureText(text, source.length) };
  return decodeResult('jsonrpc' in parsed && isObject(parsed.result) ? parsed.result : parsed);
}

function findNextPageArguments({ _meta }: JsonObject): string | undefined {
  const provenance = isObject(_meta) && _meta['sluice/provenance'];
  return isObject(provenance) && provenance.next ? stringifyExact(provenance.next) : undefined;
}

/** The context of an agent that has these roles, the admin's name and connections, and no support for elicitation. */
function createPlaygroundContext(gateway: Gateway, request: FastifyRequest, roles: string[]): RequestContext {
  assertRolesExist(gateway, roles);
  const { id, name, person } = getPrincipal(request);
  const caller = { id: `playground:${id}`, name, roles, personId: person?.id, person };
  return {
    caller,
    clientKey: caller.id,
    requestId: readRequestId(request.headers),
    elicitation: { form: false, url: false },
    signal: new AbortController().signal,
  };
}

function findStructuredContent(result: JsonObject): MeasuredText | undefined {
  const isBesideText = result.structuredContent !== undefined && contentBlocks(result).length > 0;
  return isBesideText ? measureText(stringifyExact(result.structuredContent)) : undefined;
}

/** The console may not know a tool's class yet when the call is made, so it has the gateway check. */
async function assertConfirmed(gateway: Gateway, context: RequestContext, { name, allowDestructive }: PlaygroundCall) {
  if (allowDestructive !== false) return;
  // The pipeline's own lookup also finds a tool that is not listed yet. If it fails, the call reports why.
  const call = { name: name.trim(), arguments: {}, budget: undefined };
  const target = await findUpstreamTarget(gateway, context, call).catch(() => undefined);
  if (target?.access !== 'destructive') return;
  const error = new SluiceError(
    'request_invalid',
    `${name} is destructive, and was not run.`,
    'Confirm the call first.',
  );
  throw new FieldError(error, 'allowDestructive');
}

async function runTool(
  gateway: Gateway,
  requestContext: RequestContext,
  call: PlaygroundCall,
): Promise<Omit<PlaygroundResult, 'durationMs'>> {
  await assertConfirmed(gateway, requestContext, call);
  // Captures the upstream's result before shaping, so that one call gives both versions.
  let original: JsonObject | Uint8Array | undefined;
  const present: Results['present'] = (reply, source) => {
    // Shaping transfers the bytes to a worker, so they are copied.
    if (source.budget) original = reply.kind === 'large' ? new Uint8Array(reply.message) : reply.result;
    return gateway.results.present(reply, source);
  };
  try {
    const outcome = await executeTool(
      { ...gateway, results: { ...gateway.results, present } },
      { ...requestContext, budget: {} },
      { name: call.name, arguments: call.arguments, max_tokens: call.maxTokens },
    );
    if (outcome.kind !== 'result')
      throw new SluiceError('request_invalid', `${call.name} asks for input.`, 'Run it from a client that can answer.');
    const { result, reading } = decodeResult(outcome.result);
    const script = isObject(result._meta) && result._meta[SCRIPT_META];
    const upstream = original && decodeResult(original);
    return {
      shaped: reading,
      raw: upstream?.reading,
      structured: upstream && findStructuredContent(upstream.result),
      isError: result.isError === true,
      next: findNextPageArguments(result),
      script: Check(ScriptStatus, script) ? script : undefined,
    };
  } catch (error) {
    if (!(error instanceof SluiceError)) throw error;
    return { shaped: measureText(error.message), isError: true, refusal: error.code };
  }
}

export function playgroundRoutes(api: App, gateway: Gateway) {
  const tags = ['playground'];

  api.post(
    '/playground/search',
    {
      config: { changesNothing: true },
      schema: {
        tags,
        summary: 'Search as an agent with these roles, and see why each tool ranks where it does',
        body: PlaygroundSearch,
        response: { 200: PlaygroundSearchResult },
      },
    },
    async (request) => {
      const { roles, maxTokens = DEFAULT_SEARCH_TOKENS, ...search } = request.body;
      const requestContext = { ...createPlaygroundContext(gateway, request, roles), searchTokens: maxTokens };
      const { text, weak, shown, ranked, explanations = [] } = await runSearch(gateway, requestContext, search, true);
      const names = shown.map(({ name }) => name);
      return {
        reply: measureText(text),
        weak,
        ranked: names.slice(0, ranked),
        context: names.slice(ranked),
        explanations,
      };
    },
  );

  api.post(
    '/playground/call',
    {
      // The pipeline records the call.
      config: { skipAudit: true },
      schema: {
        tags,
        summary: 'Run a tool once as an agent with these roles, and see its result before and after shaping',
        body: PlaygroundCall,
        response: { 200: PlaygroundResult },
      },
    },
    async (request) => {
      const started = Date.now();
      const result = await runTool(
        gateway,
        createPlaygroundContext(gateway, request, request.body.roles),
        request.body,
      );
      return { ...result, durationMs: Date.now() - started };
    },
  );
}
