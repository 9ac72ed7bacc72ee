import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textOf } from '../support/agent.ts';
import { filesystemServer } from '../support/command.ts';
import { SECRETS } from '../support/sluice.ts';
import { agent, block, connectAgentWith, field, folder, follow, linkIn, open, page, row, sluice } from './admin.ts';

test('a wrong token is refused, and the right one leads to the first steps', async () => {
  await open('');
  await field('Admin token').fill('wrong');
  await page.press('Sign in');
  await page.getByRole('alert').waitFor();
  expect(page.problems.splice(0)).toEqual([expect.stringContaining('401')]);
  await field('Admin token').fill(SECRETS.SLUICE_ADMIN_TOKEN);
  await page.keyboard.press('Enter');
  await page.see('Get started');
});

test('a real server is tested, added by its command, and its tools are listed', async () => {
  await follow('Add integration');
  await page.getByRole('tab', { name: 'By command' }).click();
  const command = page.getByRole('textbox', { name: 'Command' });
  await command.fill(`"${process.execPath}" -e "console.error('no licence'); process.exit(1)"`);
  await field('Name').fill('files');
  await page.press('Test and add');
  await page.see('failed the test');
  expect((await sluice.admin('GET', '/integrations')).items).toEqual([]);

  await command.fill([process.execPath, ...filesystemServer(folder).args].map((word) => `"${word}"`).join(' '));
  await page.press('Test and add');
  expect(await row('write_file').innerText()).toContain('destructive');
});

test("a new key's snippet connects an agent", async () => {
  await follow('Connect an agent');
  await field('Name').fill('laptop');
  await page.press('Create');
  await page.getByRole('dialog').getByRole('tab', { name: 'Cursor' }).click();
  const { url, headers } = JSON.parse(await block('Snippet for Cursor')).mcpServers.sluice;
  expect(url).toBe(sluice.url);
  await connectAgentWith(headers.Authorization.replace('Bearer ', ''));
  expect((await agent.search('write a file')).tools.map(({ name }) => name)).toContain('files__write_file');
  await page.press('Done');
});

test('the playground shows the reply that the agent gets, and runs a tool from it', async () => {
  writeFileSync(join(folder, 'hello.txt'), 'hello from disk');
  await follow('Playground');
  await field('Query').fill('read a text file');
  await page.keyboard.press('Enter');
  expect(await block('What the agent reads')).toBe(
    textOf(await agent.call('search_tools', { query: 'read a text file' })),
  );
  await page.press('Try files__read_text_file');
  await expect.poll(() => field('Arguments').inputValue()).toContain('"path"');
  await field('Arguments').fill(JSON.stringify({ path: join(folder, 'hello.txt') }));
  await page.press('Run');
  expect(await block('What the upstream returned')).toBe('hello from disk');
});

test("a destructive call is approved at the agent's link, runs, and is in the audit", async () => {
  const args = { path: join(folder, 'plan.txt'), content: 'safe\u202e\u{e0041}' };
  await page.goto(linkIn(textOf(await agent.execute('files__write_file', args))));
  expect(await block('Arguments')).toContain('"content": "safe\\u{202e}\\u{e0041}"');
  expect(existsSync(args.path)).toBe(false);
  await page.press('Approve');
  await page.see('Approved by');
  await agent.execute('files__write_file', args);
  expect(readFileSync(args.path, 'utf8')).toBe(args.content);

  await follow('Audit');
  await field('Tool').fill('files__write_file');
  await field('Outcome').fill('ok');
  await expect
    .poll(() => page.locator('tbody tr').allInnerTexts())
    .toEqual([expect.stringMatching(/write_file\s+laptop\s+ok/)]);
  await page.keyboard.press('Escape');
  const [download] = await Promise.all([page.waitForEvent('download'), follow('Export')]);
  expect(JSON.parse(readFileSync(await download.path(), 'utf8'))).toMatchObject({ caller: 'laptop', outcome: 'ok' });
});
