// What the ranker keeps of one tool: its terms by field, the words of its name, and what it does.
import type { Document } from '@sluice/bm25s';
import type { Definition } from '@sluice/contracts';
import type { Effect } from '../language/lines.ts';
import type { RankedIntegration, RankedTool } from '../types.ts';
import { findDeprecationNotice } from './deprecation.ts';
import { buildDocument, distinct, toTermIds } from './fields.ts';
import { readSchema } from './schema-text.ts';
import type { Terms, Word } from './terms.ts';
import { type Family, type NameWord, readName } from './tool-name.ts';

const MAX_NAME_LENGTH = 200;
const MAX_SUMMARY_LENGTH = 240;
const MAX_DESCRIPTION_LENGTH = 6000;
const MAX_DOMAIN_LENGTH = 500;
export const MAX_ALIASES = 50;
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?:\s|$)|[。！？]|\n\s*\n|\n(?=\s*[-*#A-Z])/;

export interface Analysis extends Document {
  name: NameWord[];
  effect: Effect | undefined;
  family: Family | undefined;
  /** It deals with many things rather than one. */
  plural: boolean;
  /** If it is deprecated, the words of the notice. */
  deprecation: string[] | undefined;
}

/** A description's first sentence, and the rest. */
function splitDescription(text: string): [string, string] {
  const description = text.slice(0, MAX_DESCRIPTION_LENGTH).trim();
  const opening = description.slice(0, MAX_SUMMARY_LENGTH);
  let end = opening.search(SENTENCE_END);
  if (end <= 0) end = description === opening ? opening.length : opening.lastIndexOf(' ') + 1;
  return [description.slice(0, end), description.slice(end)];
}

function readTitles(definition: Definition): string[] {
  const title = definition.title ?? definition.annotations?.title;
  return typeof title === 'string' ? [title.slice(0, MAX_NAME_LENGTH)] : [];
}

/** A tool that is not declared read-only may still read, so the verb of its name is trusted first. */
const declaredEffect = ({ access }: RankedTool, definition: Definition): Effect | undefined =>
  access === 'read' ? 'read' : definition.annotations?.readOnlyHint === false ? 'write' : undefined;

function distinctIn(texts: readonly string[], terms: Terms): number[] {
  const words: Word[] = [];
  for (const text of texts) terms.read(text, words);
  return distinct(toTermIds(words));
}

/** What all the tools of one integration share. */
export const analyseIntegration = ({ name, aliases, description }: RankedIntegration, terms: Terms) => ({
  // Many servers repeat their own name in each tool's, where it says nothing.
  repeated: distinctIn([name], terms),
  product: distinctIn([name, ...aliases], terms),
  domain: distinctIn([description.slice(0, MAX_DOMAIN_LENGTH)], terms),
});
export type IntegrationAnalysis = ReturnType<typeof analyseIntegration>;

export function analyse(tool: RankedTool, { repeated, product, domain }: IntegrationAnalysis, terms: Terms): Analysis {
  const definition = tool.definition.read();
  const readAsName = (text: string) => terms.read(text.slice(0, MAX_NAME_LENGTH));
  const titles = readTitles(definition);
  const own = readAsName(definition.name);
  const others = titles.concat(tool.aliases.slice(0, MAX_ALIASES)).map(readAsName);
  const [sentence, rest] = splitDescription(definition.description ?? '');
  const summary = terms.read(sentence);
  const schema = readSchema(definition.inputSchema);
  const inNames = toTermIds(own, true).concat(...others.map((name) => toTermIds(name, true)));
  const { tokens, ends } = buildDocument({
    name: distinct(inNames).filter((id) => !repeated.includes(id)),
    summary: toTermIds(summary).concat(distinctIn(schema.operations, terms)),
    description: toTermIds(terms.read(rest)),
    parameters: distinctIn(schema.parameters, terms),
    details: distinctIn(schema.descriptions, terms),
    product,
    domain,
  });

  const { words: name, effect, family, plural } = readName(own, repeated);
  return {
    tokens,
    ends,
    name,
    effect: effect ?? declaredEffect(tool, definition),
    family,
    plural,
    deprecation: findDeprecationNotice([...titles, sentence + rest]),
  };
}
