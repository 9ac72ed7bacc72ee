import { parseOrdered } from '@sluice/exact-json';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { typeFromSchema } from '../src/features/result-types/from-schema.ts';
import { renderType } from '../src/features/result-types/render.ts';
import { inferType, MAX_NODES, mergeTypes } from '../src/features/result-types/result-type.ts';

const typeOf = (json) => inferType(parseOrdered(typeof json === 'string' ? json : JSON.stringify(json), 1000));
const render = (type) => renderType(type, 1000);

test.each([
  ['[{"a":1,"b":null},{"a":"x"}]', '{a:number|string,b?:null}[]'],
  ['{"id":1915883588174806059,"price":1.50,"tags":[]}', '{id:bigint,price:number,tags:unknown[]}'],
  ['{"Unit price":1,"rows":[[1,"a"]]}', '{"Unit price":number,rows:(number|string)[][]}'],
  ['{"ada@example.com":{"n":1},"bob@example.com":{"n":2}}', 'Record<string,{n:number}>'],
  ['{"2027-01-01":3,"OPS-12":4,"U04ABCD12EF":5}', 'Record<string,number>'],
  ['{"ada":{"n":1},"bob":{"n":1},"cy":{"n":1},"di":{"n":1},"ed":{"n":1}}', 'Record<string,{n:number}>'],
  [
    '{"sha256":"a","customfield_10010":1,"line1":"b","@odata.nextLink":"c"}',
    '{sha256:string,customfield_10010:number,line1:string,"@odata.nextLink":string}',
  ],
])('%s has the type %s', (json, expected) => expect(render(typeOf(json))).toBe(expected));

test('the type of a deep and wide result stays bounded', () => {
  const tree = (depth) => (depth ? Object.fromEntries(['a', 'b', 'c', 'd'].map((key) => [key, tree(depth - 1)])) : 1);
  expect(JSON.stringify(typeOf([tree(7)])).match(/"name"/g).length).toBeLessThan(MAX_NODES + 100);
});

test('a member that only some results have becomes optional', () => {
  expect(render(mergeTypes(typeOf('{"a":[],"b":1}'), typeOf('{"a":[1],"c":true}')))).toBe(
    '{a:number[],b?:number,c?:boolean}',
  );
});

test('a schema gives a type, through references, unions and cycles', () => {
  const schema = {
    $defs: { node: { properties: { name: { enum: ['a'] }, child: { $ref: '#/$defs/node' } }, required: ['name'] } },
    allOf: [
      { properties: { root: { $ref: '#/$defs/node' } } },
      { properties: { next: { anyOf: [{ type: 'null' }, { type: 'string' }] } } },
    ],
  };
  expect(render(typeFromSchema(schema))).toBe('{root:{name:string,child?:unknown},next:string|null}');
});

test('a long type loses its links and its depth before its top-level members', () => {
  const user = { login: '', id: 1, avatar_url: '', plan: { name: '', seats: 1 } };
  const type = typeOf([{ number: 1, comments_url: '', user, title: '' }]);
  expect(renderType(type, 80)).toBe('{number:number,user:{login:string,id:number,plan:object,…},title:string,…}[]');
});

test('a type holds no value, and fits its length', () => {
  const marked = (json) => JSON.stringify(json, (_key, value) => (typeof value === 'string' ? 'SECRET' : value));
  fc.assert(
    fc.property(fc.jsonValue(), fc.integer({ min: 100, max: 400 }), (json, length) => {
      const text = renderType(typeOf(marked(json)), length);
      expect(text).not.toContain('SECRET');
      expect(text.length).toBeLessThanOrEqual(length);
    }),
    { seed: 1 },
  );
});
