// `returns`: the type of a tool's result, as a search reply shows it.
import { type Definition, OPERATION_META, type SearchReply } from '@sluice/contracts';
import { isObject, type JsonObject } from '@sluice/exact-json';
import { countTokens } from '@sluice/shaping';
import { LRUCache } from 'lru-cache';
import type { Tool } from '../../integrations/catalog/tool.ts';
import { typeFromSchema } from './from-schema.ts';
import type { LearnedTypes } from './learned-types.ts';
import { renderType } from './render.ts';
import type { ResultType } from './result-type.ts';

/**
 * Characters, for a query that is the tool's full name, and for the first two tools of any other. Few scripts use more
 * of a write's result than its id.
 */
const MAX_LENGTHS = {
  named: 1500,
  ranked: [
    { read: 850, write: 150 },
    { read: 250, write: 0 },
  ],
};

const tokenCounts = new LRUCache<string, number>({ max: 2000, memoMethod: (text) => countTokens(text) });
const declaredTypes = new WeakMap<Tool, ResultType | undefined>();
const renderings = new WeakMap<ResultType, Map<number, string>>();

/** The schema that an MCP tool or an OpenAPI operation declares for its result. */
function findResultSchema(definition: Definition): JsonObject | undefined {
  const meta = '_meta' in definition && isObject(definition._meta) ? definition._meta : {};
  const operation = meta[OPERATION_META];
  const responseSchema =
    isObject(operation) && isObject(operation.responseSchema) ? operation.responseSchema : undefined;
  return definition.outputSchema ?? responseSchema;
}

/** A schema that says no more than "an object" is of no use, and the learned type is shown instead. */
function findDeclaredType(tool: Tool): ResultType | undefined {
  if (!declaredTypes.has(tool)) {
    const schema = findResultSchema(tool.definition);
    const type = schema && typeFromSchema(schema);
    declaredTypes.set(
      tool,
      type && !/^(object|unknown)(\[])?$/.test(renderType(type, MAX_LENGTHS.named)) ? type : undefined,
    );
  }
  return declaredTypes.get(tool);
}

function renderCached(type: ResultType, maxLength: number): string {
  const known = renderings.get(type) ?? new Map<number, string>();
  const text = known.get(maxLength) ?? renderType(type, maxLength);
  renderings.set(type, known.set(maxLength, text));
  return text;
}

/** Where a tool's entry in a reply ends, or -1 if the entry has no schema. A schema is an entry's last member. */
function findEntryEnd(text: string, name: string): number {
  const start = text.indexOf(`{"name":${JSON.stringify(name)},"description":`);
  const tokens = /"(?:[^"\\]|\\.)*"|[{}]/g;
  tokens.lastIndex = start;
  let [depth, hasSchema] = [0, false];
  for (let token = start < 0 ? null : tokens.exec(text); token; token = tokens.exec(text)) {
    depth += token[0] === '{' ? 1 : token[0] === '}' ? -1 : 0;
    hasSchema ||= depth > 1;
    if (depth === 0) return hasSchema ? token.index : -1;
  }
  return -1;
}

/**
 * Adds `returns` to the first tools of a reply, within the tokens that it has to spare. This is the gateway's work,
 * since nothing that comes from a result may reach mcp-tool-search.
 */
export async function addReturns(
  learnedTypes: LearnedTypes,
  callerId: string,
  query: string,
  reply: SearchReply,
  findTool: (name: string) => Tool | undefined,
): Promise<string> {
  let { text, spareTokens } = reply;
  const isNamed = reply.shown[0]?.name.toLowerCase() === query.toLowerCase();
  const maxLengths = isNamed
    ? [{ read: MAX_LENGTHS.named, write: MAX_LENGTHS.named }]
    : MAX_LENGTHS.ranked.slice(0, reply.ranked);
  for (const [rank, { read, write }] of maxLengths.entries()) {
    const tool = findTool(reply.shown[rank]?.name ?? '');
    const maxLength = tool?.access === 'read' ? read : write;
    if (!tool || maxLength === 0) continue;
    const type = findDeclaredType(tool) ?? (await learnedTypes.find(callerId, tool));
    const end = type ? findEntryEnd(text, tool.name) : -1;
    if (!type || end < 0) continue;
    const member = `,"returns":${JSON.stringify(renderCached(type, maxLength))}`;
    // Tokens can join differently where the member meets its neighbours.
    const tokens = isNamed ? 0 : tokenCounts.memo(member) + 2;
    if (tokens > spareTokens && !isNamed) continue;
    spareTokens -= tokens;
    text = text.slice(0, end) + member + text.slice(end);
  }
  return text;
}
