// Measures how much of a tool's name a query asks for.
import type { Query } from '../query/query.ts';
import type { Analysis } from '../tools/analysis.ts';
import type { NameWord } from '../tools/tool-name.ts';
import { PARAMETERS } from '../weights.ts';
import type { TermIndex } from './term-index.ts';
import type { TermMatch } from './weighted-query.ts';

export interface NameMatch {
  /** The share of the name that is asked for. Rare words count most. */
  asked: number;
  /** How certainly the name's verb, and its main noun, are the query's. */
  sameVerb: number;
  sameHead: number;
  /** How far the query asks for the name's main noun: as something that exists, and as something new. */
  headExisting: number;
  headNew: number;
}

/**
 * A verb is best asked for by a verb, and a noun by a noun: "starred repositories" is not "star a repository". A verb's
 * synonym hardly asks for a noun at all: "create" may mean "file", but not in `create_file`.
 */
function weighMatch({ role }: NameWord, { asked, concept: { verbal } }: TermMatch): number {
  if (role === 'verb') return verbal > 0 ? asked : asked * PARAMETERS.nameVerbByNoun;
  return asked * (1 - verbal * (1 - PARAMETERS.nameNounByVerb * asked ** 2));
}

function noteRole(result: NameMatch, { role, phrase }: NameWord, { term, asked, concept }: TermMatch) {
  if (role === 'verb' && term === phrase) result.sameVerb = Math.max(result.sameVerb, asked * concept.verbal);
  if (role !== 'head') return;
  if (concept.head) result.sameHead = Math.max(result.sameHead, asked);
  if (concept.existing) result.headExisting = Math.max(result.headExisting, asked);
  else result.headNew = Math.max(result.headNew, asked);
}

export function matchName(
  { name, family }: Analysis,
  { verbal }: Query,
  { matchesByTerm, idfs }: TermIndex,
): NameMatch {
  // A query without a verb asks to list, get or search.
  const impliedVerb = family === 'look' ? PARAMETERS.impliedVerb * (1 - verbal) : 0;
  const result = { asked: 0, sameVerb: 0, sameHead: 0, headExisting: 0, headNew: 0 };
  let totalWeight = 0;
  for (const word of name) {
    const { term, phrase, role } = word;
    let asked = role === 'verb' ? impliedVerb : 0;
    // The word's own matches first, then those of the phrase that it belongs to.
    for (let id = term; ; id = phrase) {
      for (let match = matchesByTerm[id]; match !== undefined; match = match.next) {
        noteRole(result, word, match);
        asked = Math.max(asked, weighMatch(word, match));
      }
      if (id === phrase) break;
    }
    const weight = Math.sqrt(idfs[term] ?? 0);
    totalWeight += weight;
    result.asked += weight * asked;
  }
  result.asked /= totalWeight || 1;
  return result;
}
