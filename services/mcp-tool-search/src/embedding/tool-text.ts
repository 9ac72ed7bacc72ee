import { splitIdentifier } from '@sluice/contracts';
import { isObject } from '@sluice/exact-json';
import type { RankedTool } from '../ranking/index.ts';
import { fromPurpose } from '../replies/shorten.ts';
import type { EmbeddingInput } from './vectors.ts';

/** Part of each stored vector's key. Raise it when `describeTool` changes, so that tools are embedded again. */
export const TOOL_TEXT_VERSION = 2;

const MAX_TOKENS = 32;
/** More than those tokens can hold, and little enough to tokenise quickly. */
const MAX_LENGTH = 600;

const toWords = (identifier: string) => splitIdentifier(identifier.slice(0, MAX_LENGTH)).join(' ');

/** What the model reads of a tool: `github create issue: Create an issue (owner repo title)`. */
export function describeTool({ integration, definition }: RankedTool): EmbeddingInput {
  const { name, title, description = title ?? '', inputSchema } = definition.read();
  const [product, own] = [toWords(integration.name), toWords(name)];
  const parameters = isObject(inputSchema.properties) ? Object.keys(inputSchema.properties).slice(0, MAX_TOKENS) : [];
  const purpose = fromPurpose(description).slice(0, MAX_LENGTH);
  const inputs = parameters.length > 0 ? `(${parameters.map(toWords).join(' ')})` : '';
  const text = `${own.startsWith(product) ? own : `${product} ${own}`}: ${purpose} ${inputs}`;
  return { text: text.slice(0, MAX_LENGTH), maxTokens: MAX_TOKENS };
}
