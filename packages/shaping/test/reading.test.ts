import { expect, test } from 'vitest';
import { minute, range, shape } from './shaping.ts';

const order = (i) =>
  `{"id":${9007199254740992n + BigInt(i)},"n":${i},"at":"${minute(i)}","price":0.1,"buyer":{"city":"${['Oslo', 'Lima', 'Pune'][i % 3]}"},` +
  `"version":"${i % 2 ? '1.10' : '1.1'}",${i % 100 ? '' : '"note":null,'}"lines":[{"sku":"a${i}","qty":1},{"sku":"b${i}","qty":2}]}`;
const orders = shape(`{"has_more":true,"about":{"text":"${'word '.repeat(30_000)}"},"orders":[${range(3000, order)}]}`);
const body = (query) => orders.read(query).page.split('\n').slice(1);
const numbers = (column, op, value) =>
  body({ columns: ['n'], where: [{ column, op, value }] })
    .slice(1)
    .map(Number);
const count = (column, op, value) => Number(body({ aggregate: [{ fn: 'count' }], where: [{ column, op, value }] })[1]);

test('following next from the first view gives every row once', () => {
  const pages = orders.pages({ ...orders.next, columns: ['n'] });
  const rows = pages.flatMap(({ page }) => page.split('\n').slice(2).map(Number));
  expect(rows).toEqual(range(3000, (i) => i).slice(orders.tables[0].shown));
});

test('thousands of rare keys share one column, and can still be read by name', () => {
  const view = shape(range(5000, (id) => ({ id, hits: { all: id % 7, [`user${id}`]: { n: id * 2 } } })));
  expect(view.text).toContain('id,hits.all,hits.(others)\n0,0,"{""user0"":{""n"":0}}"');
  const where = [{ column: 'hits.user4321.n', op: '>', value: 0 }];
  expect(view.read({ where, columns: ['id', 'hits.user4321'] }).text).toMatch(/id,hits.user4321.n\n4321,8642$/);
});

test('one object of thousands of keys is read by key, or as a row for each', () => {
  const view = shape({ hits: Object.fromEntries(range(5000, (id) => [`user-${id.toString(36)}`, id])) });
  expect(view.read({ columns: ['hits.user-zz'] }).text).toMatch(/\nhits.user-zz\n1295$/);
  expect(view.read({ sort: '-value', limit: 1 }).page).toMatch(/,hits.user-3uv,4999$/);
});

test('a map of thousands of lists has a row for each key', () => {
  const view = shape(Object.fromEntries(range(5000, (id) => [`user${id}`, [id, 1, 2]])));
  expect(view.text).toMatch(/of 5,000 rows.*\nkey,value\nuser0,"\[0,1,2\]"\n/);
});

test('numbers beyond a double compare exactly', () => {
  expect(numbers('id', '=', '9007199254740993')).toEqual([1]);
  expect(numbers('id', '<=', '9007199254740993')).toEqual([0, 1]);
  expect(body({ columns: ['n'], sort: '-id', limit: 3 })).toEqual(['n', '2999', '2998', '2997']);
});

test('times compare as instants, strings as text, and null matches what is absent too', () => {
  expect(numbers('at', '<', '2026-01-01T01:02:00+01:00')).toEqual([0, 1]);
  expect(count('at', '>=', '2026-01')).toBe(3000);
  expect(count('version', '=', '1.10')).toBe(1500);
  expect([count('note', '=', null), count('note', '!=', null), count('note', '<', 5)]).toEqual([3000, 0, 0]);
  expect(count('buyer.city', 'contains', 'OS')).toBe(1000);
});

test('search looks in every column, also within child lists', () => {
  expect(body({ columns: ['n'], search: 'B2999' })).toEqual(['n', '2999']);
});

test('aggregates are exact, and say when the upstream has more', () => {
  const aggregate = [
    { fn: 'sum', column: 'price' },
    { fn: 'sum', column: 'id' },
    { fn: 'mean', column: 'n' },
    { fn: 'max', column: 'at' },
  ];
  const sum = 9007199254740992n * 3000n + 4498500n;
  expect(body({ aggregate })).toEqual(['sum(price),sum(id),mean(n),max(at)', `300,${sum},1499.5,${minute(2999)}`]);
  expect(orders.read({ aggregate }).text).toContain("covers only that part of the upstream's data");
});

