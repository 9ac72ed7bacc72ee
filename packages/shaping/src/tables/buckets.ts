import type { Json } from '@sluice/exact-json';
import { numberOf } from '../values/cells.ts';
import { groupBy } from '../values/lists.ts';
import { isNamed } from '../values/names.ts';
import { formatDuration, formatTime, isoTimeOf, isTime, timeOf } from '../values/times.ts';
import { type Column, cellAt, filledSample } from './column.ts';

const SAMPLE = 16;
/** Significant digits, few enough to round off the errors of floating point. */
const DIGITS = { width: 12, start: 15 };
const TIME_UNITS = [86_400_000, 3_600_000, 60_000, 1000];

/** Where rows lie along a column of times or numbers; NaN for a row that has no place. */
export interface Axis {
  column: Column;
  isTime: boolean;
  positionOf(row: number): number;
}

export function isTimeColumn(column: Column, rows: readonly number[]): boolean {
  const { name } = column;
  const some = filledSample(column, rows, SAMPLE);
  if (some.length === 0 || !some.every(isTime)) return false;
  return !Number.isNaN(isoTimeOf(some[0])) || isNamed(name, 'time') || /^(key(_as_string)?|x)$/.test(name);
}

/** `rows` are in ascending order. */
export function axisOf(column: Column, rows: readonly number[]): Axis {
  const isTime = isTimeColumn(column, rows);
  const read = isTime ? timeOf : numberOf;
  const positions = new Float64Array((rows.at(-1) ?? 0) + 1);
  for (const row of rows) positions[row] = read(cellAt(column, row));
  return { column, isTime, positionOf: (row) => positions[row] ?? Number.NaN };
}

export interface Buckets {
  count: number;
  /** Such as `5m`. */
  width: string;
  startOf(bucket: number): Json;
  /** The rows in each bucket that has any. */
  split(rows: readonly number[]): Map<number, number[]>;
}

/** At most `most` equal buckets over the whole range of the rows; undefined if none of them has a place. */
export function bucketsOf({ isTime, positionOf }: Axis, rows: readonly number[], most: number): Buckets | undefined {
  let [low, high, whole] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, true];
  for (const row of rows) {
    const position = positionOf(row);
    if (position < low) low = position;
    if (position > high) high = position;
    if (position % 1) whole = false;
  }
  if (low > high) return undefined;
  // A width in whole units keeps the starts short, and exactly what they say.
  const timeUnit = isTime ? TIME_UNITS.find((unit) => high - low >= unit * most * most) : undefined;
  if (timeUnit) low = Math.floor(low / 1000) * 1000;
  const exact = high / most - low / most;
  const unit = timeUnit ?? (whole ? 1 : 10 ** (Math.floor(Math.log10(exact || 1)) - 3));
  const width = Number(((Math.floor(exact / unit) + 1) * unit).toPrecision(DIGITS.width));
  const start = (bucket: number) =>
    whole || bucket === 0 ? low + bucket * width : Number((low + bucket * width).toPrecision(DIGITS.start));
  const count = Math.min(most, Math.floor(high / width - low / width + 1e-9) + 1);
  return {
    count,
    width: isTime ? formatDuration(width) : String(width),
    startOf: (bucket) => (isTime ? formatTime(start(bucket)) : start(bucket)),
    split(rows) {
      const buckets = groupBy(rows, (row) => {
        const position = positionOf(row);
        // Division may fall a hair short of a boundary, so the stated starts decide.
        const near = Math.min(count - 1, Math.round((position - low) / width));
        return position >= start(near) ? near : near - 1;
      });
      buckets.delete(Number.NaN);
      return buckets;
    },
  };
}
