import { CelScalar, celEnv, celFunc } from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { RE2JS } from 're2js';

const { BOOL, DOUBLE, INT } = CelScalar;

/** CEL has no cost limit, and nested loops over a caller's long list would stall the gateway. */
export const MAX_LOOP_MS = 100;
const MAX_MATCHED_LENGTH = 2 ** 20;

/** Wraps the test of each loop, and fails once the evaluation has run out of time. */
export const CHECK_DEADLINE = '_checkDeadline';

let deadline: number | undefined;

export function resetDeadline() {
  deadline = undefined;
}

const checkDeadline = celFunc(CHECK_DEADLINE, [BOOL], BOOL, (goesOn) => {
  deadline ??= performance.now() + MAX_LOOP_MS;
  if (performance.now() > deadline) throw new Error(`it takes over ${MAX_LOOP_MS} ms`);
  return goesOn;
});

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '_+_': (a, b) => a + b,
  '_-_': (a, b) => a - b,
  '_*_': (a, b) => a * b,
  '_/_': (a, b) => a / b,
  '_%_': (a, b) => a % b,
};

/** Standard CEL refuses `args.count * 2`, because a JSON number is a double and 2 is an int. */
const mixedArithmetic = Object.entries(ARITHMETIC).flatMap(([name, apply]) => [
  celFunc(name, [DOUBLE, INT], DOUBLE, (a, b) => apply(a, Number(b))),
  celFunc(name, [INT, DOUBLE], DOUBLE, (a, b) => apply(Number(a), b)),
]);

/** Patterns are literals in the configuration, so there are few. */
const patterns = new Map<string, RE2JS>();

export function compilePattern(pattern: string) {
  const compiled = patterns.get(pattern) ?? RE2JS.compile(pattern);
  patterns.set(pattern, compiled);
  return {
    test(text: string) {
      if (text.length > MAX_MATCHED_LENGTH) throw new Error('the text is too long to match');
      return compiled.test(text);
    },
  };
}

export const ENVIRONMENT = celEnv({
  funcs: [...strings, ...mixedArithmetic, checkDeadline],
  re2: { compile: compilePattern },
});
