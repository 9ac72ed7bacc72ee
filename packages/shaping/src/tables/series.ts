import { type Cell, isBlank, isNested, isNumeric } from '../values/cells.ts';
import { range, sample, sum } from '../values/lists.ts';
import { oncePer } from '../values/memo.ts';
import { isExactly, isNamed } from '../values/names.ts';
import { type Axis, axisOf, isTimeColumn } from './buckets.ts';
import { type Column, cellsAt, constantOf } from './column.ts';
import { groupRows } from './groups.ts';
import type { Table } from './table.ts';

const SAMPLE = 32;
const MOST = { labels: 4, series: 12, sparseness: 3, unevenness: 2 };

/** Readings along one axis: a time series or a histogram, or several of them told apart by labels. */
export interface Series {
  axis: Axis;
  measures: Column[];
  labels: Column[];
  /** The rows of each series. */
  groups: (readonly number[])[];
}

const isReading = (cell: Cell) =>
  isBlank(cell) || isNumeric(cell) || /^(NaN|[+-]?Inf(inity)?)$/.test(typeof cell === 'string' ? cell : '');

function rises(positions: Iterable<number>): boolean {
  let last = Number.NEGATIVE_INFINITY;
  for (const position of positions) {
    if (!(position > last)) return false;
    last = position;
  }
  return true;
}

function detect(table: Table): Series | undefined {
  if (sum(table.columns.map(({ filled }) => filled)) * MOST.sparseness < table.length * table.columns.length)
    return undefined;
  const rows = range(table.length);
  const some = sample(rows, SAMPLE);
  const varying = table.columns.filter((column) => constantOf(column, rows) === undefined);
  const times = varying.filter((column) => isTimeColumn(column, rows));
  const isNumbers = (column: Column) => cellsAt(column, some).every(isReading);
  const bins = table.columns.some(({ name }) => isNamed(name, 'counter'))
    ? varying.filter((column) => isExactly(column.name, 'bin') && isNumbers(column))
    : [];
  const column = times.find(({ name }) => isNamed(name, 'time')) ?? times[0] ?? bins[0];
  if (!column || column.filled < table.length) return undefined;

  const others = varying.filter((other) => other !== column && !times.includes(other));
  const isMeasure = (other: Column) => isNumbers(other) && !isNamed(other.name, 'id', 'trace', 'state');
  const labels = others.filter((other) => !isMeasure(other));
  // Where nothing varies but time, the readings are the constant numbers.
  const measures = (others.length > 0 ? others : table.columns.filter((other) => !varying.includes(other))).filter(
    (other) => isMeasure(other) && other.values.some(isNumeric),
  );
  if (measures.length === 0 || labels.length > MOST.labels) return undefined;
  const isEvents = labels.some((label) => isNamed(label.name, 'text', 'error') || cellsAt(label, some).some(isNested));
  if (isEvents || groupRows(some, labels).length > MOST.series) return undefined;

  const groups = groupRows(rows, labels);
  if (groups.length > MOST.series) return undefined;
  const axis = axisOf(column, rows);
  // Times that repeat are a sign of several series that no label tells apart, and series are never merged.
  const isOneSeries = (group: readonly number[]) => {
    const positions = group.map(axis.positionOf);
    return rises(positions) || (axis.isTime && rises(new Float64Array(positions).sort()));
  };
  if (!groups.every(isOneSeries)) return undefined;
  // A label that splits one series into uneven parts is a category of its rows, as a day's weather is.
  const sizes = groups.map(({ length }) => length);
  const isCategory = (label: Column) => {
    const merged = groupRows(rows, labels.toSpliced(labels.indexOf(label), 1));
    return merged.length < groups.length && merged.every(isOneSeries);
  };
  const isUneven = Math.max(...sizes) > MOST.unevenness * Math.min(...sizes);
  return isUneven && labels.some(isCategory) ? undefined : { axis, measures, labels, groups };
}

/** Undefined for a table of records that merely have a time, such as events: those are shown as rows. */
export const seriesOf = oncePer(detect);
