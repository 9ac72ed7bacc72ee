import { rank } from './rank.ts';
import { blend } from './scoring/blend.ts';
import { strict } from './scoring/strict.ts';
import { indexTools, type ToolIndex } from './scoring/tool-index.ts';
import { runInSlices } from './steps.ts';
import { packAnalyses } from './tools/packing.ts';
import type { PackedAnalyses, RankedTool, Ranker, RankingSettings } from './types.ts';

export { matchIntegrations } from './integrations.ts';
export { PACKER } from './tools/packing.ts';
export type * from './types.ts';

const indexes = new WeakMap<Ranker, ToolIndex>();

/** Indexes the tools without holding up other work. Those that `previous` has seen, or that come packed, are not analysed again. */
export async function buildRanker(
  tools: readonly RankedTool[],
  settings: RankingSettings,
  previous?: Ranker,
  packed: readonly PackedAnalyses[] = [],
): Promise<Ranker> {
  const index = await runInSlices(indexTools(tools, settings.vocabulary, previous && indexes.get(previous), packed));
  const order = { blend, strict }[settings.ranking];
  const ranker: Ranker = {
    rank: (query, options) => rank(query, index, order, options),
    pack: (some) =>
      packAnalyses(
        some.flatMap((tool) => index.analyses.get(tool) ?? []),
        index.terms,
      ),
  };
  indexes.set(ranker, index);
  return ranker;
}
