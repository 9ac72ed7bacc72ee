// An admin's pattern runs on text from upstreams, so it must take linear time whatever the text is.
import { RE2JS } from 're2js';
import { type Detector, detectMatches } from './spans.ts';

/** One character: a literal, an escaped symbol, `\d`, `\w`, or a simple class. These mean the same in RE2 and JavaScript. */
const ATOM = String.raw`(?:[\w @#:/,=-]|\\[dw\W]|\[(?:[\w @#.:/+-]|\\[dw.-])+\])`;
/** A row of atoms of fixed length, of which only the last may repeat freely. It cannot backtrack. */
const FIXED_ROW = new RegExp(
  String.raw`^(\(\?i\))?((?:\\b)?(?:${ATOM}(?:\{[1-9]\d?\})?)+(?:${ATOM}(?:\+|\{\d+,\}|\{\d+,\d\d?\}(?:\\b)?)|\\b)?)$`,
);

/** Whether a pattern has `^` or `$`, which stand for the ends of a value and so cannot be sought in JSON text. */
export const isAnchored = (pattern: string) => /(?<![[\\])\^|(?<!\\)\$|\\[Az]/.test(pattern);

/** About how many milliseconds a pattern takes for a megabyte. */
export const estimatePatternCost = (pattern: string) => (FIXED_ROW.test(pattern) && !isAnchored(pattern) ? 0.4 : 100);

export function compileCustomPattern(pattern: string): Detector {
  // RE2 in JavaScript is some fifty times slower than the built-in engine at finding where a match is.
  const [, ignoresCase, row] = FIXED_ROW.exec(pattern) ?? [];
  if (row) return detectMatches(new RegExp(row, ignoresCase ? 'gi' : 'g'));
  const compiled = RE2JS.compile(pattern, RE2JS.MULTILINE);
  return (text, spans) => {
    if (!compiled.test(text)) return;
    for (const matcher = compiled.matcher(text); matcher.find(); ) {
      if (matcher.end() > matcher.start()) spans.push({ start: matcher.start(), end: matcher.end() });
    }
  };
}
