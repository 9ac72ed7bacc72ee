import type { Json, OrderedObject } from '@sluice/exact-json';
import { cachePerObject } from '../values/caches.ts';
import { type Cell, isNested, isNumeric, isRecord } from '../values/cells.ts';
import { sample, sum } from '../values/lists.ts';
import { hasExactTopic, hasTopic } from '../values/names.ts';
import { minMeanMax } from '../values/statistics.ts';
import { isTime } from '../values/times.ts';
import { type Column, everyCell } from './column.ts';
import { flatten } from './flatten.ts';
import { detectLayout } from './layouts.ts';
import { detectSeries } from './series.ts';
import { createTable, type Table } from './table.ts';
import { pivot, tagKeys } from './tags.ts';

const SAMPLE_SIZE = 16;
const MIN_POINTS = 8;
const MAX_POINT_MEMBERS = 3;
const MAX_MEASURES = 3;
const STATISTICS = ['min', 'mean', 'max'];
const MAX_LIST_DEPTH = 3;
const MAX_MEAN_ITEMS = 1.25;
const MAX_SMALL_ITEM_COLUMNS = 6;
/** No columns are derived from one that fewer than 1 row in this many fill, since it is rarely shown. */
const MAX_SOURCE_SPARSENESS = 100;

/** The value of a point in a series, which is a bare number, `[time, value]` or `{time, value}`. */
function pointValue(point: Json): Cell {
  if (!isNested(point)) return point;
  if (Array.isArray(point))
    return point.length === 2 ? point[isTime(point[0]) ? 1 : isTime(point[1]) ? 0 : -1] : undefined;
  const timeIndex = point.values.findIndex(isTime);
  const isPoint =
    timeIndex >= 0 && point.keys.length <= MAX_POINT_MEMBERS && !point.keys.some((key) => hasTopic(key, 'id'));
  return isPoint ? point.values.find((value, index) => index !== timeIndex && isNumeric(value)) : undefined;
}

function cellsNamed(list: Json[], name: string): Cell[] {
  const { columns } = detectLayout(list).table();
  return columns.find((column) => column.name === name)?.values ?? [];
}

/** A column with the same rows as `source`, and other values. */
const siblingColumn = (source: Column, name: string, keys: string[], values: Cell[]): Column => ({
  ...source,
  name,
  keys,
  values,
});

const listLengths = ({ values }: Column) => values.map((cell) => (Array.isArray(cell) ? cell.length : undefined));

/** Columns for the min, mean and max of each row's list. */
function statisticColumns(source: Column, name: string, extractValues: (list: Json[]) => Cell[]): Column[] {
  const statistics = source.values.map((cell) => (Array.isArray(cell) ? minMeanMax(extractValues(cell)) : undefined));
  return STATISTICS.map((fn, index) => {
    const values = statistics.map((row) => row?.[index]);
    return { ...siblingColumn(source, `${fn}(${name})`, [fn], values), isStatistic: true };
  });
}

/** Statistics columns for lists that are series, either of plain points or of records with numeric columns. */
function seriesColumns(source: Column, lists: Json[][]): Column[] | undefined {
  const { name } = source;
  const long = lists.filter(({ length }) => length >= MIN_POINTS);
  if (hasTopic(name, 'time', 'id') || /ids$/i.test(name) || long.length === 0) return undefined;
  const isPoints = (list: Json[]) =>
    sample(list, SAMPLE_SIZE).map(pointValue).filter(isNumeric).length * 2 > Math.min(list.length, SAMPLE_SIZE);
  const measures = (list: Json[]) => {
    const series = detectSeries(detectLayout(list).table());
    return series?.labels.length === 0 ? series.measures.map(({ name }) => name) : [];
  };
  const statistics = long.some(isPoints)
    ? statisticColumns(source, name, (list) => list.map(pointValue))
    : [...new Set(long.flatMap(measures))]
        .slice(0, MAX_MEASURES)
        .flatMap((measure) => statisticColumns(source, `${name}[*].${measure}`, (list) => cellsNamed(list, measure)));
  if (statistics.length === 0) return undefined;
  return [
    { ...siblingColumn(source, `count(${name})`, ['count'], listLengths(source)), isStatistic: true },
    ...statistics,
  ];
}

