import type { Json } from '@sluice/exact-json';
import { type Cell, isBlank, sameCell } from '../values/cells.ts';
import { sample } from '../values/lists.ts';

export interface Column {
  name: string;
  /** The keys that lead to it from a row. */
  keys: string[];
  /** Its cells in order, by row unless `rows` is given. */
  values: Cell[];
  /** For a column that few rows fill: the row of each value. */
  rows?: number[] | undefined;
  /** How many rows have it. */
  filled: number;
  /** The column that this one restates in part, such as a list of tags. A lossless form leaves it out. */
  from?: Column;
  /** Whether it sums up a series that each row holds. */
  isFigure?: boolean;
}

export const columnOf = (name: string, values: Cell[]): Column => ({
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

/** The cells that are not blank, in a sample of `count` of the rows. */
export const filledSample = (column: Column, rows: readonly number[], count: number): Cell[] =>
  cellsAt(column, sample(rows, count)).filter((cell) => !isBlank(cell));

/** How many of these rows have a cell that is not blank. */
export function filledAmong(column: Column, rows: ReadonlySet<number>): number {
  let filled = 0;
  for (const row of column.rows && column.rows.length < rows.size ? column.rows : rows) {
    if (rows.has(row) && !isBlank(cellAt(column, row))) filled++;
  }
  return filled;
}

/** The value that all these rows have in the column, if they have one. */
export function constantOf(column: Column, rows: readonly number[]): Json | undefined {
  const first = column.filled < rows.length ? undefined : cellAt(column, rows[0] ?? 0);
  return first !== undefined && rows.every((row) => sameCell(first, cellAt(column, row))) ? first : undefined;
}
