import type { Definition } from '@sluice/contracts';
import { stringifyExact } from '@sluice/exact-json';
import { countTokens } from '@sluice/shaping';
import { LRUCache } from 'lru-cache';
import { parseDefinition, type Tool } from '../../../integrations/catalog/tool.ts';

const MAX_CACHED_COUNTS = 200_000;

const tokenCounts = new LRUCache<string, number>({ max: MAX_CACHED_COUNTS });

/** Counts the tokens in the parts of a definition that clients send to a model. */
export const countDefinitionTokens = ({ name, description, inputSchema }: Definition) =>
  countTokens(stringifyExact({ name, description, inputSchema }));

/** What a tool would cost in an agent's context if it were listed. */
export function countToolTokens(tool: Tool): number {
  const key = `${tool.integration} ${tool.digest}`;
  let tokens = tokenCounts.get(key);
  if (tokens === undefined) {
    tokens = countDefinitionTokens({ ...parseDefinition(tool.json), name: tool.name });
    tokenCounts.set(key, tokens);
  }
  return tokens;
}
