import fc from 'fast-check';
import { expect, test } from 'vitest';
import { indentJson } from '../src/index.ts';

test('indenting JSON changes only the space between its tokens', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => indentJson(JSON.stringify(value)) === JSON.stringify(value, null, 2)),
  );
  expect(indentJson('{"2":9007199254740993,"1":1.50}')).toBe('{\n  "2": 9007199254740993,\n  "1": 1.50\n}');
});

test('a string with millions of escapes is passed over whole', () => {
  const value = ['",'.repeat(8_000_000)];
  expect(indentJson(JSON.stringify(value)) === JSON.stringify(value, null, 2)).toBe(true);
});
