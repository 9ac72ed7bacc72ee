import { describe, expect, test } from 'vitest';
import { shapeSmallResult } from '../src/shape-small.ts';
import { minute, range, referenceTokens, resultText, shape, testLimits } from './shaping.ts';

const people = (count) => range(count, (i) => ({ id: i, name: `person ${i}`, team: ['red', 'blue'][i % 2] }));
const block = (text) => ({ type: 'text', text });
const sentence = 'The quick brown fox jumps over the lazy dog. ';

describe('a result that fits', () => {
  test('becomes CSV in which null, empty and absent differ, and so do "1" and 1', () => {
    const text = '[{"first":null,"second":""},{"second":"1"},{"first":1.50,"second":9007199254740993}]';
    expect(shape(text)).toMatchObject({ text: 'first,second\nnull,""\n,"1"\n1.50,9007199254740993' });
    expect(shape(text).handle).toBeUndefined();
  });

  test('states a constant column once, after the envelope', () => {
    const items = range(4, (id) => ({ id, owner: { region: 'eu-central-1' } }));
    expect(shape({ items, next: 'abc' }).text).toBe(
      '{"next":"abc"}\n\nitems: 4 rows\nIn every row: owner.region=eu-central-1\nid\n0\n1\n2\n3',
    );
  });

  test('is only minified where CSV would be longer, with keys in their order', () => {
    expect(shape('{ "10": [ {"a": 1}, {"b": 2} ], "9": 1e3 }').text).toBe('{"10":[{"a":1},{"b":2}],"9":1e3}');
  });

  test('keeps a key with a dot apart from a nested one', () => {
    expect(shape(range(3, (i) => ({ 'a.b': i, a: { b: -i - 1 } }))).text).toMatch(/^"\[""a\.b""\]",a\.b\n0,-1\n/);
  });

  test('is shaped alike with and without the tokenizer', () => {
    const result = { content: [block(JSON.stringify(people(9), null, 2))], isError: true };
    expect(shapeSmallResult(result, testLimits(), () => false).result).toEqual(shape(result).result);
  });
});

describe('tables are found in', () => {
  const rows = people(900);
  const tuples = rows.map(Object.values);
  const names = ['id', 'name', 'team'];
  test.each(
    Object.entries({
      'an envelope': { data: { page: { nodes: rows } } },
      NDJSON: rows.map((row) => JSON.stringify(row)).join('\r\n'),
      'CSV with a byte order mark': `\ufeff${[names, ...tuples].join('\r\n')}\r\n`,
      TSV: [names, ...tuples].map((row) => row.join('\t')).join('\n'),
      'columns and rows': { columns: names, rows: tuples },
      'typed columns and wrapped rows': {
        schema: { fields: names.map((name) => ({ name, type: 'x' })) },
        rows: tuples.map((row) => ({ f: row.map((v) => ({ v })) })),
      },
      'a spreadsheet': { values: [names, ...tuples] },
      'arrays of one length': Object.fromEntries(names.map((name) => [name, rows.map((row) => row[name])])),
      'a Markdown fence': `Found these:\n\n\`\`\`json\n${JSON.stringify(rows, null, 2)}\n\`\`\`\nThat is all.`,
      'a block for each record': { content: rows.map((row) => block(JSON.stringify(row, null, 2))) },
      'structured content alone': { content: [], structuredContent: { rows } },
    }),
  )('%s', (_, given) => {
    const view = shape(given);
    expect(view.text).toMatch(/showing \d+ of 900 rows.*\nid,name,team\n0,person 0,red\n1,person 1,blue\n/i);
    expect(view.read({ where: [{ column: 'id', op: '=', value: 899 }] }).text).toContain('899,person 899,blue');
  });

  test('a map of ids, in source order', () => {
    const text = `{${rows.map((row) => `"${5000 - row.id}":${JSON.stringify(row)}`)}}`;
    expect(shape(text).text).toContain('key,id,name,team\n"5000",0,person 0,red\n"4999",1');
  });

  test('tags and child lists within rows', () => {
    const hosts = range(300, (i) => ({
      id: i,
      Tags: [{ Key: 'team', Value: `t${i}` }],
      labels: ['bug', `l${i}`].map((name) => ({ name, color: 'ffffff' })),
      wrapped: [{ status: `s${i}` }],
    }));
    expect(shape(hosts).text).toMatch(
      /Tags\.team,labels\[\*\]\.name,wrapped\[0\]\.status\n0,t0,"\[""bug"",""l0""\]",s0\n/,
    );
  });
});

