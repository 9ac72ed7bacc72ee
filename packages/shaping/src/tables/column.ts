import type { Json } from '@sluice/exact-json';
import { type Cell, isBlank, sameCell } from '../values/cells.ts';
import { range, sample } from '../values/lists.ts';

export interface Column {
  name: string;
  /** The path of keys from a row to this column's value. */
  keys: string[];
  /** The cells, indexed by row unless `rows` is set. */
  values: Cell[];
  /** For a sparse column, the row number of each value. */
  rows?: number[] | undefined;
  /** The number of rows that have a value. */
  filled: number;
  /** For a derived column, the column that it was computed from, such as a list of tags. */
  from?: Column;
  /** Whether this is a statistic, such as the mean, of a series nested in each row. */
  isStatistic?: boolean;
}

export const createColumn = (name: string, values: Cell[]): Column => ({
  name,
  keys: [name],
  values,
  filled: values.length,
});

export function cellAt({ values, rows }: Column, row: number): Cell {
  if (!rows) return values[row];
  let low = 0;
  for (let high = rows.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if ((rows[middle] ?? row) < row) low = middle + 1;
    else high = middle;
  }
  return rows[low] === row ? values[low] : undefined;
}

export const cellsAt = (column: Column, rows: readonly number[]): Cell[] => rows.map((row) => cellAt(column, row));

/** The cells by row, up to the last one that the column has. */
export const everyCell = (column: Column): Cell[] =>
  column.rows ? cellsAt(column, range((column.rows.at(-1) ?? 0) + 1)) : column.values;

/** The cells that are not blank, in a sample of `count` of the rows. */
export const filledSample = (column: Column, rows: readonly number[], count: number): Cell[] =>
  cellsAt(column, sample(rows, count)).filter((cell) => !isBlank(cell));

/** How many of these rows have a cell that is not blank. */
export function countFilled(column: Column, rows: ReadonlySet<number>): number {
  let filled = 0;
  for (const row of column.rows && column.rows.length < rows.size ? column.rows : rows) {
    if (rows.has(row) && !isBlank(cellAt(column, row))) filled++;
  }
  return filled;
}

/** The column's value if it is the same in all these rows. */
export function constantValue(column: Column, rows: readonly number[]): Json | undefined {
  const first = column.filled < rows.length ? undefined : cellAt(column, rows[0] ?? 0);
  return first !== undefined && rows.every((row) => sameCell(first, cellAt(column, row))) ? first : undefined;
}
