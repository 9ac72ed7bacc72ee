import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { run } from './support/command.ts';
import { hasPostgres, newDatabaseUrl, query, withPostgres } from './support/database.ts';
import { scratch } from './support/processes.ts';
import { expectWorking, fillDatabase } from './support/stored-data.ts';

const folder = scratch();
const bytesOf = (name) => readFileSync(join(folder, name));
const sluice = (args, DATABASE_URL = '', input = '') => run(folder, args, { DATABASE_URL }, input);
const done = { status: 0 };
const refused = (words) => ({ stderr: expect.stringContaining(words), status: expect.toBeOneOf([1, 2]) });

let source;
beforeAll(async () => {
  if (!hasPostgres) return;
  source = await fillDatabase();
  expect(await sluice(['backup', 'first'], source.databaseUrl)).toMatchObject(done);
});

// Creating an embedded database takes seconds of CPU.
withPostgres.test(
  'data moves from Postgres to the embedded database and back, and works',
  { timeout: 240_000 },
  async () => {
    expect(await sluice(['restore', 'first'])).toMatchObject(done);
    await expectWorking({ databaseUrl: undefined, dataDir: join(folder, '.sluice') }, source.facts, { keep: true });
    expect(await sluice(['backup', 'embedded'])).toMatchObject(done);

    const databaseUrl = await newDatabaseUrl();
    expect(await sluice(['restore', 'embedded'], databaseUrl)).toMatchObject(done);
    await expectWorking({ databaseUrl }, source.facts);
  },
);

withPostgres.test('a backup is private, and neither it nor a database with data is ever overwritten', async () => {
  expect(statSync(join(folder, 'first')).mode & 0o777).toBe(0o600);
  expect(await sluice(['backup', 'first'], source.databaseUrl)).toMatchObject(refused('already exists'));
  expect(await sluice(['restore', 'first'], source.databaseUrl)).toMatchObject(refused('already holds'));
});

withPostgres.test('a backup leaves out the analyses, which search makes anew', async () => {
  expect(await query(source.databaseUrl, 'select from catalog.analyses')).not.toEqual([]);
  const text = String(gunzipSync(bytesOf('first')));
  expect(text).toContain('"table":"catalog.definitions"');
  expect(text).not.toContain('"table":"catalog.analyses"');
});

withPostgres.test('a bad file restores nothing, and a good one after it restores every row exactly', async () => {
  const whole = bytesOf('first');
  const bad = [
    [whole.subarray(0, -20), 'not a whole backup'],
    [whole.subarray(0, -4), 'not a whole backup'],
    ['select 1;', 'not a whole backup'],
    [gzipSync('select 1;\n'), 'not written by'],
    [gzipSync(String(gunzipSync(whole)).replace('"core"', '"core","from-the-future"')), 'newer Sluice'],
  ];
  const target = await newDatabaseUrl();
  for (const [bytes, words] of bad) {
    writeFileSync(join(folder, 'bad'), bytes);
    expect(await sluice(['restore', 'bad'], target)).toMatchObject(refused(words));
  }
  expect(await sluice(['restore', '-'], target, whole)).toMatchObject(done);
  expect(await sluice(['backup', 'second'], target)).toMatchObject(done);
  expect(String(gunzipSync(bytesOf('second')))).toBe(String(gunzipSync(whole)));
});

test('a backup where there is no database says so, and creates nothing', async () => {
  const empty = scratch();
  expect(await run(empty, ['backup', 'none'])).toMatchObject(refused('There is no database'));
  expect(readdirSync(empty)).toEqual([]);
});