describe('a trimmed view', () => {
  test('puts totals and facts first, and shares the rest evenly', () => {
    const totals = range(12, (i) => ({ region: `region ${i}`, amount: 7000 + i }));
    const view = shape(
      { first: people(3000), second: people(1000), few: people(8), totals, next_cursor: 'c'.repeat(300) },
      { tokens: 2000 },
    );
    const shown = Object.fromEntries(view.tables.map(({ path, shown }) => [path, shown]));
    expect(shown).toMatchObject({ totals: 12, few: 8 });
    expect(shown.first / shown.second).toBeCloseTo(1, 0);
    expect(view.text).toContain('c'.repeat(300));
    expect(referenceTokens(view.text)).toBeGreaterThan(1800);
  });

  test('keeps all tables together within the cells', () => {
    const view = shape({ a: people(500), b: people(500) }, { cells: 90 });
    expect(view.text.match(/person \d+/g).length).toSatisfy((rows) => rows > 20 && rows <= 30);
    expect(view.applied).toContain('cells');
  });

  test('separates shown, stored and upstream counts', () => {
    const view = shape({ total_count: 5000, items: people(2340) });
    const [{ shown }] = view.tables;
    expect(view.tables).toMatchObject([{ path: 'items', stored: 2340, upstream: 5000 }]);
    expect(view.text).toContain(`showing ${shown} of 2,340 rows (the upstream has 5,000); more from offset ${shown}`);
    expect(view.next).toEqual({ handle: view.handle, path: 'items', offset: shown });
  });

  test('shows late failures and extremes, and sums up all rows', () => {
    const rows = range(3000, (i) => ({
      message: `call ${i}`,
      status: i === 2500 ? 'failed' : 'ok',
      took_ms: i === 1700 ? 9999 : i % 50,
    }));
    const { text } = shape(rows);
    expect(text).toContain('\n1700,max took_ms,call 1700,ok,9999\n2500,error in status,call 2500,failed,0\n');
    expect(text).toMatch(/Over all 3,000 rows: .*failed ×1, ok ×2,999.*took_ms 0 to 9999/);
  });

  test("keeps well-known columns and an admin's own, and names the rest", () => {
    const noise = (i) => Object.fromEntries(range(500, (c) => [`f${c}`, `value ${i * c}`]));
    const rows = range(100, (i) => ({
      ...noise(i),
      avatar_url: `https://example.com/${i}`,
      zq: `own ${i}`,
      title: `title ${i}`,
    }));
    const { text } = shape(rows, { preferred: ['zq'] });
    expect(text).toContain('own 3,title 3');
    expect(text).not.toContain('https://');
    expect(text).toMatch(/Columns not shown: f\d+, .* more/);
  });

  test('clips text visibly, but never an id, URL or cursor, and offers the rest', () => {
    const [url, id] = [`https://example.com/${'a/'.repeat(600)}`, 'k'.repeat(400)];
    const view = shape(range(3, (i) => ({ id: id + i, permalink: url + i, body: `${i} ${sentence.repeat(400)}` })));
    for (const piece of [`${id}2`, `${url}2`]) expect(view.text).toContain(piece);
    expect(view.text).toMatch(/…\[\+[\d,]+ chars\]/);
    expect(view.next.columns).toContain('body');
  });

  test('of one wide object is valid JSON that keeps its facts', () => {
    const settings = range(5000, (i) => [`option_${'abcdefghij'[i % 10]}_${i}`, i % 2 ? true : 'some words']);
    const view = shape({ ...Object.fromEntries(settings), status: 'ready', next_cursor: 'after' }, { tokens: 800 });
    expect(JSON.parse(view.page)).toMatchObject({
      status: 'ready',
      next_cursor: 'after',
      '…': expect.stringMatching(/more$/),
    });
    expect(view.read({ search: 'option_j_4999' }).text).toContain('option_j_4999,true');
  });

  test("names the tool's own limits, and discloses a note", () => {
    const { text } = shape(people(3000), { options: { narrowing: ['perPage'], note: 'Defaults applied.' } });
    expect(text).toMatch(/use: perPage\.\nDefaults applied\.$/);
  });

  test('gives no handle when nothing can be stored', () => {
    const view = shape(people(3000), { options: { handle: undefined } });
    expect(view.text).toContain('could not be stored');
    expect([view.handle, view.next]).toEqual([undefined, undefined]);
  });

  test('still gives the handle under a budget too small for any data', () => {
    const view = shape(people(3000), { tokens: 40 });
    expect(view.text).toContain(view.handle);
  });
});

