// Measures how much of a query a tool's text covers.
import { MAX_CONCEPTS } from '../query/query.ts';
import type { Analysis } from '../tools/analysis.ts';
import { FIELD } from '../tools/fields.ts';
import type { TermIndex } from './term-index.ts';
import type { WeightedQuery } from './weighted-query.ts';

// Scratch space by concept, all zero between calls. Allocating it for each candidate shows in the search benchmark.
const unweightedScores = new Float64Array(MAX_CONCEPTS);
const nameScores = new Float64Array(MAX_CONCEPTS);

export interface Coverage {
  /** Each concept's best score, times the weight of the field that matched, and their sum. */
  scores: number[];
  weighted: number;
  /** The same sum with all fields weighted equally. */
  unweighted: number;
  /** The same sum over the names of the tool and of its integration alone. */
  inName: number;
  /** The share of the tool's first sentence that the query asks for. */
  summaryAsked: number;
  /** How certainly the query names the tool's integration. */
  product: number;
  /** How far it uses a word of the integration's description. */
  domain: number;
}

export function measureCoverage(
  { tokens, ends }: Analysis,
  { maxScores }: WeightedQuery,
  { matchesByTerm, fieldWeights }: TermIndex,
): Coverage {
  const scores = maxScores.slice().fill(0);
  let summary = 0;
  let product = 0;
  let domain = 0;

  for (let field = 0, at = 0; field < ends.length; field++) {
    const fieldWeight = fieldWeights[field] ?? 0;
    const isName = field === FIELD.name || field === FIELD.product;
    for (const end = ends[field] ?? 0; at < end; at++) {
      const term = tokens[at] ?? 0;
      let match = matchesByTerm[term];
      if (match === undefined) continue;
      let mostAsked = 0;
      for (; match !== undefined; match = match.next) {
        const { position, score, weight, asked, concept } = match;
        if (score * fieldWeight > (scores[position] ?? 0)) scores[position] = score * fieldWeight;
        if (score > (unweightedScores[position] ?? 0)) unweightedScores[position] = score;
        if (isName && score > (nameScores[position] ?? 0)) nameScores[position] = score;
        if (asked > mostAsked) mostAsked = asked;
        if (field < FIELD.product) continue;
        if (concept.kind === 'product') product = Math.max(product, weight);
        else domain = Math.max(domain, weight * concept.importance);
      }
      if (field === FIELD.summary) summary += mostAsked ** 2;
    }
  }

  const summaryAsked = summary / ((ends[FIELD.summary] ?? 0) - (ends[FIELD.name] ?? 0) + 1);
  let [weighted, unweighted, inName] = [0, 0, 0];
  for (let position = 0; position < scores.length; position++) {
    weighted += scores[position] ?? 0;
    unweighted += unweightedScores[position] ?? 0;
    inName += nameScores[position] ?? 0;
    unweightedScores[position] = nameScores[position] = 0;
  }
  return { scores, weighted, unweighted, inName, summaryAsked, product, domain };
}
