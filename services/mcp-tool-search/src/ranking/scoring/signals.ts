// The signals that order candidates. docs/ranking.md describes each.
import type { Signals } from './linear-model.ts';

export const WORD_SIGNALS: Signals = {
  bm25: ({ bm25 }) => bm25,
  overlap: ({ coverage }) => Math.log(1 + coverage.weighted),
  queryCovered: ({ coverage }, { maxTotal }) => coverage.unweighted / maxTotal,
  queryInName: ({ coverage }, { maxTotal }) => coverage.inName / maxTotal,
  nameAsked: ({ name }) => name.asked,
  mutual: ({ mutual }) => mutual,
  summaryAsked: ({ coverage }) => coverage.summaryAsked,
  sameObject: ({ name }) => name.sameHead,
  effect: ({ sameEffect }, { concepts }) => sameEffect / Math.log(2 + concepts.length),
  sameNumber: ({ tool }, { plural }) => Number(plural === tool.analysis.plural),
  unaskedRemoval: ({ tool, name }) => (tool.analysis.family === 'remove' ? 1 - name.sameVerb : 0),
  createsExisting: ({ tool, name }) =>
    tool.analysis.family === 'create' ? Math.max(0, name.headExisting - name.headNew) : 0,
  product: ({ coverage }) => coverage.product,
  domain: ({ coverage }) => coverage.domain,
  length: ({ tool }) => Math.log(1 + tool.analysis.tokens.length),
};

/** About the score by words of a tool that matches well. */
const GOOD_WORD_SCORE = 25;

/** Words count less where even the best candidate matches them poorly, and similarity counts more in a long query. */
export const MEANING_SIGNALS: Signals = {
  words: ({ meaning: { wordScore, bestWordScore } }) => wordScore * (bestWordScore / GOOD_WORD_SCORE) ** 2,
  similarity: ({ meaning }, { concepts }) => meaning.similarity * Math.log(2 + concepts.length),
  integrationSimilarity: ({ meaning }) => meaning.integrationSimilarity,
};

/** `ranking: strict`. Each signal's weight is larger than all that the later ones can add. */
export const STRICT_WEIGHTS = { overlap: 10, effect: 2, bm25: 1 };
export const STRICT_SIGNALS: Signals = {
  overlap: ({ coverage }, { maxScores }) =>
    coverage.scores.filter((score, at) => 2 * score > (maxScores[at] ?? 0)).length,
  effect: ({ sameEffect }) => Math.sign(sameEffect),
  bm25: ({ bm25 }) => bm25,
};
