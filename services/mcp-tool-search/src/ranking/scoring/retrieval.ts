// Chooses the tools that are reranked: by BM25, and by the embedding model.
import { TopHits } from '@sluice/bm25s';
import { type Candidate, measureCandidate } from './candidate.ts';
import type { LinearModel } from './linear-model.ts';
import type { TermIndex } from './term-index.ts';
import { type WeightedQuery, withMatches } from './weighted-query.ts';

/** BM25's best are reranked: at least `min`, and up to `max` of those with at least `minShare` of the best score. */
const RERANKED = { min: 12, max: 36, minShare: 0.28 };
const NEAREST_NEIGHBOURS = 20;

export interface Retrieved {
  /** The same whatever the limit, so that a deeper search starts with the same tools. */
  candidates: Candidate[];
  /** Further matches, in the order of BM25. */
  rest: { index: number; bm25: number }[];
}

/** Adds tools to the candidates, unless they are among them. */
export function addCandidates(
  candidates: Candidate[],
  tools: Iterable<number>,
  query: WeightedQuery,
  index: TermIndex,
) {
  const added = [...new Set(tools)].filter((tool) => !candidates.some(({ index }) => index === tool));
  if (added.length === 0) return;
  withMatches(query, index, () => candidates.push(...added.map((tool) => measureCandidate(tool, 0, query, index))));
}

export function retrieveByWords(query: WeightedQuery, index: TermIndex, mask: Uint8Array, limit: number): Retrieved {
  const hits = index.retriever.top(query.groups, Math.max(RERANKED.max, limit), mask);
  const best = hits[0]?.score ?? 1;
  const retrieved: Retrieved = { candidates: [], rest: [] };
  withMatches(query, index, () => {
    for (const [position, { document, score }] of hits.entries()) {
      const bm25 = score / best;
      if (position < RERANKED.min || (position < RERANKED.max && bm25 >= RERANKED.minShare))
        retrieved.candidates.push(measureCandidate(document, bm25, query, index));
      else retrieved.rest.push({ index: document, bm25 });
    }
  });
  return retrieved;
}

/** Adds the tools most similar to the query to candidates that `words` has sorted, and gives each its `meaning`. */
export function addMeaning(
  candidates: Candidate[],
  similarities: Float32Array,
  words: LinearModel,
  query: WeightedQuery,
  index: TermIndex,
) {
  const nearest = new TopHits(NEAREST_NEIGHBOURS + 1);
  nearest.start(NEAREST_NEIGHBOURS);
  const sums = new Float64Array(index.integrationCount);
  const counts = new Uint32Array(index.integrationCount);
  index.tools.forEach(({ integration }, position) => {
    const similarity = similarities[position] ?? Number.NaN;
    if (Number.isNaN(similarity)) return;
    if (similarity >= nearest.threshold) nearest.offer(position, similarity);
    sums[integration] = (sums[integration] ?? 0) + similarity;
    counts[integration] = (counts[integration] ?? 0) + 1;
  });
  addCandidates(
    candidates,
    nearest.list().map(({ document }) => document),
    query,
    index,
  );

  const bestWordScore = Math.max(0, candidates[0]?.score ?? 0);
  for (const candidate of candidates) {
    const { integration } = candidate.tool;
    candidate.meaning = {
      similarity: similarities[candidate.index] ?? 0,
      integrationSimilarity: (sums[integration] ?? 0) / (counts[integration] || 1),
      wordScore: words.score(candidate, query),
      bestWordScore,
    };
  }
}
