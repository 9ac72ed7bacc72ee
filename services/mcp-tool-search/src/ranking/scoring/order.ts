// Orders candidates, and judges how far that order can be trusted.
import type { RankingSettings } from '../types.ts';
import type { Weights } from '../weights.ts';
import type { Candidate } from './candidate.ts';
import { FIT_BY_MEANING, FIT_BY_WORDS } from './fit.ts';
import { createLinearModel, type LinearModel } from './linear-model.ts';
import { MEANING_SIGNALS, STRICT_SIGNALS, STRICT_WEIGHTS, WORD_SIGNALS } from './signals.ts';
import type { WeightedQuery } from './weighted-query.ts';

/** A reply is weak unless one of this many first candidates fits. */
export const JUDGED_CANDIDATES = 3;
/** The embedding model is skipped from the certainty `enough`. From `clear`, or that `mutual`, the answer is clear. */
const CERTAINTY = { enough: 0.4, clear: 0.55, clearMutual: 0.75 };

export interface Scorer {
  order: LinearModel;
  /** The log-odds that a candidate does what was asked. */
  fit: LinearModel;
}

export interface Scorers {
  words: Scorer;
  /** The strict order does not use the embedding model. */
  meaning?: Scorer;
}

export function createScorers(ranking: RankingSettings['ranking'], weights: Weights): Scorers {
  const fit = createLinearModel(FIT_BY_WORDS, weights.fitByWords);
  if (ranking === 'strict') return { words: { order: createLinearModel(STRICT_SIGNALS, STRICT_WEIGHTS), fit } };
  return {
    words: { order: createLinearModel(WORD_SIGNALS, weights.words), fit },
    meaning: {
      order: createLinearModel(MEANING_SIGNALS, weights.meaning),
      fit: createLinearModel(FIT_BY_MEANING, weights.fitByMeaning),
    },
  };
}

export function sortCandidates(candidates: Candidate[], { order }: Pick<Scorer, 'order'>, query: WeightedQuery) {
  for (const candidate of candidates) candidate.score = order.score(candidate, query);
  candidates.sort((a, b) => b.score - a.score || a.index - b.index);
}

export const someFits = (sorted: readonly Candidate[], { fit }: Scorer, query: WeightedQuery) =>
  sorted.slice(0, JUDGED_CANDIDATES).some((candidate) => fit.score(candidate, query) > 0);

/** The probability that the first candidate is the best (scores are fitted as logits), times how well it matches. */
function measureCertainty(sorted: readonly Candidate[]): number {
  const [first] = sorted;
  return first ? first.mutual / sorted.reduce((sum, { score }) => sum + Math.exp(score - first.score), 0) : 0;
}

export const isInDoubt = (sorted: readonly Candidate[]) => measureCertainty(sorted) < CERTAINTY.enough;

/** Several integrations may have an equally clear answer, as for "list issues". */
export const hasClearAnswer = (sorted: readonly Candidate[]) =>
  (sorted[0]?.mutual ?? 0) >= CERTAINTY.clearMutual || measureCertainty(sorted) >= CERTAINTY.clear;