test('groups can be sorted by a figure', () => {
  const query = {
    group_by: ['buyer.city'],
    where: [{ column: 'n', op: '>', value: 0 }],
    sort: ['count', '-buyer.city'],
  };
  expect(body(query)).toEqual(['buyer.city,count', 'Oslo,999', 'Pune,1000', 'Lima,1000']);
});

test('finer buckets cover every row, up to the most allowed', () => {
  const query = { bucket: { column: 'at', count: 100 }, aggregate: [{ fn: 'count' }] };
  expect(body(query)).toEqual(['at,count', ...range(100, (i) => `${minute(i * 30).replace('.000', '')},30`)]);
  expect(orders.read(query, { maxBuckets: 20 }).text).toMatch(/20 buckets.*the most allowed is 20/);
});

test('a path leads to a row, a child list, all child lists or a long text', () => {
  expect(orders.read({ path: 'orders[7].buyer' }).text).toBe('{"city":"Lima"}');
  expect(body({ path: 'orders[7].lines' })).toEqual(['sku,qty', 'a7,1', 'b7,2']);
  expect(
    body({ path: 'orders[*].lines', group_by: ['parent.buyer.city'], aggregate: [{ fn: 'sum', column: 'qty' }] }),
  ).toContain('Oslo,3000');
  expect(
    orders
      .pages({ path: 'about.text' })
      .map(({ page }) => page)
      .join(''),
  ).toBe('word '.repeat(30_000));
});

test('a single wide row is shown as its own JSON', () => {
  const rows = range(300, (i) => Object.fromEntries(range(40, (c) => [`f${c}`, i + c])));
  expect(shape(rows).read({ where: [{ column: 'f0', op: '=', value: 250 }] }).text).toContain(
    `Row 250: ${JSON.stringify(rows[250])}`,
  );
});

test('a verbatim file of data stays text, until a read asks for rows or a path', () => {
  const text = JSON.stringify({ items: range(9000, (i) => ({ id: i, state: i % 3000 ? 'ok' : 'failed' })) }, null, 1);
  const file = shape(text, { options: { verbatim: true } });
  const shown = (query) => file.read(query).page;
  expect(shown({ columns: ['id'], where: [{ column: 'state', op: '=', value: 'failed' }] })).toMatch(
    /\n0\n3000\n6000$/,
  );
  expect(shown({ path: 'items[3000].state' })).toBe('failed');
  expect(shown({ limit: 40 })).toBe(text.slice(0, 40));
  expect(file.read(file.read({ search: 'ok' }).next).text).toContain('8,997 of 36,004 lines match');
});

test.each([
  [{ columns: ['city'] }, /no column "city"\. The columns are: buyer\.city, id, n/],
  [{ path: 'order' }, /an object with "has_more", "about", "orders"/],
  [{ path: 'orders[3000]' }, /a list of 3,000 items/],
  [{ aggregate: [{ fn: 'sum' }] }, /needs a column/],
  [{ aggregate: [{ fn: 'mean', column: 'buyer.city' }] }, /holds no numbers/],
  [{ bucket: { column: 'buyer.city', count: 3 } }, /neither times nor numbers/],
  [{ raw: true, columns: ['n'] }, /raw read gives text/],
  [{ raw: true, offset: 1e9 }, /past the end/],
])('%j is refused with its cause', (query, cause) => {
  expect(() => orders.read(query)).toThrow(cause);
});

test('a budget too small for a page is refused rather than answered with none', () => {
  for (const query of [{}, { raw: true }]) expect(() => orders.read(query, { tokens: 30 })).toThrow(/max_tokens/);
});

test('a single record is a table of one row, unless the query is about a list in it', () => {
  const labels = range(12, (id) => ({ id, name: `label number ${id}` }));
  const issue = { id: 77, title: 'Slow', user: { login: 'ann' }, labels, body: 'word '.repeat(9000) };
  for (const given of [issue, { issue }]) {
    const { read } = shape(given);
    expect(read({ columns: ['title', 'user.login'] }).text).toMatch(/\ntitle,user\.login\nSlow,ann$/);
    expect(read({ columns: ['id'] }).text).toMatch(/\nid\n77$/);
    expect(read({ columns: ['name'], limit: 1 }).page).toMatch(/\nname\nlabel number 0$/);
  }
});
