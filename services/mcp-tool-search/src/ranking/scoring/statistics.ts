// Statistics of terms over the whole catalog.
import { luceneIdf } from '@sluice/bm25s';
import type { Steps } from '../steps.ts';
import type { Analysis } from '../tools/analysis.ts';

export const TOOLS_PER_STEP = 64;

type Analysed = readonly { analysis: Analysis }[];

/**
 * Each term's IDF. A tool counts by the weight of its first field that has the term, so passing mentions count less.
 */
export function* computeIdfs(tools: Analysed, termCount: number, fieldWeights: readonly number[]): Steps<Float32Array> {
  const counts = new Float32Array(termCount);
  const lastSeenIn = new Int32Array(termCount).fill(-1);
  const prominences = fieldWeights.map((weight) => Math.min(1, weight) ** 1.5);
  for (const [index, { analysis }] of tools.entries()) {
    const { tokens, ends } = analysis;
    for (let field = 0, at = 0; field < ends.length; field++) {
      for (const end = ends[field] ?? 0; at < end; at++) {
        const term = tokens[at] ?? 0;
        if (lastSeenIn[term] !== index) counts[term] = (counts[term] ?? 0) + (prominences[field] ?? 0);
        lastSeenIn[term] = index;
      }
    }
    if (index % TOOLS_PER_STEP === 0) yield;
  }
  return counts.map((count) => luceneIdf(tools.length, Math.max(1, count)));
}