describe('a series', () => {
  test('becomes equal buckets that keep a spike and an outage', () => {
    const points = range(3000, (i) => [1767225600 + i * 60, i === 1234 ? '98765.40' : '20']).filter(
      (_, i) => i < 2000 || i >= 2400,
    );
    const { text, applied } = shape({ values: points });
    expect(text).toContain('Computed, of value: 15 buckets of 3h20m');
    expect(text).toContain('time,count,min,mean,max\n2026-01-01T00:00:00Z,200,20,20,20\n');
    expect(text).toMatch(/,200,20,513\.727,98765\.40\n/);
    expect(text).toContain('2026-01-02T09:20:00Z,0,,,');
    expect(applied).toEqual(['buckets']);
  });

  test('is never merged with another, in one table or in several', () => {
    const long = range(4000, (i) => ({ time: minute(i >> 1), host: `h${i % 2}`, cpu: (i % 2) * 100 + (i % 3) }));
    expect(shape(long).text).toMatch(/Series host=h0:\n[^,]+,\d+,0,[\d.]+,2\n.*Series host=h1:\n[^,]+,\d+,100,/s);
    const apart = range(2, (k) => ({
      metric: { job: `j${k}` },
      values: range(2000, (i) => [minute(i), k * 100 + (i % 3)]),
    }));
    expect(shape(apart).text).toMatch(/\[1\]\.values \(job=j1\).*\n.*\n.*\n[^,]+,\d+,100,/);
    expect(shape(long.map(({ host, ...point }) => point)).text).not.toContain('buckets');
  });

  test('among hundreds is summed up in a row of its own', () => {
    const series = range(60, (k) => ({ scope: `host ${k}`, points: range(100, (i) => [minute(i), k + i]) }));
    expect(shape(series).text).toContain('host 59,59,108.5,158');
  });

  test('of counts is capped alike, with their sums', () => {
    const { text } = shape({ buckets: range(3000, (i) => ({ key: i, doc_count: 2 + (i % 2) })) }, { buckets: 3 });
    expect(text).toContain('key,count,min,mean,max,sum\n0,1000,2,2.5,3,2500\n1000,1000,2,2.5,3,2500\n2000,');
  });
});

describe('text', () => {
  const json = JSON.stringify(people(3000), null, 1);
  test.each([
    ['prose', sentence.repeat(3000), {}],
    ['a file of JSON', json, { verbatim: true }],
    ['broken JSON', json.slice(0, -1), {}],
    ['JSON with a duplicate key', `{"a":1,"a":${json}}`, {}],
    ['JSON that is too deep', `${'['.repeat(300)}${json}${']'.repeat(300)}`, {}],
    ['CSV with a short row', `a,b\n${'1,2\n'.repeat(9000)}3\n`, {}],
  ])('such as %s comes back in contiguous exact pages', (_, text, options) => {
    const view = shape(text, { options });
    const pages = [view, ...view.pages(view.next)].map(({ page }) => page);
    expect(pages.join('')).toBe(text);
    expect(referenceTokens(view.text)).toSatisfy((tokens) => tokens > 8000 && tokens <= 10_000);
  });

  test('advances by a whole character under a limit of one', () => {
    const pages = shape('😀'.repeat(500), { tokens: 200 }).pages({ raw: true, offset: 995, limit: 1 });
    expect(pages.map(({ page }) => page)).toEqual(['😀', '😀', '😀']);
  });
});

