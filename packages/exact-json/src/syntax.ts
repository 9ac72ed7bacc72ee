export const NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?$/;

export const TAB = 0x09;
export const LINE_FEED = 0x0a;
export const RETURN = 0x0d;
export const SPACE = 0x20;
export const QUOTE = 0x22;
const PLUS = 0x2b;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const POINT = 0x2e;
export const ZERO = 0x30;
export const NINE = 0x39;
export const COLON = 0x3a;
const UPPER_E = 0x45;
export const OPEN_ARRAY = 0x5b;
export const BACKSLASH = 0x5c;
export const CLOSE_ARRAY = 0x5d;
const LOWER_E = 0x65;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;

/** Matches part of a string with up to 1,000 escapes. Without that bound the regex engine overflows its stack. */
const ESCAPED_RUN = /[^"\\]*(?:\\.[^"\\]*){0,1000}/sy;

export class NestingError extends RangeError {
  constructor(limit: number) {
    super(`JSON is nested deeper than the limit of ${limit} levels`);
  }
}

/** The index of the quote that closes the string opened at `opening`, or the text's length if it is unterminated. */
export function closingQuote(text: string, opening: number): number {
  const quote = text.indexOf('"', opening + 1);
  if (quote < 0) return text.length;
  if (text.charCodeAt(quote - 1) !== BACKSLASH) return quote;
  // JSON nested in a string has an escaped quote every few characters, and a regex skips those faster than `indexOf`.
  for (let index = opening + 1; index < text.length - 1; ) {
    ESCAPED_RUN.lastIndex = index;
    ESCAPED_RUN.test(text);
    index = ESCAPED_RUN.lastIndex;
    if (text.charCodeAt(index) === QUOTE) return index;
  }
  return text.length;
}

const isInNumber = (code: number) =>
  (code >= ZERO && code <= NINE) ||
  code === POINT ||
  code === MINUS ||
  code === PLUS ||
  code === LOWER_E ||
  code === UPPER_E;

/** The end of a run of number characters. The run is not necessarily a valid number. */
export function numberEnd(text: string, start: number): number {
  let end = start;
  while (end < text.length && isInNumber(text.charCodeAt(end))) end++;
  return end;
}
