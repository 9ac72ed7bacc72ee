import type { Json, OrderedObject } from '@sluice/exact-json';
import { cachePerObject, lazy } from '../values/caches.ts';
import { estimateSize, isNested, isRecord, MAX_COUNTED_SIZE } from '../values/cells.ts';
import { groupBy, sample, sum } from '../values/lists.ts';
import { type Column, createColumn } from './column.ts';
import { flatten, MAX_KEYS } from './flatten.ts';
import { frameGrid, gridColumns, namedGrid, unnamedGrid, unwrap } from './grid.ts';
import { createTable, type Table } from './table.ts';
import { pivotRows } from './tags.ts';

const SAMPLE_SIZE = 32;
/** Fewer similar members than this may be a coincidence rather than a table. */
const MIN_MEMBERS = { parallel: 8, parallelAlone: 3, keyedRecords: 5, keyedScalars: 20 };
/** The share of a sample that must have the same type. */
const MAJORITY_SHARE = 0.75;

/** A way to read a value as a table. */
export interface TableLayout {
  length: number;
  /** Its approximate size in characters. */
  size(): number;
  table(): Table;
  /** If the table is made from some members of an object, their keys. */
  members?: string[];
  /** For `{columns, rows}`, the key of the rows. */
  rowsKey?: string;
}

function createLayout(rows: readonly Json[], build: () => Column[], length = rows.length): TableLayout {
  const size = () => {
    const sampled = sample(rows, SAMPLE_SIZE);
    return (sum(sampled.map((row) => estimateSize(row, MAX_COUNTED_SIZE))) * rows.length) / Math.max(sampled.length, 1);
  };
  return { length, size: lazy(size), table: lazy(() => createTable(length, build())) };
}

/** The layout of a table that is already built. Its size is not needed, since it is never compared with others. */
export const builtLayout = (table: Table): TableLayout => ({ length: table.length, size: () => 0, table: () => table });

function mostly(values: readonly Json[], test: (value: Json) => boolean): boolean {
  const sampled = sample(values, SAMPLE_SIZE);
  return sampled.filter(test).length >= sampled.length * MAJORITY_SHARE;
}

function listLayout(items: Json[]): TableLayout {
  const records = pivotRows(items);
  if (records) return createLayout(records, () => flatten(records));
  const grid = unnamedGrid(items);
  return grid ? createLayout(grid.rows, () => gridColumns(grid)) : createLayout(items, () => flatten(items));
}

function gridLayout(object: OrderedObject): TableLayout | undefined {
  const grid = namedGrid(object) ?? frameGrid(object);
  return grid && { ...createLayout(grid.rows, () => gridColumns(grid)), members: grid.members, rowsKey: grid.rowsKey };
}

/** Parallel arrays of scalars, each of which is a column. */
function parallelLayout(object: OrderedObject): TableLayout | undefined {
  if (object.values.filter((list) => Array.isArray(list) && list.length >= MIN_MEMBERS.parallelAlone).length < 2)
    return undefined;
  const lists = object
    .entries()
    .flatMap(([key, list]) => (Array.isArray(list) && !list.some(isNested) ? { key, list } : []));
  const [length = 0, group = []] =
    [...groupBy(lists, ({ list }) => list.length)]
      .filter(([, group]) => group.length > 1)
      .sort(([a, first], [b, second]) => b * second.length - a * first.length)[0] ?? [];
  if (length < (group.length === object.keys.length ? MIN_MEMBERS.parallelAlone : MIN_MEMBERS.parallel))
    return undefined;
  const build = () => group.map(({ key, list }) => createColumn(key, list));
  const arrays = group.map(({ list }) => list);
  return { ...createLayout(arrays, build, length), members: group.map(({ key }) => key) };
}

const createKeyedLayout = ({ keys, values }: OrderedObject) =>
  createLayout(values, () => [createColumn('key', [...keys]), ...flatten([...values])]);

/** A map from ids to similar records, or from ids or times to scalars of one type. */
function keyedLayout(object: OrderedObject): TableLayout | undefined {
  const { keys, values } = object;
  if (keys.length < MIN_MEMBERS.keyedRecords) return undefined;
  if (values.every(isRecord)) {
    const sampled = sample(values, SAMPLE_SIZE);
    const someKeys = sampled.flatMap((record) => record.keys.slice(0, SAMPLE_SIZE));
    const uses = [...groupBy(someKeys, (key) => key).values()];
    const shared = uses.filter(({ length }) => length * 2 > sampled.length);
    if (shared.flat().length * 2 <= uses.flat().length) return undefined;
  } else {
    const alike =
      values.every((value) => !isNested(value)) && mostly(values, (value) => typeof value === typeof values[0]);
    if (keys.length < MIN_MEMBERS.keyedScalars || !alike || !keys.every((key) => /\d/.test(key))) return undefined;
  }
  return createKeyedLayout(object);
}

/** A map from thousands of keys to records or short lists, whether or not they are alike. */
function largeMapLayout(object: OrderedObject): TableLayout | undefined {
  const { keys, values } = object;
  const isRow = (value: Json) => isRecord(value) || (Array.isArray(value) && value.length < keys.length);
  return keys.length > MAX_KEYS && values.every(isRow) ? createKeyedLayout(object) : undefined;
}

const cachedLayout = cachePerObject((value: OrderedObject | Json[]) =>
  isRecord(value)
    ? (largeMapLayout(value) ?? gridLayout(value) ?? parallelLayout(value) ?? keyedLayout(value))
    : listLayout(value),
);

/** Any array can be read as a table, and an object can if it has a known layout. The layout is cached per value. */
export function detectLayout(value: Json[]): TableLayout;
export function detectLayout(value: Json): TableLayout | undefined;
export function detectLayout(value: Json): TableLayout | undefined {
  if (!isNested(value)) return undefined;
  const holdsList = (member: Json) => Array.isArray(unwrap(member));
  if (isRecord(value) && value.keys.length < MIN_MEMBERS.keyedRecords && !value.values.some(holdsList))
    return undefined;
  return cachedLayout(value);
}
