// Lines that have the form of a row, but are not records.

import type { OrderedObject } from '@sluice/exact-json';
import { isBlank, isNumeric, toNumber, toText } from '../../values/cells.ts';
import { sum } from '../../values/lists.ts';

const TOTAL = /^\**(?:grand )?totals?[:*]*$/i;
/** How far a total may be from the sum of its column, whose cells may have been rounded. */
const ROUNDING_SHARE = 0.01;
const RULE_OR_ELLIPSIS = /^(?::?[-=─]{2,}:?|\.{2,3}|…)$/;

/** Whether a row only divides a table, or stands for rows that were left out. */
export const isDivider = (cells: string[]): boolean => cells.every((cell) => RULE_OR_ELLIPSIS.test(cell));

/**
 * Whether a line may hold the rest of cells that began on the line above, as tabulate and PrettyTable print them. Such a
 * line is blank in the other columns. A number does not go on in the next line, and a few blank texts are usual in a row.
 */
export function mayContinue({ values }: OrderedObject, { values: above }: OrderedObject): boolean {
  const aboveBlanks = above.filter((_, index) => values[index] === '');
  const aboveFilled = above.filter((_, index) => values[index] !== '');
  if (aboveBlanks.length === 0 || aboveFilled.some((cell) => cell === '' || isNumeric(cell))) return false;
  return values[0] === '' || aboveBlanks.length >= aboveFilled.length || aboveBlanks.some(isNumeric);
}

/**
 * Whether the last record is a totals row, which would double every sum. It needs both the label and a matching sum.
 */
export function endsInTotals(records: OrderedObject[]): boolean {
  const last = records.at(-1)?.values ?? [];
  const [label, ...numbers] = last.filter((value) => !isBlank(value));
  if (!TOTAL.test(toText(label)) || !numbers.every(isNumeric)) return false;
  const above = records.slice(0, -1);
  return last.map(toNumber).some((number, index) => {
    const total = sum(above.map(({ values }) => toNumber(values[index]) || 0));
    return number !== 0 && Math.abs(total - number) <= Math.abs(number) * ROUNDING_SHARE;
  });
}
