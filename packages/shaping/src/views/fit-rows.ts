// Chooses the columns and the clip length with which a page of rows makes the best use of its budget.

import { countTokens, takeFitting } from '../tokens/fit.ts';
import { mapLazily, sum } from '../values/lists.ts';
import type { Candidate } from './rank-columns.ts';
import type { FittedRows, RowFormat, RowFormatter } from './row-formatter.ts';
import { type Budget, FULL_SHARE } from './view.ts';

/** A cell's clip length in a table with a title column, in one without, to fit more columns, and at minimum. */
export const CLIP = { titled: 120, untitled: 280, short: 80, shortest: 30 };
/** Until one row fits, each attempt shrinks the cells, and then the columns, to this share. */
const SHRINKING = { share: 0.7, charactersPerToken: 6 };
/** The clip length grows by a factor that starts at `first`. The search stops when the factor falls to `least`. */
const GROWTH = { first: 2, least: 1.1 };

/** The rows to show, and what they may take. */
export interface Page {
  formatter: RowFormatter;
  rows: readonly number[];
  budget: Budget;
}

const fit = (format: RowFormat, { formatter, rows, budget }: Page) => formatter.fit(format, rows, budget);

/** Shortens cells, then drops the last columns, until the first row fits. */
export function shrinkToOneRow(format: RowFormat, page: Page): RowFormat {
  const { columns, clipLength } = format;
  const { tokens, cells } = page.budget;
  if (page.rows.length === 0 || fit(format, { ...page, rows: page.rows.slice(0, 1) }).rows > 0) return format;
  const shorter = Math.floor(Math.min(clipLength, tokens * SHRINKING.charactersPerToken) * SHRINKING.share);
  if (shorter >= CLIP.shortest && columns.length <= cells)
    return shrinkToOneRow({ columns, clipLength: shorter }, page);
  const narrower = columns.slice(0, Math.min(cells, Math.floor(columns.length * SHRINKING.share)));
  return narrower.length > 0 ? shrinkToOneRow({ columns: narrower, clipLength }, page) : format;
}

/** Once every row fits, adds the best of the other columns for as long as they fit too. */
function addColumns(format: RowFormat, varying: Candidate[], page: Page): RowFormat & { isOutOfCells: boolean } {
  const { formatter, rows, budget } = page;
  const { clipLength } = format;
  const first = fit(format, page);
  if (first.rows < rows.length) return { ...format, isOutOfCells: false };

  const columns = [...format.columns];
  let left = budget.tokens - first.tokens;
  let isOutOfCells = false;
  for (const { column, nameCost } of varying) {
    if (left < rows.length) break;
    if (columns.includes(column) || (column.from && columns.includes(column.from))) continue;
    const cells = takeFitting(
      mapLazily(rows, (row) => `,${formatter.line({ columns: [column], clipLength }, row)}`),
      left - nameCost,
      '',
    );
    if (cells.length < rows.length) continue;
    isOutOfCells = (columns.length + 1) * rows.length > budget.cells;
    if (isOutOfCells) break;
    columns.push(column);
    left -= nameCost + sum(cells.map(countTokens));
  }
  while (columns.length > format.columns.length && fit({ columns, clipLength }, page).rows < rows.length) columns.pop();
  return { columns, clipLength, isOutOfCells };
}

/** Adds columns. If tokens would still go unused, it clips cells shorter so that long columns get a place too. */
export function fillWidth(format: RowFormat, varying: Candidate[], page: Page) {
  const wide = addColumns(format, varying, page);
  if (wide.isOutOfCells || wide.columns.length >= varying.length) return wide;
  const { rows, tokens } = fitLongest(wide, page);
  if (rows < page.rows.length || tokens > page.budget.tokens * FULL_SHARE) return wide;
  const wider = addColumns({ columns: wide.columns, clipLength: CLIP.short }, varying, page);
  return wider.columns.length > wide.columns.length ? wider : wide;
}

/** Fits the rows. Once every row is shown, spare tokens go to longer clips. */
export function fitLongest(format: RowFormat, page: Page): FittedRows {
  let fitted = fit(format, page);
  let [best, factor] = [format.clipLength, GROWTH.first];
  while (fitted.clipped.length > 0 && fitted.rows === page.rows.length && factor > GROWTH.least) {
    const longer = fit({ columns: format.columns, clipLength: Math.floor(best * factor) }, page);
    if (longer.rows < page.rows.length) factor = Math.sqrt(factor);
    else [fitted, best] = [longer, best * factor];
  }
  return fitted;
}
