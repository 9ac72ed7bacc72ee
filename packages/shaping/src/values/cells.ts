import { ExactNumber, type Json, OrderedObject, plainNumber, stringifyOrdered } from '@sluice/exact-json';

/** Undefined where the row has no such member. */
export type Cell = Json | undefined;

/**
 * A JSON number, or `.5` as in CSV. A longer exponent is probably a hash, and would make exact arithmetic unbounded.
 */
const NUMERIC = /^-?(?:0|[1-9]\d{0,99}|(?=\.))(?:\.\d{1,400})?(?:[eE][+-]?\d{1,3})?$/;

const NINE = '9'.charCodeAt(0);

/** The first and last characters rule out most text without running the regex. */
export const looksNumeric = (text: string): boolean =>
  text.charCodeAt(0) <= NINE && text.charCodeAt(text.length - 1) <= NINE && NUMERIC.test(text);

export const isRecord = (cell: Cell): cell is OrderedObject => cell instanceof OrderedObject;
export const isNested = (cell: Cell): cell is OrderedObject | Json[] => isRecord(cell) || Array.isArray(cell);
export const isNumber = (cell: Cell): cell is number | ExactNumber =>
  typeof cell === 'number' || cell instanceof ExactNumber;
export const membersOf = (value: OrderedObject | Json[]) => (isRecord(value) ? value.values : value);

export const isBlank = (cell: Cell): boolean =>
  cell === undefined || cell === null || cell === '' || (isNested(cell) && membersOf(cell).length === 0);

export function sameCell(a: Cell, b: Cell): boolean {
  if (a === b) return true;
  if (!isNested(a) || !isNested(b))
    return a instanceof ExactNumber && b instanceof ExactNumber && a.literal === b.literal;
  const [first, second] = [membersOf(a), membersOf(b)];
  const sameKeys =
    isRecord(a) && isRecord(b) ? a.keys.every((key, index) => key === b.keys[index]) : isRecord(a) === isRecord(b);
  return sameKeys && first.length === second.length && first.every((member, index) => sameCell(member, second[index]));
}

/**
 * A `Map` key that is equal for equal cells. Objects become NUL plus their JSON; so do strings that start with NUL, to
 * stay distinct.
 */
export function mapKey(cell: Cell): string | number | boolean | null | undefined {
  if (typeof cell === 'string') return cell.charCodeAt(0) === 0 ? `\0${JSON.stringify(cell)}` : cell;
  return typeof cell === 'object' && cell !== null ? `\0${stringifyOrdered(cell)}` : cell;
}

export const toText = (cell: Cell): string =>
  typeof cell === 'string' ? cell : cell === undefined ? '' : stringifyOrdered(cell);

/** The nearest double to a number, or to a string that holds one; NaN for anything else. */
export function toNumber(cell: Cell): number {
  if (typeof cell === 'number') return cell;
  const literal = cell instanceof ExactNumber ? cell.literal : cell;
  if (typeof literal !== 'string') return Number.NaN;
  const plain = plainNumber(literal);
  if (!Number.isNaN(plain)) return plain;
  const number = looksNumeric(literal) ? Number(literal) : Number.NaN;
  return Number.isFinite(number) ? number : Number.NaN;
}

export const isNumeric = (cell: Cell): boolean => !Number.isNaN(toNumber(cell));

/** When sizes are only compared with each other, a value is not measured beyond this. */
export const MAX_COUNTED_SIZE = 2 ** 16;

/** The approximate length of the value as JSON. Counting stops once it exceeds `limit`. */
export function estimateSize(value: Cell, limit: number): number {
  if (typeof value === 'string') return value.length + 2;
  if (!isNested(value)) return String(value).length;
  const members = membersOf(value);
  let size = members.length > 0 ? 1 : 2;
  for (let index = 0; index < members.length && size <= limit; index++) {
    size += estimateSize(members[index], limit - size) + (isRecord(value) ? (value.keys[index]?.length ?? 0) + 4 : 1);
  }
  return size;
}
