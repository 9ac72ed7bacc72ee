import { type Cell, toNumber, toText } from './cells.ts';
import { compareNumbers } from './decimals.ts';
import { parseIsoTime } from './times.ts';

/** Kinds of cell, in the order in which they sort. */
export const [NUMBER, TIME, TEXT, NOTHING] = [0, 1, 2, 3];

/** A cell with its kind and numeric position, parsed once for many comparisons. */
export interface Comparable {
  cell: Cell;
  kind: number;
  position: number;
}

export function toComparable(cell: Cell): Comparable {
  if (cell === undefined || cell === null) return { cell, kind: NOTHING, position: 0 };
  const number = toNumber(cell);
  if (!Number.isNaN(number)) return { cell, kind: NUMBER, position: number };
  const time = parseIsoTime(cell);
  return Number.isNaN(time) ? { cell, kind: TEXT, position: 0 } : { cell, kind: TIME, position: time };
}

const belowMillisecond = (time: Cell) => Number(`0.${/\.\d{3}(\d+)/.exec(toText(time))?.[1] ?? 0}`);

/** Numbers compare exactly, times as instants whatever their zones, and text by code unit. */
export function compareCells(a: Comparable, b: Comparable): number {
  const difference = a.kind - b.kind || a.position - b.position;
  if (difference !== 0 || a.cell === b.cell) return difference;
  if (a.kind === NUMBER) return compareNumbers(a.cell, b.cell);
  if (a.kind === TIME) return belowMillisecond(a.cell) - belowMillisecond(b.cell);
  if (a.kind === NOTHING) return 0;
  const [first, second] = [toText(a.cell), toText(b.cell)];
  return first < second ? -1 : Number(first > second);
}

/** The indexes of the smallest and largest cell. In a mixed column numbers take precedence, then times, then text. */
export function extremes(cells: Cell[]): { least: number; greatest: number } | undefined {
  let low = toComparable(undefined);
  let high = low;
  for (const cell of cells) {
    if (cell === '') continue;
    const comparable = toComparable(cell);
    if (comparable.kind > low.kind) continue;
    if (comparable.kind < low.kind || compareCells(comparable, high) > 0) high = comparable;
    if (compareCells(comparable, low) < 0) low = comparable;
  }
  return low.kind === NOTHING ? undefined : { least: cells.indexOf(low.cell), greatest: cells.indexOf(high.cell) };
}
