import { type Cell, numberOf, textOf } from './cells.ts';
import { compareNumbers } from './decimals.ts';
import { isoTimeOf } from './times.ts';

/** Kinds of cell, in the order in which they sort. */
export const [NUMBER, TIME, TEXT, NOTHING] = [0, 1, 2, 3];

/** A cell, read once for many comparisons. */
export interface Rank {
  cell: Cell;
  kind: number;
  position: number;
}

export function rankOf(cell: Cell): Rank {
  if (cell === undefined || cell === null) return { cell, kind: NOTHING, position: 0 };
  const number = numberOf(cell);
  if (!Number.isNaN(number)) return { cell, kind: NUMBER, position: number };
  const time = isoTimeOf(cell);
  return Number.isNaN(time) ? { cell, kind: TEXT, position: 0 } : { cell, kind: TIME, position: time };
}

const belowMillisecond = (time: Cell) => Number(`0.${/\.\d{3}(\d+)/.exec(textOf(time))?.[1] ?? 0}`);

/** Numbers compare exactly, times as instants whatever their zones, and text by code unit. */
export function compareRanks(a: Rank, b: Rank): number {
  const difference = a.kind - b.kind || a.position - b.position;
  if (difference !== 0 || a.cell === b.cell) return difference;
  if (a.kind === NUMBER) return compareNumbers(a.cell, b.cell);
  if (a.kind === TIME) return belowMillisecond(a.cell) - belowMillisecond(b.cell);
  if (a.kind === NOTHING) return 0;
  const [first, second] = [textOf(a.cell), textOf(b.cell)];
  return first < second ? -1 : Number(first > second);
}

/** Where the least and the greatest cell first occur, among cells of the first kind that occurs in the order above. */
export function extremes(cells: Cell[]): { least: number; greatest: number } | undefined {
  let [low, high] = [rankOf(undefined), rankOf(undefined)];
  let [least, greatest] = [-1, -1];
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at];
    if (
      cell === undefined ||
      cell === '' ||
      (typeof cell === 'number' && low.kind === NUMBER && cell > low.position && cell < high.position)
    )
      continue;
    const rank = rankOf(cell);
    if (rank.kind > low.kind) continue;
    if (rank.kind < low.kind || compareRanks(rank, high) > 0) [high, greatest] = [rank, at];
    if (compareRanks(rank, low) < 0) [low, least] = [rank, at];
  }
  return least < 0 ? undefined : { least, greatest };
}
