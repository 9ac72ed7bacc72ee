import type { Json } from '@sluice/exact-json';
import { type Column, cellAt, cellsAt, filledSample } from '../tables/column.ts';
import { takeFitting } from '../tokens/fit.ts';
import { type Cell, isBlank, isNested, isNumber, isNumeric, mapKey, toNumber, toText } from '../values/cells.ts';
import { formatCount, pluralize } from '../values/counts.ts';
import { csvName, formatInline } from '../values/csv.ts';
import { mapLazily } from '../values/lists.ts';
import { hasTopic } from '../values/names.ts';
import { extremes } from '../values/order.ts';
import { isTime } from '../values/times.ts';
import { listLine } from './column-notes.ts';
import { reportsErrors } from './name-scores.ts';

const SAMPLE_SIZE = 24;
/** Values are counted in columns with at most `distinct` of them, and the most common are shown. */
const COUNTS = { distinct: 50, shown: 6, length: 80 };
const NOTABLE = { failures: 5, measures: 2 };
const MAX_SUMMARISED = 16;
const HTTP_FAILURES = { from: 400, below: 600 };
const MAX_STATE_LENGTH = 32;

/** A row, and why it is notable. */
type Reason = [row: number, why: string];

function isMeasure(column: Column, rows: readonly number[]): boolean {
  const cells = filledSample(column, rows, SAMPLE_SIZE);
  if (hasTopic(column.name, 'id', 'trace', 'state', 'kind') || cells.length === 0) return false;
  if (hasTopic(column.name, 'time') && cells.every(isTime)) return false;
  // A whole number in a string is more often a code than a quantity.
  const takesStrings =
    hasTopic(column.name, 'measure', 'aggregate') || cells.some((cell) => toText(cell).includes('.'));
  return cells.every(takesStrings ? isNumeric : isNumber);
}

function countValues(column: Column, rows: readonly number[]): string | undefined {
  const counts = new Map<unknown, { cell: Json; count: number }>();
  for (const row of rows) {
    const cell = cellAt(column, row);
    if (cell === undefined) continue;
    if (typeof cell === 'string' ? cell.length > COUNTS.length : isNested(cell)) return undefined;
    const key = mapKey(cell);
    const entry = counts.get(key);
    if (entry) entry.count++;
    else if (counts.set(key, { cell, count: 1 }).size > Math.min(COUNTS.distinct, rows.length / 2)) return undefined;
  }
  // A rare failure matters more than a common success.
  const sorted = [...counts.values()].sort(
    (a, b) => Number(isFailure(b.cell)) - Number(isFailure(a.cell)) || b.count - a.count,
  );
  const shown = sorted.slice(0, COUNTS.shown).map(({ cell, count }) => `${formatInline(cell)} ×${formatCount(count)}`);
  const rest = sorted.length - shown.length;
  return [...shown, ...(rest > 0 ? [pluralize(rest, 'other')] : [])].join(', ') || undefined;
}

export function formatRange(column: Column, rows: readonly number[]): string | undefined {
  const cells = cellsAt(column, rows);
  const ends = extremes(cells);
  return ends && `${toText(cells[ends.least])} to ${toText(cells[ends.greatest])}`;
}

function summariseColumn(column: Column, rows: readonly number[]): string | undefined {
  const cells = filledSample(column, rows, SAMPLE_SIZE);
  const isRanged = isMeasure(column, rows) || (cells.length > 0 && cells.every(isTime) && !hasTopic(column.name, 'id'));
  return isRanged ? formatRange(column, rows) : countValues(column, rows);
}

// Not nested in its caller: V8 keeps a nested generator's closure, and so the whole table, until a full garbage collection.
function* summariseColumns(columns: Column[], rows: readonly number[]) {
  for (const column of columns.slice(0, MAX_SUMMARISED)) {
    const summary = summariseColumn(column, rows);
    if (summary) yield `${csvName(column.name)} ${summary}`;
  }
}

/** Counts and ranges over all the rows, for the columns in the order given. */
export const summaryLine = (columns: Column[], rows: readonly number[], tokens: number): string[] =>
  listLine(`Over all ${pluralize(rows.length, 'row')}: `, summariseColumns(columns, rows), tokens, '; ');

function isFailure(cell: Cell): boolean {
  const number = toNumber(cell);
  if (!Number.isNaN(number)) return number >= HTTP_FAILURES.from && number < HTTP_FAILURES.below;
  return typeof cell === 'string' && cell.length < MAX_STATE_LENGTH && hasTopic(cell, 'failed');
}

/** Returns a test for cells that mark their row as failed, if this column can have any. */
function failureTest(column: Column): ((cell: Cell) => boolean) | undefined {
  if (/(^|[._])(ok|success|passed|healthy)$/i.test(column.name)) return (cell) => cell === false;
  if (reportsErrors(column)) return (cell) => !isBlank(cell) && cell !== false && toNumber(cell) !== 0;
  return hasTopic(column.name, 'state') || /^(type|event|code)$/i.test(column.name) ? isFailure : undefined;
}

/** Finds the first row with each kind of failure, then further failed rows. */
function failures(columns: Column[], rows: readonly number[]): Map<number, string> {
  const [firsts, others]: [Reason[], Reason[]] = [[], []];
  for (const column of columns) {
    const hasFailed = failureTest(column);
    if (!hasFailed) continue;
    const isFailureByCell = new Map<Cell, boolean>();
    for (const row of rows) {
      const cell = cellAt(column, row);
      const known = isFailureByCell.get(cell);
      if (known === false || (known && others.length >= NOTABLE.failures)) continue;
      const failed = known ?? hasFailed(cell);
      if (failed) (known ? others : firsts).push([row, `error in ${column.name}`]);
      if (isFailureByCell.set(cell, failed).size > COUNTS.distinct) break;
    }
  }
  return new Map([...firsts, ...others].slice(0, NOTABLE.failures));
}

/**
 * Finds rows worth showing from beyond the first page, with the reason: failures, and extremes of the main numeric
 * columns.
 */
export function notableRows(
  columns: Column[],
  shown: Column[],
  rows: readonly number[],
  later: readonly number[],
): Map<number, string> {
  const failed = [...failures(columns, later)];
  const [highs, lows]: [Reason[], Reason[]] = [[], []];
  for (const column of shown.filter((column) => isMeasure(column, rows)).slice(0, NOTABLE.measures)) {
    const ends = extremes(cellsAt(column, rows));
    if (ends) highs.push([rows[ends.greatest] ?? 0, `max ${column.name}`]);
    if (ends && lows.length === 0) lows.push([rows[ends.least] ?? 0, `min ${column.name}`]);
  }
  const ordered = [...failed.slice(0, 1), ...highs.slice(0, 1), ...failed.slice(1), ...highs.slice(1), ...lows];
  return new Map(ordered.filter(([row], index) => ordered.findIndex(([other]) => other === row) === index));
}

/** Formats the notable rows that fit, in source order, each prefixed with its number and reason. */
export function notableLines(notable: Reason[], line: (row: number) => string, tokens: number): Map<number, string> {
  const lines = takeFitting(
    mapLazily(notable, ([row, why]) => `${row},${csvName(why)},${line(row)}`),
    tokens,
    '\n',
  );
  return new Map(
    lines.map((text, index): [number, string] => [notable[index]?.[0] ?? 0, text]).sort(([a], [b]) => a - b),
  );
}
