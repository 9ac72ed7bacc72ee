// The catalog as the ranker reads it: one BM25 matrix over every tool's fields, and a few statistics.
import { indexInSteps, luceneIdf, postingsOf, Retriever } from '@sluice/bm25s';
import { Vocabulary } from '../language/vocabulary.ts';
import type { Use } from '../query/concepts.ts';
import type { SenseCache } from '../query/lexicon.ts';
import type { Steps } from '../steps.ts';
import { type Analysis, analyse, analyseIntegration, type IntegrationAnalysis } from '../tools/analysis.ts';
import { FIELD, FIELDS } from '../tools/fields.ts';
import { unpackAnalyses } from '../tools/packing.ts';
import { Terms } from '../tools/terms.ts';
import type { PackedAnalyses, RankedTool } from '../types.ts';
import { BM25_FIELDS, PROMINENCE } from '../weights.ts';

/** Terms of tools long gone are forgotten, by starting afresh, once they outnumber the live ones by this many. */
const MOST_DEAD_TERMS = 50_000;
/** A word in this share of an integration's tool names is a prefix, such as "browser" or "api", and tells none apart. */
const PREFIX_SHARE = 0.7;
const FEWEST_TOOLS_FOR_PREFIX = 4;

export interface IndexedTool {
  tool: RankedTool;
  analysis: Analysis;
  /** The prefixes of its integration. */
  prefixes: readonly number[];
}

export interface ToolIndex {
  tools: IndexedTool[];
  terms: Terms;
  analyses: WeakMap<RankedTool, Analysis>;
  retriever: Retriever;
  /** Tools by their name in lower case. */
  named: Map<string, number[]>;
  /** For a term that names or describes integrations: the share of the tools holding it that are theirs. */
  exclusivity: Float32Array;
  idfs: Float32Array;
  senses: SenseCache;
  /** A working table by term id, empty between queries. */
  uses: (Use | undefined)[];
}

function* reuse(ownLines: readonly string[], previous: ToolIndex | undefined) {
  const known = previous?.terms.vocabulary;
  const vocabulary = known?.ownLines.join('\n') === ownLines.join('\n') ? known : yield* Vocabulary.load(ownLines);
  if (previous && vocabulary === known) {
    const live = previous.retriever.matrix.ceilings.reduce((count, ceiling) => count + Math.sign(ceiling), 0);
    if (previous.terms.ids.size < 2 * live + MOST_DEAD_TERMS) return previous;
  }
  return { terms: new Terms(vocabulary), analyses: new WeakMap<RankedTool, Analysis>() };
}

function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value) {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

function* findPrefixes(members: readonly IndexedTool[]): Steps<number[]> {
  const counts = new Map<number, number>();
  for (const [at, { analysis }] of members.entries()) {
    for (const { term, role } of analysis.name) if (role !== 'verb') counts.set(term, (counts.get(term) ?? 0) + 1);
    if (at % 256 === 0) yield;
  }
  const least = Math.max(FEWEST_TOOLS_FOR_PREFIX, PREFIX_SHARE * members.length);
  return [...counts.keys()].filter((term) => (counts.get(term) ?? 0) >= least);
}

/** Each term's IDF, with a tool counted by the most prominent field that has the term. */
function* rarities(tools: readonly IndexedTool[], termCount: number): Steps<Float32Array> {
  const counts = new Float32Array(termCount);
  const lastSeenIn = new Int32Array(termCount).fill(-1);
  const prominences = FIELDS.map((field) => PROMINENCE[field]);
  for (const [index, { analysis }] of tools.entries()) {
    const { tokens, ends } = analysis;
    for (let field = 0, at = 0; field < ends.length; field++) {
      for (const end = ends[field] ?? 0; at < end; at++) {
        const term = tokens[at] ?? 0;
        if (lastSeenIn[term] !== index) counts[term] = (counts[term] ?? 0) + (prominences[field] ?? 0);
        lastSeenIn[term] = index;
      }
    }
    if (index % 64 === 0) yield;
  }
  return counts.map((count) => luceneIdf(tools.length, Math.max(1, count)));
}

export function* indexTools(
  rankedTools: readonly RankedTool[],
  ownLines: readonly string[],
  previous: ToolIndex | undefined,
  packed: readonly PackedAnalyses[],
): Steps<ToolIndex> {
  const { terms, analyses } = yield* reuse(ownLines, previous);
  for (const { tools, bytes } of packed) {
    for (const [at, analysis] of unpackAnalyses(bytes, terms).entries())
      if (tools[at]) analyses.set(tools[at], analysis);
    yield;
  }
  const tools: IndexedTool[] = [];
  const named = new Map<string, number[]>();
  const integrations = new Map<string, IndexedTool[]>();
  const shared = new Map<RankedTool['integration'], IntegrationAnalysis>();
  function sharedBy({ integration }: RankedTool) {
    const analysis = shared.get(integration) ?? analyseIntegration(integration, terms);
    shared.set(integration, analysis);
    return analysis;
  }
  for (const [index, tool] of rankedTools.entries()) {
    const cached = analyses.get(tool);
    const indexed = { tool, analysis: cached ?? analyse(tool, sharedBy(tool), terms), prefixes: [] };
    if (!cached) analyses.set(tool, indexed.analysis);
    tools.push(indexed);
    append(named, tool.definition.name.toLowerCase(), index);
    append(integrations, tool.integration.name, indexed);
    if (!cached || index % 256 === 0) yield;
  }

  const matrix = yield* indexInSteps({
    documents: tools.map(({ analysis }) => analysis),
    termCount: terms.ids.size,
    weights: FIELDS.map((field) => BM25_FIELDS[field]),
  });

  const exclusivity = new Float32Array(matrix.ceilings.length);
  for (const members of integrations.values()) {
    const prefixes = yield* findPrefixes(members);
    for (const member of members) member.prefixes = prefixes;
    const { tokens, ends } = members[0]?.analysis ?? {};
    for (const term of new Set(tokens?.subarray(ends?.[FIELD.product - 1]))) {
      exclusivity[term] = (exclusivity[term] ?? 0) + members.length / postingsOf(matrix, term).documents.length;
    }
  }
  const idfs = yield* rarities(tools, exclusivity.length);
  const uses = new Array<Use | undefined>(idfs.length).fill(undefined);
  return {
    tools,
    terms,
    analyses,
    retriever: new Retriever(matrix),
    named,
    exclusivity,
    idfs,
    senses: new Map(),
    uses,
  };
}
