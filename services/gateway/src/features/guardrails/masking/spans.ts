/** A part of a text. Without `replacement`, it is replaced by the placeholder of what it holds. */
export interface Span {
  start: number;
  end: number;
  replacement?: string;
}

/** Adds the parts of `text` that must be hidden to `spans`. */
export type Detector = (text: string, spans: Span[]) => void;

/** Gives the placeholder of a value. */
export type Hide = (value: string) => string;

export const wholeMatch = ({ index, 0: text }: RegExpExecArray): Span => ({ start: index, end: index + text.length });

/** Calls `visit` with each match of a pattern that has the `g` flag and cannot match nothing. */
export function forEachMatch(pattern: RegExp, text: string, visit: (match: RegExpExecArray) => void) {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) visit(match);
}

/** The match of a pattern with the `y` or `g` flag, from a position. */
export function matchAt(pattern: RegExp, text: string, position: number) {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** `toSpan` may narrow or widen a match, or reject it. */
export const detectMatches =
  (pattern: RegExp, toSpan: (match: RegExpExecArray) => Span | false = wholeMatch): Detector =>
  (text, spans) =>
    forEachMatch(pattern, text, (match) => {
      const span = toSpan(match);
      if (span) spans.push(span);
    });

/** Sorts spans, and joins those that overlap. */
export function mergeSpans(spans: Span[]): Span[] {
  if (spans.length < 2) return spans;
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const last = merged.at(-1);
    if (!last || span.start >= last.end) merged.push(span);
    else if (span.end > last.end) merged[merged.length - 1] = { start: last.start, end: span.end };
  }
  return merged;
}

/** Pieces are joined in batches, since millions of short strings take many times the memory of their text. */
const MAX_PIECES = 2048;

/** `spans` are sorted and do not overlap. */
export function replaceSpans(text: string, spans: Span[], hide: Hide): string {
  let result = '';
  let pieces: string[] = [];
  let copied = 0;
  for (const { start, end, replacement } of spans) {
    pieces.push(text.slice(copied, start), replacement ?? hide(text.slice(start, end)));
    copied = end;
    if (pieces.length >= MAX_PIECES) [result, pieces] = [result + pieces.join(''), []];
  }
  return result + pieces.join('') + text.slice(copied);
}
