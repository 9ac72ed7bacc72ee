import { type Found, isAside } from '../tables/find.ts';
import { seriesOf } from '../tables/series.ts';
import { countTokens } from '../tokens/fit.ts';
import { sum } from '../values/lists.ts';
import { isExactly, isNamed } from '../values/names.ts';
import { parsePath } from '../values/paths.ts';
import { tableView } from './table.ts';
import type { Room, View } from './view.ts';

/** Tokens below which a table is named instead of shown. */
const LEAST_TABLE_TOKENS = 200;
/** The most of the room that one table of totals may take. */
const TOTALS_SHARE = 0.5;
/** A table deeper than the main one and this many times smaller is a detail. Past a few, details get no seat. */
const DETAILS = { smaller: 8, most: 3 };
/** Characters that a column of a series is taken to need, once it is in buckets. */
const BUCKETED_SIZE = 500;

export interface Section {
  found: Found;
  label: string;
  numbered: boolean;
}

const isTotals = (found: Found, main: Found) =>
  found !== main && (isExactly(found.name, 'summary') || isNamed(found.name, 'error'));

const isDetail = ({ found, label }: Section, main: Found) =>
  !label &&
  !isTotals(found, main) &&
  found.shape.size() * DETAILS.smaller < main.shape.size() &&
  parsePath(found.path).length > parsePath(main.path).length;

/** The tables that the room has a seat for. */
function seat(sections: Section[], main: Found, tokens: number): Section[] {
  const priority = ({ found }: Section) => (found === main ? 0 : isTotals(found, main) ? 1 : isAside(found) ? 3 : 2);
  const ranked = sections.toSorted((a, b) => priority(a) - priority(b) || b.found.shape.size() - a.found.shape.size());
  const details = ranked.filter((section) => isDetail(section, main));
  const fewest = sections.some(({ found }) => isTotals(found, main)) ? 2 : 1;
  return [...ranked.filter((section) => !details.includes(section)), ...details.slice(0, DETAILS.most)].slice(
    0,
    Math.max(fewest, Math.floor(tokens / LEAST_TABLE_TOKENS)),
  );
}

/** Totals come first. The others share evenly, the smallest first, so that what one leaves passes to the next. */
export function shareOut(sections: Section[], main: Found, room: Room, unseenTokens: number): Map<Section, View> {
  const seated = seat(sections, main, room.tokens);
  const need = ({ found }: Section) => {
    const { shape } = found;
    if (isTotals(found, main)) return 0;
    return seated.length > 1 && shape.length > room.buckets && seriesOf(shape.table())
      ? Math.min(shape.size(), BUCKETED_SIZE * shape.table().columns.length)
      : shape.size();
  };
  const queue = seated
    .map((section) => ({ section, need: need(section), weight: isDetail(section, main) ? 1 / DETAILS.most : 1 }))
    .sort((a, b) => a.need - b.need);
  const views = new Map<Section, View>();
  let { tokens, cells } = room;
  if (seated.length < sections.length) tokens -= unseenTokens;
  for (const [at, { section, weight }] of queue.entries()) {
    const even = weight / sum(queue.slice(at).map(({ weight }) => weight));
    const share = Math.max(even, isTotals(section.found, main) ? TOTALS_SHARE : 0);
    const view = tableView(section.found, section.label, section.numbered, {
      ...room,
      tokens: Math.floor(tokens * share),
      cells: Math.floor(cells * share),
    });
    if (!view) continue;
    views.set(section, view);
    tokens -= countTokens(view.text) + 1;
    cells -= view.cells;
  }
  return views;
}
