import { type Column, cellAt } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { countTokens, MAX_CHARACTERS_PER_TOKEN, takeFitting } from '../tokens/fit.ts';
import { clip } from '../values/clip.ts';
import { csvHeader, csvLine } from '../values/csv.ts';
import { mapLazily, sum } from '../values/lists.ts';
import type { Candidate } from './rank-columns.ts';
import { type Budget, FULL_SHARE, type LimitName } from './view.ts';

/** A cell's clip length in a table with a title column, in one without, to fit more columns, and at minimum. */
export const CLIP = { titled: 120, untitled: 280, short: 80, shortest: 30 };
/** Until one row fits, each attempt shrinks the cells, and then the columns, to this share. */
const SHRINKING = { share: 0.7, charactersPerToken: 6 };
/** The clip length grows by a factor that starts at `first`. The search stops when the factor falls to `least`. */
const GROWTH = { first: 2, least: 1.1 };

export interface Selection {
  table: Table;
  /** All selected rows, and those requested for this page. */
  rows: readonly number[];
  page: readonly number[];
  /** Whether each line starts with its row's number, for use in a path. */
  numbered: boolean;
}

interface FormattedRow {
  text: string;
  /** With its line break. */
  tokens: number;
  /** The name of a column whose cell is clipped. */
  clipped: string | undefined;
}

function formatCells(columns: Column[], row: number, length: number) {
  let clipped: string | undefined;
  const cells = columns.map((column) => {
    const cell = cellAt(column, row);
    const shown = cell === undefined ? cell : clip(cell, length, column.name);
    if (shown !== cell) clipped = column.name;
    return shown;
  });
  return { text: csvLine(cells), clipped };
}

function rowFormatter(columns: Column[], length: number, numbered: boolean) {
  const header = csvHeader([...(numbered ? ['#'] : []), ...columns.map(({ name }) => name)]);
  // The same rows are fitted several times, to different budgets.
  const formatted = new Map<number, FormattedRow>();
  function format(row: number, tokensLeft: number): FormattedRow | undefined {
    const cells = formatCells(columns, row, length);
    const text = numbered ? `${row},${cells.text}` : cells.text;
    if (text.length > tokensLeft * MAX_CHARACTERS_PER_TOKEN) return undefined;
    const line = { text, tokens: countTokens(`${text}\n`), clipped: cells.clipped };
    formatted.set(row, line);
    return line;
  }
  return {
    columns,
    line: (row: number) => formatCells(columns, row, length).text,
    /** The header and the leading rows that fit. */
    fit(page: readonly number[], maxTokens: number, cells: number) {
      const maxRows = Math.floor(cells / Math.max(columns.length, 1));
      const lines = [header];
      const clipped = new Set<string>();
      let tokens = countTokens(`${header}\n`);
      for (const row of page) {
        const line = lines.length <= maxRows && (formatted.get(row) ?? format(row, maxTokens - tokens));
        if (!line || tokens + line.tokens > maxTokens) break;
        tokens += line.tokens;
        lines.push(line.text);
        if (line.clipped !== undefined) clipped.add(line.clipped);
      }
      const rows = lines.length - 1;
      const cut: LimitName[] = rows === page.length ? [] : [rows === maxRows ? 'cells' : 'tokens'];
      const limitsHit: LimitName[] = clipped.size > 0 ? [...cut, 'tokens'] : cut;
      return { text: lines.join('\n'), tokens, rows, clipped: [...clipped], limitsHit };
    },
  };
}

export type RowFormatter = ReturnType<typeof rowFormatter>;

/** Shortens cells, then drops the last columns, until the first row fits. */
export function shrinkToOneRow(columns: Column[], length: number, selection: Selection, budget: Budget): RowFormatter {
  const { page, numbered } = selection;
  const tried = rowFormatter(columns, length, numbered);
  if (page.length === 0 || tried.fit(page.slice(0, 1), budget.tokens, budget.cells).rows > 0) return tried;
  const shorter = Math.floor(Math.min(length, budget.tokens * SHRINKING.charactersPerToken) * SHRINKING.share);
  const narrower = columns.slice(0, Math.min(budget.cells, Math.floor(columns.length * SHRINKING.share)));
  if (shorter >= CLIP.shortest && columns.length <= budget.cells)
    return shrinkToOneRow(columns, shorter, selection, budget);
  return narrower.length > 0 ? shrinkToOneRow(narrower, length, selection, budget) : tried;
}

/** Once every row fits, adds the best of the other columns for as long as they fit too. */
function addColumns(chosen: Column[], varying: Candidate[], length: number, selection: Selection, budget: Budget) {
  const { page, numbered } = selection;
  const fit = (columns: Column[]) => rowFormatter(columns, length, numbered).fit(page, budget.tokens, budget.cells);
  const others = varying.filter(({ column }) => !chosen.includes(column));
  const first = others.length > 0 ? fit(chosen) : undefined;
  if (!first || first.rows < page.length) return { columns: chosen, clipLength: length, isOutOfCells: false };

  const columns = [...chosen];
  let left = budget.tokens - first.tokens;
  let isOutOfCells = false;
  for (const { column, nameCost } of others) {
    if (left < page.length) break;
    if (column.from && columns.includes(column.from)) continue;
    const { line } = rowFormatter([column], length, false);
    const cells = takeFitting(
      mapLazily(page, (row) => `,${line(row)}`),
      left - nameCost,
      '',
    );
    if (cells.length < page.length) continue;
    isOutOfCells = (columns.length + 1) * page.length > budget.cells;
    if (isOutOfCells) break;
    columns.push(column);
    left -= nameCost + sum(cells.map(countTokens));
  }
  while (columns.length > chosen.length && fit(columns).rows < page.length) columns.pop();
  return { columns, clipLength: length, isOutOfCells };
}

/** Adds columns. If tokens would still go unused, it clips cells shorter so that long columns get a place too. */
export function fillWidth(
  chosen: Column[],
  varying: Candidate[],
  length: number,
  selection: Selection,
  budget: Budget,
) {
  const { page, numbered } = selection;
  const wide = addColumns(chosen, varying, length, selection, budget);
  if (wide.isOutOfCells || wide.columns.length >= varying.length) return wide;
  const { rows, tokens } = fitLongest(rowFormatter(wide.columns, length, numbered), length, selection, budget);
  if (rows < page.length || tokens > budget.tokens * FULL_SHARE) return wide;
  const wider = addColumns(wide.columns, varying, CLIP.short, selection, budget);
  return wider.columns.length > wide.columns.length ? wider : wide;
}

/** Fits the rows. Once every row is shown, spare tokens go to longer clips. */
export function fitLongest(
  first: RowFormatter,
  length: number,
  { page, numbered }: Selection,
  { tokens, cells }: Budget,
) {
  let fitted = first.fit(page, tokens, cells);
  let [best, factor] = [length, GROWTH.first];
  while (fitted.clipped.length > 0 && fitted.rows === page.length && factor > GROWTH.least) {
    const longer = rowFormatter(first.columns, Math.floor(best * factor), numbered).fit(page, tokens, cells);
    if (longer.rows < page.length) factor = Math.sqrt(factor);
    else [fitted, best] = [longer, best * factor];
  }
  return fitted;
}
