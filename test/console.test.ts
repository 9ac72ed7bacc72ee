import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { post, textOf } from './support/agent.ts';
import { CHROMIUM, launchBrowser, newPage } from './support/browser.ts';
import { notesTools, serveCatalog, toolOf } from './support/catalog-server.ts';
import { notesServer } from './support/command.ts';
import { startIdentityProvider } from './support/identity-provider.ts';
import { scratch } from './support/processes.ts';
import { SECRETS, startSluice } from './support/sluice.ts';

const FILE_SERVER = fileURLToPath(
  new URL('../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js', import.meta.url),
);
const MARKUP = '<img src=x onerror="document.title=1"><script>alert(1)</script>';
const LIST_TOOLS = '{"jsonrpc":"2.0","id":1,"method":"tools/list"}';
const isSkipped = !CHROMIUM && !process.env.CI && !process.env.TEST_REQUIRE_CHROMIUM;

// The tests follow one admin from an empty gateway onwards, so they run in order.
describe.skipIf(isSkipped)('the console in Chromium (skipped where there is none)', () => {
  let sluice, browser, page, notes, provider, agent, folder;
  const open = (path) => page.goto(`${sluice.base}/console${path}`);
  const follow = (name) => page.getByRole('link', { name }).first().click();
  const field = (name) => page.getByLabel(name).filter({ visible: true }).first();
  const block = (name) => page.getByRole('region', { name, exact: true }).filter({ visible: true }).innerText();
  const row = (text) => page.getByRole('row').filter({ hasText: text }).first();
  const inDialog = (name) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click();
  const linkIn = (text) => /http\S+/.exec(text)[0];

  beforeAll(async () => {
    folder = scratch();
    [browser, notes, provider] = await Promise.all([
      launchBrowser(),
      serveCatalog([...notesTools(), toolOf('list_notes', 'read', MARKUP, { limit: { type: 'integer' } })]),
      startIdentityProvider({ ada: {} }),
    ]);
    sluice = await startSluice({
      config: {
        identity: { provider: provider.settings, defaultRoles: ['standard'] },
        roles: { declared: { rules: [{ effect: 'allow', access: ['read'] }] } },
      },
    });
    page = await newPage(browser);
  });
  afterEach(() => expect(page.problems.splice(0)).toEqual([]));
  afterAll(async () => {
    await Promise.all([browser?.close(), sluice?.stop()]);
    notes?.stop();
    provider?.stop();
  });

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

    await command.fill(`"${process.execPath}" "${FILE_SERVER}" "${folder}"`);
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
    agent = await sluice.agent({ key: headers.Authorization.replace('Bearer ', '') });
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

  test("pasted servers are added, and an upstream's markup stays text", async () => {
    await open('/integrations?add=1');
    await page.getByRole('tab', { name: 'Paste JSON' }).click();
    await field('Configuration').fill(JSON.stringify({ servers: { Notes: notes.settings } }));
    await page.press('Test');
    await page.press('Add 1 integration');
    await follow('notes');
    expect(await row('list_notes').innerText()).toContain(MARKUP);
    await page.press('list_notes');
    await follow('Try in the playground');
    notes.onCall = () => ({ content: [{ type: 'text', text: MARKUP }] });
    await page.press('Run');
    expect(await block('What the agent reads')).toBe(MARKUP);
    expect(await page.locator('main :is(img, script)').count()).toBe(0);
  });

  test('a suggested limit is applied with a click', async () => {
    const rows = Array.from({ length: 3000 }, (_, id) => ({ id, title: `Note number ${id}` }));
    notes.onCall = () => ({ content: [{ type: 'text', text: JSON.stringify(rows) }] });
    await page.press('Run');
    await page.see('Shaping saved');
    const tool = () => sluice.admin('GET', '/tools/notes__list_notes');
    await expect.poll(tool).toHaveProperty('suggestedDefaults');
    await open('/integrations/notes?tool=list_notes');
    await page.press('Apply');
    await expect.poll(tool).toHaveProperty('defaults.limit');
  });

  test('a 64-bit id keeps every digit where it is shown, saved and run', async () => {
    const id = '9007199254740993';
    const { command, args } = notesServer();
    const settings = JSON.stringify({ command, args, tools: { echo: { defaults: { id: 0 } } } });
    await open('/integrations?add=1');
    await page.getByRole('tab', { name: 'Paste JSON' }).click();
    await field('Configuration').fill(`{"servers": {"ids": ${settings.replace('"id":0', `"id":${id}`)}}}`);
    await page.press('Test');
    await page.press('Add 1 integration');
    await page.see('Added 1 integration');
    await open('/integrations/ids?tab=settings');
    await page.press('Save');
    await page.see('Saved.');
    await open('/integrations/ids?tool=echo');
    await page.press('Save');
    await page.see('Saved.');
    expect(await page.getByRole('dialog').innerText()).toContain(`{"id":${id}}`);
    await follow('Try in the playground');
    await page.press('Run');
    expect(await block('What the upstream returned')).toBe(`echo got {"id":${id}}`);
    await field('Arguments').fill(`{"id": -${id}}`);
    await page.press('Run');
    await expect.poll(() => block('What the agent reads')).toBe(`echo got {"id":-${id}}`);
  });

  test('a held definition is shown as a difference, and accepted', async () => {
    notes.tools[1] = toolOf('append_note', 'read', MARKUP);
    await open('/integrations/notes?tab=changes');
    await page.press('Refresh');
    const change = page.locator('section', { has: page.getByRole('button', { name: 'Accept' }) });
    expect(await change.innerText()).toContain(JSON.stringify(MARKUP));
    await page.press('Accept');
    await expect.poll(() => sluice.admin('GET', '/tools/notes__append_note')).toMatchObject({ access: 'read' });
  });

  test('a search miss becomes an alias', async () => {
    await agent.search('zibaldone');
    await expect
      .poll(async () => (await sluice.admin('GET', '/search/misses')).items)
      .toContainEqual(expect.objectContaining({ query: 'zibaldone' }));
    await follow('Search misses');
    await row('zibaldone').getByRole('button', { name: 'Choose a tool' }).click();
    await field('The tool that it should find').fill('read_note');
    await page.getByRole('option', { name: 'notes__read_note' }).click();
    await page.press('Add alias');
    await page.see('Search now finds');
    expect((await agent.search('zibaldone')).tools[0].name).toBe('notes__read_note');
  });

  test("a role's reach is previewed before it is saved, and one from the file cannot be edited", async () => {
    await open('/new-role');
    await field('Name').fill('scribe');
    await field('Integrations').fill('notes');
    await page.keyboard.press('Enter');
    await page.see('3 tools allowed');
    await page.press('Save');
    expect(await row('scribe').innerText()).toContain('allow read in notes');
    await follow('declared');
    expect(await field('Description').isDisabled()).toBe(true);
  });

  test('a person signs in at an approval link, allows the tool for a time, and sees only what is theirs', async () => {
    await provider.signIn(sluice.base, 'ada');
    const { key } = await sluice.admin('POST', '/keys', {
      name: 'of ada',
      roles: ['standard'],
      person: 'ada@example.com',
    });
    const erase = async (id) => {
      const params = `{"name":"execute_tool","arguments":{"name":"notes__delete_journal","arguments":{"id":${id}}}}`;
      return (await post(sluice.url, key, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}`)).json
        .result;
    };
    const ada = await newPage(browser, { viewport: { width: 390, height: 800 }, colorScheme: 'dark' });
    await ada.goto(linkIn(textOf(await erase('9007199254740993'))));
    await ada.getByRole('link', { name: 'single sign-on' }).click();
    await ada.getByLabel('Login').fill('ada');
    await ada.press('Sign in');
    await ada.see('"id": 9007199254740993');
    await ada.getByRole('radio', { name: 'This tool' }).check();
    await ada.press('Approve');
    await ada.see('Approved by ada');
    expect((await erase(2)).isError).toBeFalsy();

    await ada.press('Menu');
    const links = ada.getByRole('dialog').getByRole('link');
    await expect.poll(() => links.allInnerTexts()).toEqual(['Approvals', 'Your account']);
    await links.last().click();
    await ada.see('of ada');
    expect(await ada.getByText('laptop').count()).toBe(0);
    // The provider's own page has no icon.
    expect(ada.problems.filter((problem) => !problem.includes('404'))).toEqual([]);
  });

  test('a grant is ended early, and its tool needs approval again', async () => {
    const args = { path: join(folder, 'granted.txt'), content: 'free' };
    const write = () => agent.execute('files__write_file', args);
    const id = linkIn(textOf(await write()))
      .split('/')
      .at(-1);
    await sluice.admin('POST', `/approvals/${id}/approve`, { scope: 'integration' });
    expect((await write()).isError).toBeFalsy();
    await follow('Approvals');
    await row('Every tool of files').getByRole('button', { name: 'End now' }).click();
    await inDialog('End now');
    await page.see('The grant has ended');
    expect(textOf(await write())).toContain('/console/approvals/');
  });

  test('a toolset is created, serves at its endpoint, and is edited and removed', async () => {
    await follow('Toolsets');
    await page.press('Create toolset');
    await field('Name').fill('daily');
    await field(/^Tools$/).fill('read_note');
    await page.getByRole('option', { name: 'notes__read_note' }).click();
    await field('Description').click();
    await inDialog('Save');
    await row('daily').getByRole('button', { name: 'Edit' }).click();
    const { json } = await post(await block('Its endpoint'), agent.key, LIST_TOOLS);
    expect(json.result.tools.map(({ name }) => name)).toContain('notes__read_note');
    await field('Description').fill('All day long');
    await inDialog('Save');
    await row('All day long').getByRole('button', { name: 'Remove' }).click();
    await inDialog('Remove');
    await page.see('No toolsets yet');
  });

  test('a rotated key has a new secret, and the old one lasts only as long as was chosen', async () => {
    const statusesOf = (...keys) =>
      Promise.all(keys.map(async (key) => (await post(sluice.url, key, LIST_TOOLS)).status));
    async function rotate(grace) {
      await row('laptop').getByRole('button', { name: 'Rotate' }).click();
      await field('The present secret stops working').selectOption(grace);
      await inDialog('Rotate');
      const key = await block('The key');
      await page.press('Done');
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      return key;
    }
    await follow('Keys');
    const second = await rotate('In an hour');
    expect(await statusesOf(agent.key, second)).toEqual([200, 200]);
    const third = await rotate('At once');
    expect(await statusesOf(agent.key, second, third)).toEqual([401, 401, 200]);
  });

  test('an integration for personal tokens is added by URL, and lists its tools once one is entered', async () => {
    await open('/integrations?add=1');
    await page.getByRole('textbox', { name: 'URL' }).fill(notes.settings.url);
    await field('Name').fill('diary');
    await field('Sign-in').selectOption('token');
    await page.press('Add');
    await page.press('Connect');
    await field('Token').fill('my-token');
    await page.press('Connect');
    await follow('the console');
    await follow('Your account');
    expect(await row('diary').innerText()).toMatch(/connected\s+4\s/);
  });

  test('every page opens without an error or a breach of the policy, in the other theme too', async () => {
    await page.press('Use the dark theme');
    for (const link of await page.getByRole('navigation').getByRole('link').all()) {
      const [title] = (await link.innerText()).split('\n');
      await link.click();
      await page.getByRole('heading', { level: 1, name: title }).waitFor();
      await expect.poll(() => page.getByRole('progressbar').count()).toBe(0);
      expect(await page.locator('main').getByRole('alert').allInnerTexts(), title).toEqual([]);
    }
  });

  test('an integration is removed only once that is confirmed', async () => {
    const names = async () => (await sluice.admin('GET', '/integrations')).items.map(({ name }) => name);
    await open('/integrations/files?tab=settings');
    await page.press('Remove');
    await page.press('Cancel');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    expect(await names()).toContain('files');
    await page.press('Remove');
    await inDialog('Remove');
    await page.see('Removed files');
    expect(await names()).not.toContain('files');
  });
});
