import { MINUS, NINE, POINT, ZERO } from './syntax.ts';

/** A number whose literal a double would not give back, such as 9007199254740993 or 1.50. */
export class ExactNumber {
  constructor(readonly literal: string) {}

  valueOf() {
    return Number(this.literal);
  }

  toString() {
    return this.literal;
  }

  /** `JSON.stringify` cannot write the literal as a number, and a string at least keeps its digits. */
  toJSON() {
    return this.literal;
  }
}

/** A double holds this many digits exactly, and gives them back. */
const SAFE_DIGITS = 15;
const SMALLEST_WITHOUT_EXPONENT = 1e-6;

/**
 * The number that `text` spells from `start` to `end`, if it is a short decimal in the form in which a double prints;
 * NaN for anything else. Most numbers are, and this is several times quicker than parsing one and printing it again.
 */
export function plainNumber(text: string, start = 0, end = text.length): number {
  const first = text.charCodeAt(start) === MINUS ? start + 1 : start;
  if (end <= first || end - first > SAFE_DIGITS) return Number.NaN;
  let digits = 0;
  let divisor = 0;
  for (let at = first; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === POINT && divisor === 0 && at > first) divisor = 1;
    else if (code < ZERO || code > NINE || (at > first && digits === 0 && divisor === 0)) return Number.NaN;
    else {
      digits = digits * 10 + code - ZERO;
      divisor *= 10;
    }
  }
  if (divisor > 0 ? divisor === 1 || digits % 10 === 0 : digits === 0 && first > start) return Number.NaN;
  const size = divisor > 0 ? digits / divisor : digits;
  if (size > 0 && size < SMALLEST_WITHOUT_EXPONENT) return Number.NaN;
  return first > start ? -size : size;
}

/** A double where it gives the literal back, and else the literal itself. */
export function exactNumber(literal: string): number | ExactNumber {
  const plain = plainNumber(literal);
  if (!Number.isNaN(plain)) return plain;
  // Printing a double is slow, and it never pads a fraction with zeros.
  const isPadded = literal.endsWith('0') && literal.includes('.') && !literal.includes('e');
  return !isPadded && String(Number(literal)) === literal ? Number(literal) : new ExactNumber(literal);
}
