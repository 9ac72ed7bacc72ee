import type { Json, OrderedObject } from '@sluice/exact-json';
import { isBlank, isNested, isNumeric, isRecord } from '../values/cells.ts';
import { range, sample } from '../values/lists.ts';
import { hasExactTopic, hasTopic } from '../values/names.ts';
import { isTime } from '../values/times.ts';
import type { Column } from './column.ts';
import { flatten } from './flatten.ts';

const SAMPLE_SIZE = 32;
const MAX_WIDTH = 1024;
const MAX_RAGGEDNESS = 4;
const HEADER_DEPTH = 2;

/** Rows as lists of cells, and the names of their columns. */
export interface Grid {
  rows: Json[][];
  names: string[];
}

/** A grid inside an object, with the key of its rows and the keys of all members that the table replaces. */
type NamedGrid = Grid & { rowsKey: string; members: string[] };

export const unwrap = (value: Json): Json =>
  isRecord(value) && value.keys.length === 1 ? (value.values[0] ?? null) : value;

/** The width of the longest row. Undefined if rows are so uneven that the table would be mostly empty. */
function gridWidth(rows: Json[][]): number | undefined {
  let [width, cells] = [0, 0];
  for (const { length } of rows) {
    width = Math.max(width, length);
    cells += length;
  }
  return width > 0 && width <= MAX_WIDTH && width * rows.length <= cells * MAX_RAGGEDNESS ? width : undefined;
}

export const gridColumns = ({ rows, names }: Grid): Column[] =>
  names.flatMap((name, index) => {
    const cells = rows.map((row) => row[index]);
    return flatten(cells, [name]);
  });

/** Each such list is a table of its own, and not a row whose cells are records. */
export const areListsOfRecords = (items: Json[]): boolean =>
  items.every((item) => Array.isArray(item) && item.every(isRecord));

/** Reads a list of lists as points of a series, as rows under a header row, or else with numbered columns. */
export function unnamedGrid(rows: Json[]): Grid | undefined {
  if (!rows.every((row) => Array.isArray(row)) || areListsOfRecords(rows)) return undefined;
  const width = gridWidth(rows);
  if (!width) return undefined;
  const sampled = sample(rows, SAMPLE_SIZE);
  if (width === 2 && sampled.every(([first]) => isTime(first))) return { rows, names: ['time', 'value'] };
  if (width === 2 && sampled.every(([first, second]) => !isTime(first) && isTime(second) && typeof first !== 'string'))
    return { rows, names: ['value', 'time'] };
  const isValue = (cell: Json | undefined) => isNumeric(cell) || isTime(cell);
  const names = (rows[0] ?? []).filter(
    (cell): cell is string => typeof cell === 'string' && !isBlank(cell) && !isValue(cell),
  );
  const headsValues = (index: number) => sampled.length > 2 && sampled.slice(1).every((row) => isValue(row[index]));
  const hasHeader = new Set(names).size === width && range(width).some(headsValues);
  return hasHeader ? { rows: rows.slice(1), names } : { rows, names: range(width).map(String) };
}

function columnName(column: Json): Json | undefined {
  if (!isRecord(column)) return column;
  const texts = column.entries().filter(([, value]) => typeof value === 'string');
  const named = texts.find(([key]) => /^(column_?)?name$/i.test(key));
  return (named ?? texts.find(([key]) => hasTopic(key, 'label', 'text', 'id')))?.[1];
}

/** Finds a list of column names in the object, or up to two levels below it, as in `schema.fields`. */
function findHeader(object: OrderedObject, width: number, depth = 0): { key: string; names: string[] } | undefined {
  for (const [key, value] of object.entries()) {
    if (Array.isArray(value) && value.length === width && hasExactTopic(key, 'header')) {
      const names = value.map(columnName);
      if (names.every((name) => typeof name === 'string')) return { key, names };
    }
    const below = isRecord(value) && depth < HEADER_DEPTH && findHeader(value, width, depth + 1);
    if (below) return { key, names: below.names };
  }
  return undefined;
}

/** Reads `{columns, rows}` and its synonyms. Some databases wrap each row and cell, as in `{"f": [{"v": 1}]}`. */
export function namedGrid(object: OrderedObject): NamedGrid | undefined {
  const index = object.values.findIndex((value) => Array.isArray(value) && Array.isArray(unwrap(value[0] ?? null)));
  if (index < 0) return undefined;
  const [rowsKey, list] = [object.keys[index], object.values[index]];
  if (rowsKey === undefined || !Array.isArray(list)) return undefined;
  const rows = list.map(unwrap);
  if (!rows.every((row) => Array.isArray(row))) return undefined;
  const header = findHeader(object, gridWidth(rows) ?? -1);
  if (!header) return undefined;
  // A header with types holds more than the CSV header will, so it stays in the envelope.
  const given = object.get(header.key);
  const members = Array.isArray(given) && !given.some(isNested) ? [rowsKey, header.key] : [rowsKey];
  return { rows: isRecord(list[0]) ? rows.map((row) => row.map(unwrap)) : rows, names: header.names, rowsKey, members };
}

/** Reads a data frame, which has one list per column, as in `{schema: {fields}, data: {values}}`. */
export function frameGrid(object: OrderedObject): NamedGrid | undefined {
  const isLists = (value: Json) => Array.isArray(value) && Array.isArray(value[0]);
  const index = object.values.findIndex((value) => isLists(unwrap(value)));
  if (index < 0) return undefined;
  const [rowsKey, lists] = [object.keys[index], unwrap(object.values[index] ?? null)];
  if (rowsKey === undefined || !Array.isArray(lists) || !lists.every((list) => Array.isArray(list))) return undefined;
  const length = lists[0]?.length ?? 0;
  const isFrame = length > lists.length && lists.every((list) => list.length === length);
  const header = isFrame && findHeader(object, lists.length);
  if (!header) return undefined;
  const rows = range(length).map((row) => lists.map((list) => list[row] ?? null));
  return { rows, names: header.names, rowsKey, members: [rowsKey] };
}
