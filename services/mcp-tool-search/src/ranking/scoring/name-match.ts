// How much of a tool's name a query asks for, word by word.

import type { NameWord } from '../tools/tool-name.ts';
import { MATCH, NAME_WORDS, VERB } from '../weights.ts';
import type { BoundQuery } from './binding.ts';
import type { IndexedTool } from './term-index.ts';
import type { Use } from './use.ts';

export interface NameMatch {
  /** The share of the name that is asked for. Its head and its rare words count most. */
  asked: number;
  /** The share that comes in the query's own order. */
  inOrder: number;
  /** How surely the name's head is asked for at all, and as the query's own head. */
  headAsked: number;
  sameHead: number;
  /** How surely its head is spoken of as something that is there already, and as something that is not. */
  headExists: number;
  headIsNew: number;
}

/** A verb is asked for best by a verb, and a noun by a noun: "starred repositories" is not "star a repository". */
function fitOf({ role }: NameWord, { concept: { verbal }, asked }: Use, query: BoundQuery): number {
  if (role !== 'verb') return asked * (1 - (1 - MATCH.nounByVerb) * verbal);
  const least = MATCH.verbByNoun + (MATCH.verbBesideVerb - MATCH.verbByNoun) * Math.abs(query.writes);
  return asked * (least + (1 - least) * Math.min(1, verbal / VERB));
}

function noteHead(match: NameMatch, { head, existing }: Use['concept'], fit: number) {
  match.headAsked = Math.max(match.headAsked, fit);
  if (head) match.sameHead = Math.max(match.sameHead, fit);
  if (existing) match.headExists = Math.max(match.headExists, fit);
  else match.headIsNew = Math.max(match.headIsNew, fit);
}

function matchName(
  name: readonly NameWord[],
  { analysis, prefixes }: IndexedTool,
  query: BoundQuery,
  idfs: Float32Array,
) {
  const match: NameMatch = { asked: 0, inOrder: 0, headAsked: 0, sameHead: 0, headExists: 0, headIsNew: 0 };
  let size = 0;
  let previous: Use | undefined;
  for (const word of name) {
    const { term, phrase, role } = word;
    let asked = 0;
    let best: Use | undefined;
    // First the word's own uses, then those of its phrase.
    for (let id = term; ; id = phrase) {
      for (let use = query.uses[id]; use !== undefined; use = use.next) {
        const fit = fitOf(word, use, query);
        if (role === 'head') noteHead(match, use.concept, fit);
        if (fit < asked) continue;
        asked = fit;
        best = use;
      }
      if (id === phrase) break;
    }
    // A query without a verb asks to look.
    if (role === 'verb' && analysis.family === 'look') asked = Math.max(asked, MATCH.impliedLook * (1 - query.verbal));
    const part = role === 'head' ? NAME_WORDS.head : role === 'verb' ? NAME_WORDS.verb : 1;
    const weight =
      (prefixes.includes(term) ? NAME_WORDS.prefix : part) *
      (phrase === term ? 1 : NAME_WORDS.inPhrase) *
      Math.sqrt(idfs[term] ?? 0);
    size += weight;
    match.asked += weight * asked;
    if (best && previous && best.place === previous.place + 1) match.inOrder += asked / name.length;
    previous = best;
  }
  match.asked /= size || 1;
  return match;
}

/** The best match among a tool's name, title and aliases. */
export function bestNameMatch(tool: IndexedTool, query: BoundQuery, idfs: Float32Array): NameMatch {
  let best = matchName(tool.analysis.name, tool, query, idfs);
  for (const name of tool.analysis.otherNames) {
    const match = matchName(name, tool, query, idfs);
    if (match.asked > best.asked) best = match;
  }
  return best;
}
