import type { AccessClass, Definition, Settings } from '@sluice/contracts';
import type { Keyword } from './query/keywords.ts';

export interface RankedIntegration {
  name: string;
  description: string;
  aliases: readonly string[];
}

/** Most definitions are never read again once they are analysed, so they need not be held as objects. */
export interface LazyDefinition {
  name: string;
  read(): Definition;
}

/** Analyses are cached by the identity of this object, so keep it between builds and never change it. */
export interface RankedTool {
  integration: RankedIntegration;
  definition: LazyDefinition;
  access: AccessClass;
  aliases: readonly string[];
}

export interface RankingSettings {
  ranking: Settings['search']['ranking'];
  vocabulary: readonly string[];
}

/**
 * Gives the similarity of a text to each tool, or NaN for a tool that is hidden or has no vector. Gives nothing if the
 * embedding model is not available.
 */
export type CompareWithTools = (text: string, mask: Uint8Array) => Promise<Float32Array | undefined>;

/** A tool whose alias or learned phrase matches the query. */
export interface Promotion {
  index: number;
  /** How closely the phrase matches, and how much it counts. Both are at most 1. */
  overlap: number;
  weight: number;
  signal: 'alias' | 'learned';
}

export interface RankOptions {
  /** One byte for each tool, in the order given to `buildRanker`; zero hides it. */
  mask: Uint8Array;
  limit: number;
  explain?: boolean;
  compare?: CompareWithTools;
  findLearned?(keywords: readonly Keyword[]): Promotion[];
}

export interface Hit {
  /** The tool's position in the list given to `buildRanker`. */
  index: number;
  score: number;
  /** The query is this tool's full or bare name. */
  exact: boolean;
  promotedBy?: Promotion['signal'];
  /** With `explain`: the parts that add up to `score`. */
  signals?: Record<string, number>;
}

export interface Ranking {
  /** Best first. Every exact name is here, even past `limit`. */
  hits: Hit[];
  /** Nothing fits well. */
  weak: boolean;
  /** The first tool clearly does what was asked. */
  confident: boolean;
  keywords: Keyword[];
}

export interface PackedAnalyses {
  tools: readonly RankedTool[];
  bytes: Uint8Array;
}

export interface Ranker {
  rank(query: string, options: RankOptions): Promise<Ranking>;
  /** The analyses of some of its tools, for a later `buildRanker` with the same vocabulary. */
  pack(tools: readonly RankedTool[]): Uint8Array;
}