function tagColumns(source: Column, first: OrderedObject, lists: Json[][]): Column[] | undefined {
  const tag = tagKeys(first);
  if (!tag || !lists.every((list) => pivot(list, tag))) return undefined;
  const pivoted = everyCell(source).map((cell) => pivot(cell, tag));
  return flatten(pivoted, source.keys);
}

/** If nearly every list has exactly one item, that item's columns, such as `Instances[0].State`. */
function firstItemColumns(source: Column, lists: Json[][], depth: number): Column[] | undefined {
  const { name, keys } = source;
  if (depth >= MAX_LIST_DEPTH || sum(lists.map(({ length }) => length)) > lists.length * MAX_MEAN_ITEMS)
    return undefined;
  const counts = listLengths(source);
  const firsts = everyCell(source).map((cell) => (Array.isArray(cell) ? cell[0] : undefined));
  const columns = flatten(firsts, [`${name}[0]`]).flatMap((column) => [column, ...derive(column, depth + 1)]);
  // The list's own key is ignored when ranking the item's columns, unless the item is small or secondary.
  const isWrapper =
    columns.length > MAX_SMALL_ITEM_COLUMNS && !hasExactTopic(keys.at(-1) ?? '', 'secondary', 'bookkeeping');
  const wrapper = isWrapper ? keys.slice(0, -1) : keys;
  return [
    ...(counts.some((count = 0) => count > 1)
      ? [siblingColumn(source, `count(${name})`, [...keys, 'length'], counts)]
      : []),
    ...columns.map((column) => ({ ...column, keys: [...wrapper, ...column.keys.slice(1)] })),
  ];
}

/** A column with the names of a child list's items, such as `labels[*].name`. */
function labelColumns(source: Column, first: OrderedObject): Column[] | undefined {
  const leaves = flatten([first])
    .filter(({ values }) => typeof values[0] === 'string')
    .sort((a, b) => a.keys.length - b.keys.length);
  const label =
    leaves.find((leaf) => hasTopic(leaf.name, 'label')) ?? leaves.find((leaf) => hasExactTopic(leaf.name, 'id'));
  if (!label) return undefined;
  const labelOf = (item: Json) =>
    label.keys.reduce<Cell>((value, key) => (isRecord(value) ? value.get(key) : undefined), item) ?? null;
  const labels = source.values.map((cell) => (Array.isArray(cell) ? cell.map(labelOf) : undefined));
  return [siblingColumn(source, `${source.name}[*].${label.name}`, source.keys, labels)];
}

function derive(column: Column, depth = 0): Column[] {
  if (!column.values.some(Array.isArray) || column.filled * MAX_SOURCE_SPARSENESS < (column.rows?.at(-1) ?? 0))
    return [];
  const lists = sample(
    column.values.filter((cell): cell is Json[] => Array.isArray(cell) && cell.length > 0),
    SAMPLE_SIZE,
  ).slice();
  const first = lists[0]?.[0];
  const columns =
    seriesColumns(column, lists) ??
    (isRecord(first)
      ? (tagColumns(column, first, lists) ?? firstItemColumns(column, lists, depth) ?? labelColumns(column, first))
      : undefined);
  return columns?.map((derived) => ({ ...derived, from: column })) ?? [];
}

/** Adds columns that summarise the child lists in a table's rows. */
export const withDerived = cachePerObject((table: Table): Table => {
  const columns: Column[] = [];
  for (const column of table.columns) {
    columns.push(column);
    for (const derived of derive(column)) columns.push(derived);
  }
  return columns.length > table.columns.length ? createTable(table.length, columns) : table;
});
