import { existsSync, mkdirSync, readFileSync, renameSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { requestApi } from './support/admin-api.ts';
import { launch, notesServer, run, serve } from './support/command.ts';
import { newDatabaseUrl, withPostgres } from './support/database.ts';
import { listenLocally } from './support/loopback.mjs';
import { freePort, scratch } from './support/processes.ts';

const KEY = /Bearer (?!KEY")([^"]+)/;

function expectOneLine({ status, stderr }, code, cause) {
  expect(stderr).toMatch(/^sluice: [^\n]+\n$/);
  expect(stderr).toMatch(cause);
  expect(status).toBe(code);
}

test('the example starts on the embedded database, and survives being killed at any stage', async () => {
  const folder = scratch();
  // Longer than the path of a socket may be.
  const dataDir = join(folder, 'deep'.repeat(30));
  const env = { SLUICE_DATA_DIR: dataDir };
  const example = ['--config', resolve('infra/sluice.example.yaml')];

  const interrupted = launch(folder, ['serve', '--port', '0'], env);
  await expect.poll(() => existsSync(join(dataDir, 'database')), { timeout: 60_000 }).toBe(true);
  await interrupted.end('SIGKILL');

  const first = await serve(folder, example, env);
  const [, key] = KEY.exec(first.output);
  expect(first.output).toMatch(/Database +embedded/);
  expect(first.output).not.toContain(readFileSync(join(dataDir, 'admin-token'), 'utf8').trim());
  const modes = ['.', 'admin-token', 'secret-key'].map((name) => statSync(join(dataDir, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600, 0o600]);
  expectOneLine(await run(folder, ['serve', '--port', '0'], env), 1, /Another Sluice is using/);
  await first.end('SIGKILL');

  const second = await serve(folder, example, env);
  expect(second.output).not.toMatch(KEY);
  const read = (path) => run(folder, ['call', 'files__read_text_file', JSON.stringify({ path }), '--key', key], env);
  expect((await read('hello.txt')).stdout).toContain('Hello from Sluice');
  expect((await read(join(dataDir, 'secret-key'))).stderr).toContain('Access denied');
  expect(await second.end('SIGINT')).toBe(0);
}, 180_000);

test('a start that cannot work ends with one line, before any database is made', async () => {
  const folder = scratch();
  const holder = await listenLocally(createServer());
  onTestFinished(holder.stop);
  writeFileSync(join(folder, 'bad.yaml'), 'mcpServers:\n  a:\n    urll: x\n');
  const nowhere = `postgres://me:hunter2@127.0.0.1:${await freePort()}/x`;
  const cases = [
    [['serve', '--config', 'bad.yaml'], {}, 2, /bad.yaml:3: .*Did you mean "url"/],
    [['serve', '--port', String(holder.port)], {}, 1, /already in use.*--port/],
    [['serve', '--data-dir', 'bad.yaml/x'], {}, 2, /Cannot use the data directory/],
    [['serve'], { SLUICE_SECRET_KEY: 'hunter2' }, 2, /SLUICE_SECRET_KEY is not 32 bytes/],
    [['serve', '--port', '0'], { DATABASE_URL: nowhere }, 3, /Check DATABASE_URL/],
    [['gateway'], { DATABASE_URL: nowhere, SLUICE_ADMIN_TOKEN: '' }, 2, /SLUICE_ADMIN_TOKEN is not set/],
  ];
  for (const [args, env, code, cause] of cases) {
    const result = await run(folder, args, env);
    expectOneLine(result, code, cause);
    expect(result.stderr).not.toContain('hunter2');
  }
  expect(existsSync(join(folder, '.sluice/database'))).toBe(false);
});

withPostgres.test(
  'the two services run apart on printed secrets, and follow their file however it is replaced',
  async () => {
    const folder = scratch();
    const [port, searchPort] = [String(await freePort()), String(await freePort())];
    const env = {
      ...parseEnv((await run(folder, ['secrets'])).stdout),
      DATABASE_URL: await newDatabaseUrl(),
      SLUICE_SEARCH_URL: `http://127.0.0.1:${searchPort}`,
      SLUICE_URL: `http://127.0.0.1:${port}`,
    };
    const asAdmin = { authorization: `Bearer ${env.SLUICE_ADMIN_TOKEN}` };
    const ask = (path) => requestApi(fetch, env.SLUICE_URL, 'GET', path, undefined, asAdmin);
    const description = async () => (await ask('/integrations/notes')).settings.description;
    const content = (text) => JSON.stringify({ mcpServers: { notes: { ...notesServer(), description: text } } });
    // As Kubernetes mounts a ConfigMap: the file is a link through a link, and that one is swapped.
    function mount(version) {
      mkdirSync(join(folder, version));
      writeFileSync(join(folder, version, 'sluice.json'), content(version));
      symlinkSync(version, join(folder, 'next'));
      renameSync(join(folder, 'next'), join(folder, 'data'));
    }
    const file = join(folder, 'sluice.json');
    mount('first');
    symlinkSync('data/sluice.json', file);

    const search = launch(folder, ['tool-search', '--port', searchPort], env);
    const gateway = launch(folder, ['gateway', '--port', port, '--config', file], env);
    await expect.poll(description, { timeout: 60_000 }).toBe('first');
    await expect.poll(async () => (await ask('/status')).searchUp).toBe(true);

    mount('second');
    await expect.poll(description).toBe('second');

    writeFileSync(file, '{"mcpServres": {}}');
    await expect.poll(async () => (await ask('/status')).configurationError).toMatch(/sluice.json:1: .*mcpServres/);
    expect(await description()).toBe('second');

    writeFileSync(file, '\ntoolsets: { mine: { tools: [nots__echo] } }');
    await expect.poll(async () => (await ask('/status')).configurationError).toMatch(/sluice.json:2: .*"nots"/);

    writeFileSync(join(folder, 'words'), 'third');
    writeFileSync(`${file}~`, content('${file:words}'));
    renameSync(`${file}~`, file);
    await expect.poll(description).toBe('third');

    writeFileSync(join(folder, 'words'), 'fourth');
    gateway.kill('SIGHUP');
    await expect.poll(description).toBe('fourth');
    expect([await gateway.end('SIGTERM'), await search.end('SIGTERM')]).toEqual([0, 0]);
  },
);
