import type { AccessClass, Definition, Settings } from '@sluice/contracts';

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

export interface RankOptions {
  /** One byte for each tool, in the order given to `buildRanker`; zero hides it. */
  mask: Uint8Array;
  limit: number;
  explain?: boolean;
}

export interface Hit {
  /** The tool's place in the list given to `buildRanker`. */
  index: number;
  score: number;
  /** The query is this tool's full or bare name. */
  exact: boolean;
  /** With `explain`: the parts that add up to `score`. */
  signals?: Record<string, number>;
}

export interface Ranking {
  /** Best first. Every exact name is here, even past `limit`. */
  hits: Hit[];
  /** Nothing fits well. */
  weak: boolean;
}

export interface PackedAnalyses {
  tools: readonly RankedTool[];
  bytes: Uint8Array;
}

export interface Ranker {
  rank(query: string, options: RankOptions): Ranking;
  /** The analyses of some of its tools, for a later `buildRanker` with the same vocabulary. */
  pack(tools: readonly RankedTool[]): Uint8Array;
}