describe('blocks', () => {
  const image = { type: 'image', data: 'AAAA', mimeType: 'image/png' };

  test('keep their order, their other members and isError', () => {
    const file = { type: 'resource', resource: { uri: 'file:///a.json', text: JSON.stringify(people(4000), null, 2) } };
    const view = shape({ content: [block('Here it is.'), image, file], isError: true, _meta: { own: 1 } });
    const [first, second, third] = view.blocks;
    expect([first, second, third.resource.uri]).toEqual([block('Here it is.'), image, 'file:///a.json']);
    expect(view.result).toMatchObject({ isError: true, _meta: { own: 1 } });
    expect([third.resource.text, ...view.pages(view.next).map(({ page }) => page)].join('')).toBe(file.resource.text);
  });

  test('of data each have a path', () => {
    const view = shape({
      content: [block(JSON.stringify(people(900))), block(JSON.stringify({ rows: people(2000) }))],
    });
    expect(view.tables.map(({ path }) => path)).toEqual(['block1', 'block2.rows']);
    expect(view.read({ aggregate: [{ fn: 'count' }] }).text).toMatch(/^block2\.rows.*\ncount\n2000$/);
  });

  test('lose structured content that they repeat, and gain what they do not', () => {
    const shaped = (text, structuredContent) => shape({ content: [block(text)], structuredContent }).result;
    expect(shaped('{"b": 1.0, "a": 2}', { a: 2, b: 1 })).toEqual({ content: [block('{"b":1.0,"a":2}')] });
    expect(shaped('plain', { result: 'plain' })).toEqual({ content: [block('plain')] });
    expect(resultText(shaped('Found one.', { message: 'Found one.', id: 7 }))).toBe('Found one.\n{"id":7}');
  });
});

describe('nothing escapes the budget', () => {
  const rows = people(3000);
  const link = (i) => ({ type: 'resource_link', uri: `file:///${i}.txt`, name: `file ${i}` });

  test.each([
    ['a block of an unknown kind', { content: [{ type: 'table', rows }] }],
    ['a text block that holds no string', { content: [{ type: 'text', text: rows }] }],
    ['a member that the text repeats', { content: [block(JSON.stringify(rows))], toolResult: rows }],
    ['an unknown member', { content: [block('Done.')], rows }],
    ['thousands of links', { content: range(3000, link) }],
  ])('as %s', (_, result) => {
    expect(shapeSmallResult(result, testLimits(), () => false)).toBeUndefined();
    const view = shape(result);
    expect(Object.keys(view.result)).toEqual(['content', '_meta']);
    expect(view.result.content.every(({ type }) => type === 'text')).toBe(true);
    expect(referenceTokens(resultText(view.result))).toBeLessThanOrEqual(4000);
    expect(view.read({ aggregate: [{ fn: 'count' }] }).text).toMatch(/\n3000$/);
  });

  test('as a few links, which pass unchanged', () => {
    const view = shape({ content: [...range(20, link), block(JSON.stringify(rows))] });
    expect(view.blocks.slice(0, 20)).toEqual(range(20, link));
    expect(referenceTokens(resultText(view.result) + JSON.stringify(range(20, link)))).toBeLessThanOrEqual(4000);
  });

  test.each([
    ['rows', JSON.stringify(rows)],
    ['prose', sentence.repeat(3000)],
    ['a document', range(300, (i) => `## Part ${i}\n\n${sentence.repeat(20)}\n`).join('\n')],
  ])('and a client that cuts off the end of %s still gets the handle', (_, text) => {
    const view = shape(text);
    expect(resultText(view.result).slice(0, 2000)).toContain(view.handle);
  });
});

test('a view that shows every row drops no column that it has room for', () => {
  const commits = range(60, (i) => ({
    sha: (i * 7919).toString(16),
    message: `Change ${i}`,
    node_id: `n${i}`,
    avatar: `a${i % 7}`,
    author: { url: `https://example.com/${i % 7}` },
    signature: `${i} ${sentence.repeat(2)}`.repeat(40),
  }));
  expect(shape(commits).text).toContain('\nsha,message,node_id,avatar,author.url,signature\n');
});
