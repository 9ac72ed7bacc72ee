// A tool's text as BM25 reads it: the term ids of each field.
import type { Document } from '@sluice/bm25s';
import { GRAMMARS } from '../language/grammar.ts';
import { PARAMETERS } from '../weights.ts';
import { phraseAt, type Word } from './terms.ts';

/**
 * The summary is the description's first sentence, and details are the descriptions of parameters. The product is the
 * integration's name and aliases, and the domain its description.
 */
export const FIELDS = ['name', 'summary', 'description', 'parameters', 'details', 'product', 'domain'] as const;
export const FIELD = {
  name: FIELDS.indexOf('name'),
  summary: FIELDS.indexOf('summary'),
  product: FIELDS.indexOf('product'),
};

/** What a match in each field counts for, relative to one in the summary. */
export function listFieldWeights(): number[] {
  const { inName, inDescription, inParameters, inDetails, inProduct, inDomain } = PARAMETERS;
  return [inName, 1, inDescription, inParameters, inDetails, inProduct, inDomain];
}

const { particles } = GRAMMARS.english;

/** The term ids of the words and phrases, without stop words. Names keep particles such as "on" and "off". */
export function toTermIds(words: readonly Word[], isName = false): number[] {
  const ids: number[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (word && (!word.stopWord || (isName && particles.has(word.text)))) ids.push(word.id);
    const phrase = phraseAt(words, at);
    if (phrase) ids.push(phrase.id);
  }
  return ids;
}

export const distinct = (ids: readonly number[]) => [...new Set(ids)];

export function buildDocument(fields: Record<(typeof FIELDS)[number], readonly number[]>): Document {
  const lists = FIELDS.map((field) => fields[field]);
  let length = 0;
  const ends = lists.map((ids) => (length += ids.length));
  const tokens = new Uint32Array(length);
  let at = 0;
  for (const ids of lists) for (const id of ids) tokens[at++] = id;
  return { tokens, ends };
}
