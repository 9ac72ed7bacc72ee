// `npm run fixture:database` writes the fixture anew. Do that for a release, and only then: it stands for users' databases.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { run } from './support/command.ts';
import { newDatabaseUrl, query, withPostgres } from './support/database.ts';
import { postgresBin } from './support/local-postgres.ts';
import { scratch } from './support/processes.ts';
import { SECRETS, startSluice } from './support/sluice.ts';
import { expectWorking, fillDatabase } from './support/stored-data.ts';

const FIXTURE = 'test/fixtures/released-database';

if (process.env.TEST_WRITE_FIXTURE) {
  const { databaseUrl, facts } = await fillDatabase();
  const dump = execFileSync(join(postgresBin, 'pg_dump'), ['--no-owner', '--no-privileges', '--inserts', databaseUrl]);
  // Without comments, settings and psql's own commands, which differ between versions.
  writeFileSync(`${FIXTURE}.sql`, String(dump).replace(/^(--.*|SET .*|\\.*)?\n/gm, ''));
  writeFileSync(`${FIXTURE}.json`, `${JSON.stringify(facts, null, 2)}\n`);
}

const columnsOf = (url) =>
  query(
    url,
    `select table_schema, table_name, column_name, udt_name, is_nullable from information_schema.columns
     where table_schema in ('gateway', 'catalog') order by 1, 2, 3`,
  );

withPostgres.test(
  "the last release's database is migrated to the present tables, and its rows still work",
  async () => {
    const databaseUrl = await newDatabaseUrl();
    await query(databaseUrl, readFileSync(`${FIXTURE}.sql`, 'utf8'));
    const fresh = await startSluice();
    await fresh.stop();
    await expectWorking({ databaseUrl }, JSON.parse(readFileSync(`${FIXTURE}.json`, 'utf8')));
    expect(await columnsOf(databaseUrl), 'A released migration was edited').toEqual(await columnsOf(fresh.databaseUrl));
  },
);

for (const [command, schema] of [
  ['serve', 'gateway'],
  ['serve', 'catalog'],
  ['gateway', 'catalog'],
  ['tool-search', 'gateway'],
]) {
  withPostgres.test(`${command} refuses a database whose ${schema} schema is newer, and migrates neither`, async () => {
    const DATABASE_URL = await newDatabaseUrl();
    await query(
      DATABASE_URL,
      `create schema ${schema}; create table ${schema}.migrations as select 'from-the-future' as name`,
    );
    const before = await columnsOf(DATABASE_URL);
    const env = { ...SECRETS, DATABASE_URL, SLUICE_SEARCH_URL: 'http://search.invalid' };
    expect(await run(scratch(), [command, '--port', '0'], env)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(`newer Sluice (it has migration ${schema}/from-the-future)`),
    });
    expect(await columnsOf(DATABASE_URL)).toEqual(before);
  });
}
