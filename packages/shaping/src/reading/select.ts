import { isTimeColumn } from '../tables/buckets.ts';
import { type Column, cellAt, cellsAt } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { type Cell, isNumber, isNumeric, textOf } from '../values/cells.ts';
import { counted } from '../values/counts.ts';
import { groupBy, range } from '../values/lists.ts';
import { wordsOf } from '../values/names.ts';
import { compareRanks, NOTHING, NUMBER, type Rank, rankOf, TEXT, TIME } from '../values/order.ts';
import { timeOf } from '../values/times.ts';
import { nameColumns } from '../views/column-notes.ts';
import { type Condition, invalid, type Query, quoted } from './query.ts';

/** In the refusal of an unknown column: the most for the names, and what the rest of it takes. */
const NAMES_TOKENS = 500;
const MESSAGE_TOKENS = 50;

/** Finds columns by name, in any case if only one has it. A name that is unknown is refused with those that exist, the nearest first. */
export function columnFinder({ columns }: Table, tokens: number) {
  const byName = new Map(columns.map((column) => [column.name, column]));
  function one(name: string): Column {
    const column = byName.get(name);
    if (column) return column;
    const [twin, another] = columns.filter((other) => other.name.toLowerCase() === name.toLowerCase());
    if (twin && !another) return twin;
    const words = wordsOf(name);
    const nearness = new Map(
      columns.map((other) => [other, words.filter((word) => other.name.toLowerCase().includes(word)).length]),
    );
    const nearest = columns.toSorted((a, b) => (nearness.get(b) ?? 0) - (nearness.get(a) ?? 0));
    throw invalid(
      `There is no column ${quoted(name)}. The columns are: ${nameColumns(nearest, Math.min(NAMES_TOKENS, tokens - MESSAGE_TOKENS))}.`,
    );
  }
  /** `user` and `user.*` stand for every column within `user`, and `*` for all. */
  function many(name: string): Column[] {
    const prefix = name.endsWith('*') ? name.slice(0, -1) : `${name}.`;
    const exact = byName.get(name);
    const within = columns.filter(
      (column) => column === exact || (column.name.startsWith(prefix) && !(column.from && (exact || !prefix))),
    );
    return within.length > 0 ? within : [one(name)];
  }
  return { one, many };
}

export type ColumnFinder = ReturnType<typeof columnFinder>;

export const containing = (part: string) => new RegExp(part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');

const ORDERS = { '<': [-1], '<=': [-1, 0], '>': [1], '>=': [1, 0] };

/** Whether a cell meets a condition; undefined for one that has no order with its value, as text has with a number. */
type Test = (cell: Cell) => boolean | undefined;

function testFor({ op, value }: Condition, column: Column, rows: readonly number[]): Test {
  if (op === 'contains') {
    const pattern = containing(String(value));
    return (cell) => cell !== undefined && cell !== null && pattern.test(textOf(cell));
  }
  const wanted = rankOf(value);
  // Buckets name their starts in ISO 8601, so that form also compares with a column of Unix times.
  const isUnix = wanted.kind === TIME && isTimeColumn(column, rows);
  const rank = (cell: Cell): Rank =>
    isUnix && isNumeric(cell) ? { cell: value, kind: TIME, position: timeOf(cell) } : rankOf(cell);
  if (op === '=' || op === '!=') {
    const equals = (cell: Cell) => {
      // Two strings such as the versions "1.10" and "1.1" are equal only as text.
      if (wanted.kind === TEXT || (wanted.kind === NUMBER && !isNumber(cell) && !isNumber(value)))
        return cell !== undefined && textOf(cell) === textOf(value);
      return compareRanks(rank(cell), wanted) === 0 || (isNumber(cell) && textOf(cell) === value);
    };
    return (cell) => equals(cell) === (op === '=');
  }
  return (cell) => {
    const own = rank(cell);
    if (own.kind === NOTHING || cell === '') return false;
    // A partial date such as "2024-03" is text, and compares as text with whole ones.
    const other = wanted.kind === TEXT && typeof cell === 'string' ? { cell, kind: TEXT, position: 0 } : own;
    return other.kind === wanted.kind ? ORDERS[op].includes(Math.sign(compareRanks(other, wanted))) : undefined;
  };
}

function searchRows(table: Table, rows: number[], search: string): number[] {
  const pattern = containing(search);
  const hits = new Uint8Array(table.length);
  const mayBeNumber = /^[\d.e+-]*$/i.test(search);
  for (const column of table.columns.filter(({ from }) => !from)) {
    // Only the cells that exist are visited, which matters where thousands of columns each have a few.
    for (const row of column.rows ?? rows) {
      const cell = hits[row] ? undefined : cellAt(column, row);
      if (cell !== undefined && (mayBeNumber || !isNumber(cell)) && pattern.test(textOf(cell))) hits[row] = 1;
    }
  }
  return rows.filter((row) => hits[row]);
}

/** The rows that match, and a note for each condition that some cells could neither meet nor fail. */
export function filterRows(table: Table, { where = [], search }: Query, find: ColumnFinder) {
  let rows = range(table.length);
  const notes: string[] = [];
  for (const condition of where) {
    const column = find.one(condition.column);
    const test = testFor(condition, column, rows);
    const verdicts = groupBy(rows, (row) => test(cellAt(column, row)));
    const skipped = verdicts.get(undefined);
    if (skipped) {
      const [example, value] = [textOf(cellAt(column, skipped[0] ?? 0)), String(condition.value)].map(quoted);
      notes.push(
        `${counted(skipped.length, 'cell')} of ${column.name}, such as ${example}, left out as not comparable with ${value}`,
      );
    }
    rows = verdicts.get(true) ?? [];
  }
  return { rows: search === undefined ? rows : searchRows(table, rows, search), notes };
}

/** `-name` and `name desc` sort descending. Rows without a value come last either way. */
export function sortKeys({ sort = [] }: Query, table: Table, find: ColumnFinder): { column: Column; sign: number }[] {
  return [sort].flat().map((key) => {
    const [, minus, name = key, direction] = table.columns.some(({ name }) => name === key)
      ? []
      : (/^(-)?(.*?)(?:[ :](asc|desc))?$/is.exec(key) ?? []);
    return { column: find.one(name), sign: minus || direction?.toLowerCase() === 'desc' ? -1 : 1 };
  });
}

export function sortRows(rows: number[], keys: ReturnType<typeof sortKeys>): number[] {
  // The sort is stable, so sorting by each key from the last to the first sorts by all.
  return keys.reduceRight(
    (sorted, { column, sign }) =>
      cellsAt(column, sorted)
        .map((cell, at) => ({ row: sorted[at] ?? 0, rank: rankOf(cell === '' ? null : cell) }))
        .sort(({ rank: a }, { rank: b }) => a.kind - b.kind || sign * compareRanks(a, b))
        .map(({ row }) => row),
    rows,
  );
}
