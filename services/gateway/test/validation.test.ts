import { parseExact } from '@sluice/exact-json';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { weightOf } from '../src/calls/schema-weight.ts';
import { validatorOf } from '../src/calls/validator.ts';

describe('validation', () => {
  const accepts = (property, value, more) =>
    validatorOf({ type: 'object', properties: { a: property }, ...more })({ a: value }).length === 0;

  test.each([
    ['a pattern that backtracks without end', { pattern: '^(a+)+$' }, 'aaa', `${'a'.repeat(60)}!`],
    ['a lookahead', { pattern: '^(?!-)[a-z-]+$' }, 'a-b', '-ab'],
    ['a needless escape', { pattern: '^[\\w\\_]+$' }, 'a_b', 'a b'],
    ['any kind of space', { pattern: '^a\\sb$' }, 'a\u00a0b', 'a_b'],
    ['a tuple of draft 7', { items: [{ type: 'integer' }] }, [1, 'x'], ['x']],
    ['a bound of draft 4, by its type', { type: 'number', minimum: 0, exclusiveMinimum: true }, 1, 'one'],
    ['a pattern that will not compile, by its type', { type: 'string', pattern: '(' }, 'x', 1],
    ['a format, by its type', { type: 'string', format: 'uuid' }, 'a'.repeat(32), 1],
    ['a decimal step', { multipleOf: 0.01 }, 19.99, 19.995],
    ['a 64-bit integer', { type: 'integer' }, parseExact('9007199254740993'), parseExact('1.50')],
  ])('judges %s', (_what, property, good, bad) => {
    expect([accepts(property, good), accepts(property, bad)]).toEqual([true, false]);
  });

  test('leaves to the upstream what it cannot judge in time', () => {
    expect(accepts({ pattern: '^(?=a)(a+)+$' }, `${'a'.repeat(60)}!`)).toBe(true);
    const many = { items: { enum: Array.from({ length: 50_000 }, (_, at) => at) } };
    expect([accepts(many, [-1]), accepts(many, [...Array(1e6).fill(49_999), -1])]).toEqual([false, true]);
    expect(accepts({ $ref: '#/$defs/loop' }, 1, { $defs: { loop: { anyOf: [{ $ref: '#/$defs/loop' }] } } })).toBe(true);
  });

  test('checks only the required names and the types of a schema too large to compile', () => {
    const names = Array.from({ length: 5000 }, (_, at) => `p${at}`);
    const properties = Object.fromEntries(names.map((name) => [name, { type: ['integer', 'null'], minimum: 0 }]));
    const validate = validatorOf({ properties: { ...properties, free: {} }, required: ['p0'] });
    expect(validate({ p0: -1, p1: null, free: 'x', constructor: 1 })).toEqual([]);
    expect(validate({ p1: 1 })).toMatchObject([{ message: "must have required property 'p0'" }]);
    expect(validate({ p0: 1, p4999: 1.5 })).toMatchObject([
      { instancePath: '/p4999', message: 'must be integer,null' },
    ]);
  });

  test('weighs a schema with its references unfolded', () => {
    const twice = (at) => ({ allOf: [{ $ref: `#/$defs/${at + 1}` }, { $ref: `#/$defs/${at + 1}` }] });
    const doubling = (depth) => ({ $defs: { ...Array.from({ length: depth }, (_, at) => twice(at)), [depth]: {} } });
    expect(weightOf(doubling(2))).toBeLessThan(1000);
    expect(weightOf(doubling(30))).toBeGreaterThan(2 ** 30);
    expect(weightOf({ $defs: { 1: twice(0) } })).toBe(Number.POSITIVE_INFINITY);
  });

  test('keeps apart two schemas with one $id', () => {
    const $id = 'https://example.com/tool';
    expect([accepts({ type: 'string' }, 'x', { $id }), accepts({ type: 'number' }, 'x', { $id })]).toEqual([
      true,
      false,
    ]);
  });

  test('of any value against any malformed schema ends with a verdict', () => {
    const keyword = fc.constantFrom(
      'type',
      'properties',
      'required',
      'items',
      'anyOf',
      '$ref',
      'pattern',
      'enum',
      'minimum',
      '$id',
      '$schema',
      '$async',
      'a',
    );
    const { schema } = fc.letrec((tie) => ({
      schema: fc.dictionary(keyword, fc.oneof(fc.jsonValue({ maxDepth: 1 }), tie('schema')), { maxKeys: 3 }),
    }));
    fc.assert(
      fc.property(schema, fc.jsonValue(), (given, value) => Array.isArray(validatorOf(given)({ a: value }))),
      { numRuns: 200 },
    );
  });
});
