// The ranker's index: one BM25 matrix over every tool's fields, and statistics of its terms.
import { indexInSteps, Retriever } from '@sluice/bm25s';
import { Vocabulary } from '../language/vocabulary.ts';
import { PhraseIndex } from '../phrase-index.ts';
import { listKeywords } from '../query/keywords.ts';
import { Lexicon, type SenseCache } from '../query/lexicon.ts';
import { parseQuery } from '../query/query.ts';
import type { Steps } from '../steps.ts';
import { Analyser } from '../tools/analyser.ts';
import { type Analysis, MAX_ALIASES } from '../tools/analysis.ts';
import { listFieldWeights } from '../tools/fields.ts';
import type { PackedAnalyses, RankedTool } from '../types.ts';
import { computeIdfs, TOOLS_PER_STEP } from './statistics.ts';
import type { TermMatch } from './weighted-query.ts';

/** Term ids are never reused. Once the terms of removed tools outnumber the others by this many, they are renumbered. */
const MAX_UNUSED_TERMS = 50_000;

export interface IndexedTool {
  source: RankedTool;
  analysis: Analysis;
  /** Integrations are numbered from zero. */
  integration: number;
}

export interface TermIndex {
  tools: IndexedTool[];
  integrationCount: number;
  analyser: Analyser;
  retriever: Retriever;
  fieldWeights: number[];
  /** The positions of tools by their name in lower case, and by their aliases. */
  named: Map<string, number[]>;
  aliases: PhraseIndex<number[]>;
  /** By term id. */
  idfs: Float32Array;
  senses: SenseCache;
  /** Filled by `withMatches`, and empty otherwise. */
  matchesByTerm: (TermMatch | undefined)[];
}

/** Reuses the previous index's analyser, with its cached analyses, unless the vocabulary has changed. */
function* chooseAnalyser(ownLines: readonly string[], previous: TermIndex | undefined): Steps<Analyser> {
  if (previous?.analyser.terms.vocabulary.ownLines.join('\n') !== ownLines.join('\n'))
    return new Analyser(yield* Vocabulary.load(ownLines));
  const { analyser, retriever } = previous;
  const used = retriever.matrix.maxScores.reduce((count, score) => count + Math.sign(score), 0);
  return analyser.terms.ids.size < 2 * used + MAX_UNUSED_TERMS ? analyser : new Analyser(analyser.terms.vocabulary);
}

function* indexAliases(sources: readonly RankedTool[], lexicon: Lexicon): Steps<PhraseIndex<number[]>> {
  const index = new PhraseIndex<number[]>();
  for (const [position, { aliases }] of sources.entries()) {
    for (const alias of aliases.slice(0, MAX_ALIASES)) {
      const words = listKeywords(parseQuery(alias, lexicon)).map(({ word }) => word);
      index.getOrAdd(words, () => []).push(position);
      yield;
    }
  }
  return index;
}

export function* indexTools(
  sources: readonly RankedTool[],
  ownLines: readonly string[],
  previous: TermIndex | undefined,
  packed: readonly PackedAnalyses[],
): Steps<TermIndex> {
  const analyser = yield* chooseAnalyser(ownLines, previous);
  for (const some of packed) yield analyser.unpack(some);

  const tools: IndexedTool[] = [];
  const named = new Map<string, number[]>();
  const integrations = new Map<string, number>();
  for (const [position, source] of sources.entries()) {
    if (position % TOOLS_PER_STEP === 0 || !analyser.knows(source)) yield;
    const integration = integrations.get(source.integration.name) ?? integrations.size;
    tools.push({ source, analysis: analyser.getAnalysis(source), integration });
    integrations.set(source.integration.name, integration);
    const name = source.definition.name.toLowerCase();
    if (!named.get(name)?.push(position)) named.set(name, [position]);
  }

  const termCount = analyser.terms.ids.size;
  const fieldWeights = listFieldWeights();
  const documents = tools.map(({ analysis }) => analysis);
  const matrix = yield* indexInSteps({ documents, termCount, weights: fieldWeights });
  const senses: SenseCache = new Map();
  return {
    tools,
    integrationCount: integrations.size,
    analyser,
    retriever: new Retriever(matrix),
    fieldWeights,
    named,
    aliases: yield* indexAliases(sources, new Lexicon(analyser.terms, senses, () => true)),
    idfs: yield* computeIdfs(tools, termCount, fieldWeights),
    senses,
    matchesByTerm: new Array<TermMatch | undefined>(termCount).fill(undefined),
  };
}
