import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { DEFAULT_SETTINGS } from '@sluice/contracts';
import { expect, onTestFinished, test } from 'vitest';
import { textOf } from '../../../test/support/agent.ts';
import { scratch } from '../../../test/support/processes.ts';
import { createResults } from '../src/features/results/results.ts';
import { createResultSaver } from '../src/features/results/saver.ts';
import { loadPieces } from '../src/features/results/store.ts';
import { createSecrets } from '../src/platform/crypto/secrets.ts';
import { gatewayDatabase } from './gateway-database.ts';

const WORKER = new URL('../../../dist/bin/results-worker.js', import.meta.url);
const KEY = randomBytes(32).toString('base64');
const ROWS = JSON.stringify(Array.from({ length: 3000 }, (_, id) => ({ id, note: `secret ${id}` })));
const database = await gatewayDatabase();

function writeScript(code) {
  const file = join(scratch(), 'worker.mjs');
  writeFileSync(file, code);
  return pathToFileURL(file);
}

// What one replica has, for a caller of its own.
function replica({ callerId = randomBytes(4).toString('hex'), results, ...options } = {}) {
  const settings = () => ({ ...DEFAULT_SETTINGS, results: { ...DEFAULT_SETTINGS.results, ...results } });
  const log = { warn() {}, error() {}, info() {} };
  const own = createResults({ database, secretKeys: [KEY], log, settings, script: WORKER, ...options });
  onTestFinished(() => own.close());
  const tool = { name: 'data__query', definition: { name: 'query', inputSchema: {} }, settings: {} };
  const described = ({ result, isError }) => ({
    isError,
    text: textOf(result),
    content: result.content,
    ...result._meta?.['sluice/provenance'],
  });
  return {
    callerId,
    forget: () => own.forget([callerId]),
    async present(text) {
      const source = { callerId, connectionId: callerId, tool, arguments: {}, budget: {} };
      return described(await own.present({ kind: 'result', result: { content: [{ type: 'text', text }] } }, source));
    },
    async presentUnparsed(result, budget) {
      const message = Buffer.from(JSON.stringify({ jsonrpc: '2.0', id: 1, result }));
      const source = { callerId, connectionId: callerId, tool, arguments: {}, budget };
      return described(await own.present({ kind: 'large', message }, source));
    },
    read: async (args, mayRead = () => true) => described(await own.read(args, { callerId, budget: {}, mayRead })),
  };
}

test('a result in the released format opens', async () => {
  const { callerId, read } = replica();
  const handle = randomBytes(10).toString('hex');
  const packed = brotliCompressSync(JSON.stringify([{ text: ROWS, verbatim: false }]));
  const pieces = [createSecrets([KEY]).seal(`result ${handle} 0/1`, packed)];
  const stored = { handle, callerId, connectionId: callerId, tools: ['data__query'], messageBytes: ROWS.length };
  await createResultSaver(database)(stored, pieces, DEFAULT_SETTINGS.results);
  expect((await read({ handle, offset: 2999 })).text).toContain('2999,secret 2999');
});

test('a result of several pieces is sealed, and another replica reads it under a rotated key', async () => {
  const first = replica();
  // The emoji lies across the end of the first slice that is compressed.
  const text = `${'secret'.padEnd(2 ** 20 - 1)}😀${randomBytes(1_200_000).toString('base64')} \ud800 \0 end`;
  const { handle } = await first.present(text);
  const rows = await database.query('select sealed from gateway.results where handle = $1', [handle]);
  expect(rows.length).toBeGreaterThan(1);
  expect(rows.some(({ sealed }) => sealed.includes('secret'))).toBe(false);

  const second = replica({ callerId: first.callerId, secretKeys: [randomBytes(32).toString('base64'), KEY] });
  const page = await second.read({ handle, raw: true, offset: text.length - 100 });
  expect(page.content[0].text).toBe(text.slice(-100));
  expect((await second.read({ handle, raw: true, offset: 2 ** 20 - 2, limit: 3 })).content[0].text).toBe(' 😀');
});

