import { isTimeColumn } from '../tables/buckets.ts';
import { type Column, cellAt, cellsAt } from '../tables/column.ts';
import { flattenRareMember } from '../tables/flatten.ts';
import type { Table } from '../tables/table.ts';
import { type Cell, isNested, isNumber, isNumeric, toText } from '../values/cells.ts';
import { pluralize } from '../values/counts.ts';
import { groupBy, range } from '../values/lists.ts';
import { nameWords } from '../values/names.ts';
import { type Comparable, compareCells, NOTHING, NUMBER, TEXT, TIME, toComparable } from '../values/order.ts';
import { parseTime } from '../values/times.ts';
import { nameColumns } from '../views/column-notes.ts';
import { type Condition, invalidRead, quoted, type ReadQuery } from './query.ts';
import { createMatchers, literalMatcher, type Matcher, substringPattern } from './search-terms.ts';

/** The token budget of the "no such column" error: for the list of names, and for the rest of the message. */
const NAMES_TOKENS = 500;
const MESSAGE_TOKENS = 50;

/**
 * Finds columns by name, ignoring case if that is unambiguous. An unknown name throws an error that lists the closest
 * names first.
 */
export function columnFinder({ columns }: Table, tokens: number) {
  const byName = new Map(columns.map((column) => [column.name, column]));
  function one(name: string): Column {
    const column = byName.get(name) ?? flattenRareMember(columns, name).find((rare) => rare.name === name);
    if (column) return column;
    const [match, another] = columns.filter((other) => other.name.toLowerCase() === name.toLowerCase());
    if (match && !another) return match;
    const words = nameWords(name);
    const similarity = new Map(
      columns.map((other) => [other, words.filter((word) => other.name.toLowerCase().includes(word)).length]),
    );
    const nearest = columns.toSorted((a, b) => (similarity.get(b) ?? 0) - (similarity.get(a) ?? 0));
    throw invalidRead(
      `There is no column ${quoted(name)}. The columns are: ${nameColumns(nearest, Math.min(NAMES_TOKENS, tokens - MESSAGE_TOKENS))}.`,
    );
  }
  /** `user` and `user.*` stand for every column within `user`, and `*` for all. */
  function many(name: string): Column[] {
    const prefix = name.endsWith('*') ? name.slice(0, -1) : `${name}.`;
    const exact = byName.get(name);
    const within = [...columns, ...flattenRareMember(columns, name)].filter(
      (column) => column === exact || (column.name.startsWith(prefix) && !(column.from && (exact || !prefix))),
    );
    return within.length > 0 ? within : [one(name)];
  }
  return { one, many };
}

export type ColumnFinder = ReturnType<typeof columnFinder>;

const ORDERS = { '<': [-1], '<=': [-1, 0], '>': [1], '>=': [1, 0] };

/** Whether a cell meets a condition. Undefined if the two cannot be compared, such as text with a number. */
type Predicate = (cell: Cell) => boolean | undefined;

function createPredicate({ op, value }: Condition, column: Column, rows: readonly number[]): Predicate {
  if (op === 'contains') {
    const pattern = substringPattern(String(value));
    return (cell) => cell !== undefined && cell !== null && pattern.test(toText(cell));
  }
  const wanted = toComparable(value);
  // Bucket starts are printed in ISO 8601, so that form must also compare with a column of Unix times.
  const isUnix = wanted.kind === TIME && isTimeColumn(column, rows);
  const comparable = (cell: Cell): Comparable =>
    isUnix && isNumeric(cell) ? { cell: value, kind: TIME, position: parseTime(cell) } : toComparable(cell);
  if (op === '=' || op === '!=') {
    const equals = (cell: Cell) => {
      // Two strings such as the versions "1.10" and "1.1" are equal only as text.
      if (wanted.kind === TEXT || (wanted.kind === NUMBER && !isNumber(cell) && !isNumber(value)))
        return cell !== undefined && toText(cell) === toText(value);
      return compareCells(comparable(cell), wanted) === 0 || (isNumber(cell) && toText(cell) === value);
    };
    return (cell) => equals(cell) === (op === '=');
  }
  return (cell) => {
    const own = comparable(cell);
    if (own.kind === NOTHING || cell === '') return false;
    // A partial date such as "2024-03" is text, and compares as text with whole ones.
    const other = wanted.kind === TEXT && typeof cell === 'string' ? { cell, kind: TEXT, position: 0 } : own;
    return other.kind === wanted.kind ? ORDERS[op].includes(Math.sign(compareCells(other, wanted))) : undefined;
  };
}

