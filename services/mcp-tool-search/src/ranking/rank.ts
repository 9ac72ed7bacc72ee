// One search: parse the query, retrieve candidates, order them, and judge whether any of them fits.
import { occursIn } from '@sluice/bm25s';
import { findPromotions, weighPromotions } from './promotion.ts';
import { listKeywords } from './query/keywords.ts';
import { Lexicon } from './query/lexicon.ts';
import { parseQuery } from './query/query.ts';
import type { Candidate } from './scoring/candidate.ts';
import { deprecationAdjustments } from './scoring/deprecation.ts';
import { exactNames } from './scoring/exact-names.ts';
import { hasClearAnswer, isInDoubt, type Scorers, someFits, sortCandidates } from './scoring/order.ts';
import { addCandidates, addMeaning, retrieveByWords } from './scoring/retrieval.ts';
import type { TermIndex } from './scoring/term-index.ts';
import { type WeightedQuery, weighQuery } from './scoring/weighted-query.ts';
import type { Hit, Ranking, RankOptions } from './types.ts';

/** The score added for each level of exact-name match. It exceeds any other score. */
const EXACT_NAME_SCORE = 1000;

export function prepareQuery(text: string, index: TermIndex, mask: Uint8Array): WeightedQuery {
  const { analyser, senses, retriever } = index;
  const lexicon = new Lexicon(analyser.terms, senses, (id) => occursIn(retriever.matrix, id, mask));
  return weighQuery(parseQuery(text, lexicon), index);
}

/**
 * Undefined if the model is not to be used: words leave no doubt, it is overloaded, or a candidate has no vector yet.
 * It adds nothing to the vocabulary's translation of a Spanish query.
 */
export async function findSimilarities(
  { text, language }: WeightedQuery,
  sorted: readonly Candidate[],
  { compare, mask }: Pick<RankOptions, 'compare' | 'mask'>,
) {
  const similarities = language === 'english' && isInDoubt(sorted) ? await compare?.(text, mask) : undefined;
  return sorted.some(({ index }) => Number.isNaN(similarities?.[index])) ? undefined : similarities;
}

function addToScore(hit: Hit, signal: string, value: number) {
  hit.score += value;
  if (hit.signals) hit.signals[signal] = value;
}

export async function rank(text: string, index: TermIndex, scorers: Scorers, options: RankOptions): Promise<Ranking> {
  const { mask, limit, explain, compare } = options;
  const query = prepareQuery(text, index, mask);
  const keywords = listKeywords(query);
  const exact = exactNames(text, index, mask);
  const promotions = findPromotions(keywords, index, options);
  const { candidates, rest } = retrieveByWords(query, index, mask, limit);
  addCandidates(candidates, [...exact.keys(), ...promotions.map(({ index }) => index)], query, index);

  let scorer = scorers.words;
  sortCandidates(candidates, scorer, query);
  if (compare && scorers.meaning && exact.size === 0) {
    const similarities = await findSimilarities(query, candidates, options);
    if (similarities) {
      addMeaning(candidates, similarities, scorer.order, query, index);
      scorer = scorers.meaning;
      sortCandidates(candidates, scorer, query);
    }
  }

  const fits = exact.size > 0 || someFits(candidates, scorer, query);
  const promoted = weighPromotions(promotions, fits);
  const adjustments = deprecationAdjustments(candidates);
  const best = candidates[0]?.score ?? 0;
  const hits = candidates.map((candidate) => {
    const { index, score } = candidate;
    const hit: Hit = { index, score, exact: exact.has(index) };
    if (explain) hit.signals = scorer.order.explain(candidate, query);
    addToScore(hit, 'deprecation', adjustments.get(candidate) ?? 0);
    const promotion = promoted.get(index);
    hit.promotedBy = promotion?.signal;
    if (promotion) addToScore(hit, promotion.signal, Math.max(0, best + promotion.margin - hit.score));
    addToScore(hit, 'exactName', EXACT_NAME_SCORE * (exact.get(index) ?? 0));
    return hit;
  });
  hits.sort((a, b) => b.score - a.score || a.index - b.index);

  const notReranked = (hits.at(-1)?.score ?? 0) - 1;
  for (const { index, bm25 } of rest) {
    if (hits.length >= limit) break;
    if (candidates.some((candidate) => candidate.index === index)) continue;
    hits.push({ index, score: notReranked + bm25, exact: false, signals: explain ? { notReranked, bm25 } : undefined });
  }
  const weak = !fits && ![...promoted.values()].some(({ margin }) => margin > 0);
  return {
    hits: hits.slice(0, Math.max(limit, exact.size)),
    weak,
    confident: fits && hasClearAnswer(candidates),
    keywords,
  };
}
