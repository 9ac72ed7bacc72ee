// Turns labelled queries into training examples, with the same code that ranks them.
import { findSimilarities, prepareQuery } from '../ranking/rank.ts';
import type { Candidate } from '../ranking/scoring/candidate.ts';
import type { Signals } from '../ranking/scoring/linear-model.ts';
import { type Scorer, sortCandidates } from '../ranking/scoring/order.ts';
import { addMeaning, retrieveByWords } from '../ranking/scoring/retrieval.ts';
import type { WeightedQuery } from '../ranking/scoring/weighted-query.ts';
import type { LabelledSet } from './sets.ts';
import type { Example } from './softmax.ts';

/** A labelled query with its candidates. */
export interface Trial {
  set: LabelledSet;
  query: WeightedQuery;
  candidates: Candidate[];
  targets: number[];
  weight: number;
}

export function retrieveTrials(sets: readonly LabelledSet[]): Trial[] {
  const totalWeight = sets.reduce((sum, { weight }) => sum + weight, 0);
  return sets.flatMap((set) =>
    set.training.map(({ query: text, targets }) => {
      const query = prepareQuery(text, set.index, set.mask);
      const { candidates } = retrieveByWords(query, set.index, set.mask, 0);
      return { set, query, candidates, targets, weight: set.weight / totalWeight / set.training.length };
    }),
  );
}

/** The trials on which the embedding model would run, with what it adds. */
export async function addMeaningToTrials(trials: readonly Trial[], words: Scorer): Promise<Trial[]> {
  const result: Trial[] = [];
  for (const trial of trials) {
    const { set, query } = trial;
    const candidates = trial.candidates.map((candidate) => ({ ...candidate }));
    sortCandidates(candidates, words, query);
    const similarities = await findSimilarities(query, candidates, set);
    if (!similarities) continue;
    addMeaning(candidates, similarities, words.order, query, set.index);
    result.push({ ...trial, candidates });
  }
  return result;
}

export function measureSignals(signals: Signals, candidates: readonly Candidate[], query: WeightedQuery) {
  const measures = Object.values(signals);
  const features = new Float32Array(candidates.length * measures.length);
  let at = 0;
  for (const candidate of candidates) for (const measure of measures) features[at++] = measure(candidate, query);
  return features;
}

export const toOrderExamples = (signals: Signals, trials: readonly Trial[]): Example[] =>
  trials
    .filter(({ targets }) => targets.length > 0)
    .map(({ query, candidates, targets, weight }) => ({
      features: measureSignals(signals, candidates, query),
      relevant: candidates.map(({ index }) => targets.includes(index)),
      weight,
    }));