function findInCells(table: Table, rows: number[], { find }: Matcher, mayBeNumber: boolean): number[] {
  const hits = new Uint8Array(table.length);
  for (const column of table.columns.filter(({ from }) => !from)) {
    // Visiting only the cells that exist keeps this fast on tables with thousands of sparse columns.
    for (const row of column.rows ?? rows) {
      const cell = hits[row] ? undefined : cellAt(column, row);
      if (cell !== undefined && (mayBeNumber || !isNumber(cell)) && find(toText(cell)) >= 0) hits[row] = 1;
    }
  }
  return rows.filter((row) => hits[row]);
}

/** The rows that contain `search`. If none does, it is read as a regular expression, or as words in any cells. */
function searchRows(table: Table, rows: number[], search: string): { rows: number[]; note?: string } {
  const containing = (within: number[], term: string) =>
    findInCells(table, within, literalMatcher(term), /^[\d.e+-]*$/i.test(term));
  const exact = containing(rows, search);
  const matcher = exact.length === 0 ? createMatchers(search).at(-1) : undefined;
  if (!matcher?.description) return { rows: exact };
  const found = new Set(
    matcher.alternatives?.flatMap((terms) => terms.reduce(containing, rows)) ?? findInCells(table, rows, matcher, true),
  );
  return { rows: rows.filter((row) => found.has(row)), note: `searched for ${matcher.description}` };
}

/** Returns the matching rows, and a note for each condition that some cells could not be compared with. */
export function filterRows(table: Table, { where = [], search }: ReadQuery, find: ColumnFinder) {
  let rows = range(table.length);
  const notes: string[] = [];
  for (const condition of where) {
    const column = find.one(condition.column);
    const test = createPredicate(condition, column, rows);
    const outcomes = groupBy(rows, (row) => test(cellAt(column, row)));
    const skipped = outcomes.get(undefined);
    if (skipped) {
      const [example, value] = [toText(cellAt(column, skipped[0] ?? 0)), String(condition.value)].map(quoted);
      notes.push(
        `${pluralize(skipped.length, 'cell')} of ${column.name}, such as ${example}, left out as not comparable with ${value}`,
      );
    }
    rows = outcomes.get(true) ?? [];
  }
  const found = search === undefined ? { rows } : searchRows(table, rows, search);
  return { rows: found.rows, notes: found.note ? [...notes, found.note] : notes };
}

/** `-name` and `name desc` sort descending. Rows without a value come last either way. */
export function parseSort(
  { sort = [] }: ReadQuery,
  table: Table,
  find: ColumnFinder,
): { column: Column; sign: number }[] {
  return [sort].flat().map((key) => {
    const [, minus, name = key, direction] = table.columns.some(({ name }) => name === key)
      ? []
      : (/^(-)?(.*?)(?:[ :](asc|desc))?$/is.exec(key) ?? []);
    return { column: find.one(name), sign: minus || direction?.toLowerCase() === 'desc' ? -1 : 1 };
  });
}

/** A nested value is written as JSON once, and not for each comparison. */
const toSortKey = (cell: Cell) => toComparable(cell === '' ? null : isNested(cell) ? toText(cell) : cell);

export function sortRows(rows: number[], keys: ReturnType<typeof parseSort>): number[] {
  // The sort is stable, so sorting by each key from the last to the first sorts by all.
  return keys.reduceRight(
    (sorted, { column, sign }) =>
      cellsAt(column, sorted)
        .map((cell, index) => ({ row: sorted[index] ?? 0, comparable: toSortKey(cell) }))
        .sort(({ comparable: a }, { comparable: b }) => a.kind - b.kind || sign * compareCells(a, b))
        .map(({ row }) => row),
    rows,
  );
}
