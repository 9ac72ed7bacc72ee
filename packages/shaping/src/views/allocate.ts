import { type FoundTable, isSecondary } from '../tables/find.ts';
import { detectSeries } from '../tables/series.ts';
import { countTokens } from '../tokens/fit.ts';
import { sum } from '../values/lists.ts';
import { hasExactTopic, hasTopic } from '../values/names.ts';
import { parsePath } from '../values/paths.ts';
import { tableView } from './table.ts';
import type { Budget, View } from './view.ts';

/** A table that would get fewer tokens than this is only listed by name. */
const MIN_TABLE_TOKENS = 200;
/** The maximum share of the budget for one table of totals. */
const TOTALS_SHARE = 0.5;
/**
 * A detail table is deeper than the main one, and `smaller` times smaller. Only the first few get a share of the
 * budget.
 */
const DETAILS = { smaller: 8, maxShown: 3 };
/** The estimated characters per column of a series, once it is bucketed. */
const BUCKETED_SIZE = 500;

export interface Section {
  found: FoundTable;
  label: string;
  numbered: boolean;
}

const isTotals = (found: FoundTable, main: FoundTable) =>
  found !== main && (hasExactTopic(found.name, 'summary') || hasTopic(found.name, 'error'));

const isDetail = ({ found, label }: Section, main: FoundTable) =>
  !label &&
  !isTotals(found, main) &&
  found.layout.size() * DETAILS.smaller < main.layout.size() &&
  parsePath(found.path).length > parsePath(main.path).length;

/** Selects the tables that get a share of the budget. */
function selectSections(sections: Section[], main: FoundTable, tokens: number): Section[] {
  const priority = ({ found }: Section) =>
    found === main ? 0 : isTotals(found, main) ? 1 : isSecondary(found) ? 3 : 2;
  const ranked = sections.toSorted(
    (a, b) => priority(a) - priority(b) || b.found.layout.size() - a.found.layout.size(),
  );
  const details = ranked.filter((section) => isDetail(section, main));
  const minCount = sections.some(({ found }) => isTotals(found, main)) ? 2 : 1;
  return [...ranked.filter((section) => !details.includes(section)), ...details.slice(0, DETAILS.maxShown)].slice(
    0,
    Math.max(minCount, Math.floor(tokens / MIN_TABLE_TOKENS)),
  );
}

/**
 * Splits the budget between tables. Totals go first, then the rest from the smallest up, so that unused tokens pass to
 * larger tables.
 */
export function allocateBudget(
  sections: Section[],
  main: FoundTable,
  budget: Budget,
  hiddenTokens: number,
): Map<Section, View> {
  const selected = selectSections(sections, main, budget.tokens);
  const need = ({ found }: Section) => {
    const { layout } = found;
    if (isTotals(found, main)) return 0;
    return selected.length > 1 && layout.length > budget.buckets && detectSeries(layout.table())
      ? Math.min(layout.size(), BUCKETED_SIZE * layout.table().columns.length)
      : layout.size();
  };
  const queue = selected
    .map((section) => ({ section, need: need(section), weight: isDetail(section, main) ? 1 / DETAILS.maxShown : 1 }))
    .sort((a, b) => a.need - b.need);
  const views = new Map<Section, View>();
  let { tokens, cells } = budget;
  if (selected.length < sections.length) tokens -= hiddenTokens;
  for (const [index, { section, weight }] of queue.entries()) {
    const even = weight / sum(queue.slice(index).map(({ weight }) => weight));
    const share = Math.max(even, isTotals(section.found, main) ? TOTALS_SHARE : 0);
    const view = tableView(section.found, section.label, section.numbered, {
      ...budget,
      tokens: Math.floor(tokens * share),
      cells: Math.floor(cells * share),
    });
    if (!view) continue;
    views.set(section, view);
    if (share < 1) tokens -= countTokens(view.text) + 1;
    cells -= view.cells;
  }
  return views;
}
