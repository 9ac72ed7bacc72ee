// Measures how one tool relates to a query.
import { type Coverage, measureCoverage } from './coverage.ts';
import { matchName, type NameMatch } from './name-match.ts';
import type { IndexedTool, TermIndex } from './term-index.ts';
import type { WeightedQuery } from './weighted-query.ts';

/** What the embedding model adds. */
export interface MeaningMatch {
  /** From about 0, for a tool that is unrelated to the query, to 1. */
  similarity: number;
  /** The mean similarity of the visible tools of its integration. */
  integrationSimilarity: number;
  /** Its score by words, and the best candidate's. */
  wordScore: number;
  bestWordScore: number;
}

export interface Candidate {
  /** The tool's position in the index. */
  index: number;
  tool: IndexedTool;
  /** Its BM25 score as a share of the best one. */
  bm25: number;
  coverage: Coverage;
  name: NameMatch;
  /** The share of the name that the query asks for, times the share of the query that the tool covers. */
  mutual: number;
  /** From -1, if one of query and tool reads and the other writes, to 1, if both do the same. */
  sameEffect: number;
  meaning: MeaningMatch;
  score: number;
}

const WITHOUT_MODEL: MeaningMatch = { similarity: 0, integrationSimilarity: 0, wordScore: 0, bestWordScore: 0 };

export function measureCandidate(position: number, bm25: number, query: WeightedQuery, index: TermIndex): Candidate {
  const tool = index.tools[position];
  if (!tool) throw new RangeError(`The index has no tool ${position}.`);
  const { analysis } = tool;
  const coverage = measureCoverage(analysis, query, index);
  const name = matchName(analysis, query, index);
  return {
    index: position,
    tool,
    bm25,
    coverage,
    name,
    mutual: (name.asked * coverage.weighted) / query.maxTotal,
    sameEffect: analysis.effect ? query.writes * (analysis.effect === 'write' ? 1 : -1) : 0,
    meaning: WITHOUT_MODEL,
    score: 0,
  };
}
