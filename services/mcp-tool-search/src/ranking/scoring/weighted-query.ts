// Weights a query's concepts by their rarity in one index.
import { type Alternative, type Group, termIdf } from '@sluice/bm25s';
import type { Concept } from '../query/concepts.ts';
import type { Query } from '../query/query.ts';
import { PARAMETERS } from '../weights.ts';
import type { TermIndex } from './term-index.ts';

/** For speed, retrieval skips terms below this share of their concept's best weight. Reranking still counts them. */
const MIN_RETRIEVED_WEIGHT = 0.5;

/** One term standing for one concept. */
export interface TermMatch {
  term: number;
  concept: Concept;
  /** The concept's position in the query. */
  position: number;
  /** How well the term stands for the concept, up to 1. */
  weight: number;
  /** How far a tool's word with this term counts as asked for, up to 1. */
  asked: number;
  /** The weight times the concept's importance and IDF. */
  score: number;
  /** Set by `withMatches`: the same term's match with another concept. */
  next: TermMatch | undefined;
}

export interface WeightedQuery extends Query {
  /** The query for BM25. */
  groups: Group[];
  matches: TermMatch[];
  /** The highest score that each concept can give, and their sum. */
  maxScores: number[];
  maxTotal: number;
}

export function weighQuery(query: Query, { idfs, retriever }: TermIndex): WeightedQuery {
  const { text, language, phrases, concepts, writes, verbal, plural } = query;
  const { nameLeniency, qualifier } = PARAMETERS;
  const groups: Group[] = [];
  const matches: TermMatch[] = [];
  const maxScores: number[] = [];

  for (const [position, concept] of concepts.entries()) {
    const { alternatives, importance, share } = concept;
    const best = alternatives.reduce((best, { weight }) => Math.max(best, weight), 0);
    // No synonym counts as rarer than the best terms, or an unusual synonym would outscore the word that was asked for.
    let maxIdf = Number.POSITIVE_INFINITY;
    for (const { term, weight } of alternatives) if (weight === best) maxIdf = Math.min(maxIdf, idfs[term] ?? 0);
    const group: Alternative[] = [];
    let maxScore = 0;
    for (const { term, weight } of alternatives) {
      const score = importance * share * weight * Math.min(idfs[term] ?? 0, maxIdf);
      const asked = weight * (1 + nameLeniency * (1 - weight)) * Math.min(1, importance / qualifier);
      matches.push({ term, concept, position, weight, asked, score, next: undefined });
      maxScore = Math.max(maxScore, score);
      if (weight >= best * MIN_RETRIEVED_WEIGHT) group.push({ term, weight: score / termIdf(retriever.matrix, term) });
    }
    groups.push(group);
    maxScores.push(maxScore || (concept.kind === 'name' ? 0 : importance * share * PARAMETERS.absentIdf));
  }
  const maxTotal = maxScores.reduce((sum, score) => sum + score, 0) || 1;
  return { text, language, phrases, concepts, writes, verbal, plural, groups, matches, maxScores, maxTotal };
}

/** Runs `use` with the query's matches entered in `matchesByTerm`, a table that all queries share. */
export function withMatches({ matches }: WeightedQuery, { matchesByTerm }: TermIndex, use: () => void) {
  for (const match of matches) {
    match.next = matchesByTerm[match.term];
    matchesByTerm[match.term] = match;
  }
  try {
    use();
  } finally {
    for (const { term } of matches) matchesByTerm[term] = undefined;
  }
}
