import { identityOf } from '../values/cells.ts';
import { groupBy } from '../values/lists.ts';
import { type Column, cellAt } from './column.ts';

/** The rows that agree in all these columns, in the order of each group's first row. */
export function groupRows(rows: readonly number[], columns: Column[]): (readonly number[])[] {
  let groups = [rows];
  for (const column of columns) {
    groups = groups.flatMap((group) => [...groupBy(group, (row) => identityOf(cellAt(column, row))).values()]);
  }
  return groups.sort(([a = 0], [b = 0]) => a - b);
}