test('a result cannot be read without the right to its tool, once expired, or once forgotten', async () => {
  const results = replica();
  const [{ handle }, other] = [await results.present(ROWS), await results.present(ROWS)];
  await expect(results.read({ handle }, (tool) => tool !== 'data__query')).rejects.toMatchObject({ code: 'forbidden' });
  await database.query('update gateway.results set expires_at = now() where handle = $1', [handle]);
  await expect(results.read({ handle })).rejects.toMatchObject({ code: 'handle_unknown' });
  expect((await results.read({ handle: other.handle })).text).toContain('secret 0');
  await results.forget();
  await expect(results.read({ handle: other.handle })).rejects.toMatchObject({ code: 'handle_unknown' });
  await expect(results.read({ handle: 'a\0b' })).rejects.toMatchObject({ code: 'handle_unknown' });
});

test("the oldest results make room within a caller's quota, and one over it gets no handle", async () => {
  const results = replica({ results: { quotaBytes: 250_000 } });
  const present = (bytes) => results.present(randomBytes(bytes).toString('base64'));
  const stored = [await present(100_000), await present(100_000), await present(100_000)];
  const reads = await Promise.allSettled(stored.map(({ handle }) => results.read({ handle })));
  expect(reads.map(({ status }) => status)).toEqual(['rejected', 'fulfilled', 'fulfilled']);
  expect(await present(300_000)).toSatisfy(({ handle, text }) => !handle && text.includes('could not be stored'));
});

test('many small results stay within the quota too', async () => {
  const stored = { callerId: 'many', connectionId: 'many', tools: ['data__query'], messageBytes: 10 };
  const save = createResultSaver(database);
  for (let i = 0; i < 400; i++)
    await save({ ...stored, handle: `many${i}` }, [Buffer.alloc(10)], { lifeSeconds: 60, quotaBytes: 3000 });
  const rows = await database.query("select handle from gateway.results where caller_id = 'many' order by stored_at");
  expect(rows.length).toSatisfy((count) => count > 290 && count <= 300);
  expect(rows.at(-1).handle).toBe('many399');
});

test('results that are stored together share a statement, and each is readable once it is saved', async () => {
  const statements = [];
  const counted = { query: (sql, values) => statements.push(sql) && database.query(sql, values) };
  const save = createResultSaver(counted, () => true);
  const stored = { callerId: 'together', connectionId: 'together', tools: ['data__query'], messageBytes: 10 };
  const saveAndLoad = async (_, i) => {
    await save({ ...stored, handle: `together${i}` }, [Buffer.from([i])], DEFAULT_SETTINGS.results);
    return (await loadPieces(database, `together${i}`, 1))[0][0];
  };
  expect(await Promise.all(Array.from({ length: 5 }, saveAndLoad))).toEqual([0, 1, 2, 3, 4]);
  expect(statements.filter((sql) => sql.includes('insert'))).toHaveLength(1);
});

test("an old server's large result gets content, whether or not it is shaped", async () => {
  const { presentUnparsed } = replica();
  const result = { toolResult: { content: [{ type: 'text', text: ROWS }], isError: true } };
  expect(await presentUnparsed(result, undefined)).toMatchObject({ text: ROWS, isError: true });
  expect(await presentUnparsed(result, {})).toMatchObject({ tables: [{ stored: 3000 }], isError: true });
});

test('a result of millions of tiny rows is paged as text', async () => {
  const view = await replica().present(`[${'[1],'.repeat(2_100_000)}[1]]`);
  expect([view.tables, view.characters.stored]).toEqual([undefined, 8_400_005]);
});

test('without a database the view still comes, with no handle and no error', async () => {
  const view = await replica({ database: { query: () => Promise.reject(new Error('down')) } }).present(ROWS);
  expect(view.text).toMatch(/secret 0.*The call itself completed/s);
  expect([view.isError, view.handle]).toEqual([false, undefined]);
});

test('a result that stops its worker is paged as text, and is never reported as a failed call', async () => {
  const crashes = (condition) =>
    writeScript(`import run from '${WORKER}'; export default (job) => (${condition} ? process.exit(1) : run(job));`);
  const paged = await replica({ script: crashes('!job.verbatim') }).present(ROWS);
  expect(paged.content[1].text).toBe(ROWS.slice(0, paged.next.offset));
  expect(await replica({ script: crashes('true') }).present(ROWS)).toMatchObject({
    isError: false,
    text: expect.stringContaining('The tool answered'),
  });
});
