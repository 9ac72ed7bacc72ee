// A real Gitea, driven through its own Swagger 2 document.
import { execFileSync } from 'node:child_process';
import { chownSync, copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { textOf } from '../support/agent.ts';
import { runAgainst } from '../support/command.ts';
import { freePort, scratch } from '../support/processes.ts';
import { startSluice } from '../support/sluice.ts';
import { installed } from './support/install.ts';
import { run, startProgram } from './support/programs.ts';

async function startGitea() {
  const [folder, port] = [scratch(), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  const settings = `
    [server]
    HTTP_ADDR = 127.0.0.1
    HTTP_PORT = ${port}
    ROOT_URL = ${origin}/
    DISABLE_SSH = true
    OFFLINE_MODE = true
    [database]
    DB_TYPE = sqlite3
    [security]
    INSTALL_LOCK = true
    [attachment]
    ALLOWED_TYPES = */*
    [cron.update_checker]
    ENABLED = false`;
  const [program, config] = [join(folder, 'gitea'), join(folder, 'app.ini')];
  writeFileSync(config, settings.replace(/^ +/gm, ''));
  // Gitea refuses to run as root, and another user cannot reach root's cache.
  copyFileSync(installed('gitea', 'env/bin/gitea'), program);
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const user = process.getuid() === 0 ? { uid: id('-u'), gid: id('-g') } : undefined;
  if (user) for (const path of [folder, config]) chownSync(path, user.uid, user.gid);
  const env = { PATH: '/usr/local/bin:/usr/bin:/bin', HOME: folder, USER: 'gitea', GITEA_WORK_DIR: folder };
  const options = { cwd: folder, env, ...user };

  await startProgram(program, ['-c', config, 'web'], {
    ...options,
    isReady: async () => (await fetch(`${origin}/api/healthz`)).ok,
  });
  const account = [
    '--username',
    'ada',
    '--email',
    'ada@example.com',
    '--random-password',
    '--must-change-password=false',
  ];
  const output = await run(program, ['-c', config, 'admin', 'user', 'create', ...account, '--access-token'], options);
  return { origin, token: /\b[\da-f]{40}\b/.exec(output)[0] };
}

const [gitea, sluice] = await Promise.all([startGitea(), startSluice()]);
afterAll(() => sluice.stop());
const [agent, program] = await Promise.all([
  sluice.agent({ path: '?hints=off' }),
  sluice.agent({ path: '?shape=off' }),
]);
const REPOSITORY = { owner: 'ada', repo: 'shop' };

async function call(tool, args) {
  const result = await program.execute(`gitea__${tool}`, args);
  expect(result.isError, textOf(result)).toBeFalsy();
  return result.content[0];
}
const callForJson = async (tool, args) => JSON.parse((await call(tool, args)).text);
const found = async (query) => (await agent.search(query)).tools.map(({ name }) => name);

test('is added by the URL of its document, with every operation', async () => {
  const document = `${gitea.origin}/swagger.v1.json`;
  const added = await runAgainst(
    sluice,
    'integrations',
    'add',
    'gitea',
    document,
    '-H',
    `Authorization: token ${gitea.token}`,
  );
  expect(added.status, added.stderr).toBe(0);
  const { paths } = await (await fetch(document)).json();
  const toolCount = Object.values(paths).flatMap(Object.keys).length;
  expect(await sluice.admin('GET', '/integrations/gitea')).toMatchObject({ toolCount, skipped: [] });
});

test('search leads to creating a repository and an issue', async () => {
  expect(await found('create a repository')).toContain('gitea__createCurrentUserRepo');
  expect(await callForJson('createCurrentUserRepo', { body: { name: 'shop' } })).toMatchObject({
    full_name: 'ada/shop',
  });
  expect(await found('create an issue')).toContain('gitea__issueCreateIssue');
  const issue = await callForJson('issueCreateIssue', { ...REPOSITORY, body: { title: 'Läuft nicht' } });
  expect(issue).toMatchObject({ number: 1, title: 'Läuft nicht' });
  expect((await agent.search('gitea__issueListIssues')).tools[0].returns).toMatch(/\btitle\b/);
});

test('an attachment is uploaded byte for byte', async () => {
  const bytes = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  const attachment = { filename: 'dump.bin', base64: bytes.toString('base64') };
  const made = await callForJson('issueCreateIssueAttachment', { ...REPOSITORY, index: 1, body: { attachment } });
  expect(made).toMatchObject({ name: 'dump.bin', size: 256 });
  expect(Buffer.from(await (await fetch(made.browser_download_url)).arrayBuffer())).toEqual(bytes);
});

test('a file in a folder is downloaded as text, and an archive as a resource', async () => {
  const file = { ...REPOSITORY, filepath: 'docs/read me.txt' };
  await call('repoCreateFile', { ...file, body: { content: btoa('one\r\ntwo\n') } });
  await expect.poll(() => call('repoGetRawFile', file)).toEqual({ type: 'text', text: 'one\r\ntwo\n' });
  const { resource } = await call('repoGetArchive', { ...REPOSITORY, archive: 'main.zip' });
  expect(atob(resource.blob)).toMatch(/^PK.*docs\/read me\.txt/s);
});

test('a script follows the pages of a list', async () => {
  const code = `
    const repository = ${JSON.stringify(REPOSITORY)};
    for (let n = 2; n <= 12; n++) await tools.gitea__issueCreateIssue({ ...repository, body: { title: 'Issue ' + n } });
    const pages = [];
    for (let page = 1, more = true; more; page++) {
      const issues = await tools.gitea__issueListIssues({ ...repository, page, limit: 5 });
      pages.push(issues.length);
      more = headers(issues).link.includes('rel="next"');
    }
    return pages.join(' + ');`;
  expect(textOf(await agent.execute('sluice__run_script', { code }))).toContain('5 + 5 + 2');
});

test("Gitea's own refusal reaches the agent", async () => {
  const result = await agent.execute('gitea__createCurrentUserRepo', { body: { name: 'shop' } });
  expect([result.isError, textOf(result)]).toEqual([true, expect.stringMatching(/409.*already exists/s)]);
});
