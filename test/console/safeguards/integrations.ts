import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { makeTool } from '../../support/catalog-server.ts';
import { notesServer } from '../../support/command.ts';
import { listenLocally } from '../../support/loopback.mjs';
import { field, inDialog, notes, open, page, row, sluice } from '../admin.ts';
import { addCatalog } from './setup.ts';

const listNames = async () => (await sluice.admin('GET', '/integrations')).items.map(({ name }) => name);

/** Returns a function that makes the server declare some destructive tools read-only, which is held for review. */
async function addReviewedCatalog(name) {
  const names = ['one', 'two', 'three'];
  const upstream = await addCatalog(
    name,
    names.map((tool) => makeTool(tool, 'destructive')),
  );
  return (...widened) => {
    upstream.tools = names.map((tool) => makeTool(tool, widened.includes(tool) ? 'read' : 'destructive'));
    return sluice.admin('POST', `/integrations/${name}/refresh`);
  };
}
const listChanges = async (integration, status) =>
  (await sluice.admin('GET', `/definitions?integration=${integration}&status=${status}`)).items.map(({ tool }) => tool);

test('a double click accepts one definition, and a rejected one can still be accepted', async () => {
  await (await addReviewedCatalog('clicked'))('one', 'two');
  await open('/integrations/clicked?tab=changes');
  const accept = page.getByRole('button', { name: 'Accept', exact: true });
  await accept.first().click();
  await expect.poll(() => accept.count()).toBe(1);
  await accept.dispatchEvent('click', { detail: 2 });
  await page.press('Reject');
  await expect.poll(() => listChanges('clicked', 'rejected')).toHaveLength(1);
  await page.press('Accept after all');
  await expect.poll(() => listChanges('clicked', 'rejected')).toEqual([]);
});

test('accepting all leaves a change that was not shown', async () => {
  const widen = await addReviewedCatalog('bulk');
  await widen('one', 'two');
  await open('/integrations/bulk?tab=changes');
  await page.press('Accept all shown');
  await widen('one', 'two', 'three');
  await inDialog('Accept 2 definitions');
  await page.see('Accepted.');
  expect(await listChanges('bulk', 'pending')).toEqual(['bulk__three']);
});

test('each pasted server gets its own verdict, and only the working one is added', async () => {
  const mcpServers = {
    working: notes.settings,
    missing: { command: 'no-such-program' },
    malformed: { url: 'nowhere' },
  };
  await open('/integrations?add=1');
  await page.getByRole('tab', { name: 'Paste JSON' }).click();
  await field('Configuration').fill(JSON.stringify({ mcpServers }));
  await page.press('Test');
  await page.see(/its command was not found.*Install the program/);
  await page.see('malformed cannot be added');
  await page.press('Add 1 integration');
  await page.see('Added 1 integration');
  expect((await listNames()).filter((name) => name in mcpServers)).toEqual(['working']);
});

test('closing the dialog during a slow test adds nothing', async () => {
  const silent = createServer();
  const { origin, stop } = await listenLocally(silent);
  onTestFinished(stop);
  await open('/integrations?add=1');
  await page.getByRole('textbox', { name: 'URL' }).fill(`${origin}/mcp`);
  await field('Name').fill('abandoned');
  await Promise.all([once(silent, 'request'), page.press('Test and add')]);
  await Promise.all([page.waitForEvent('requestfailed'), inDialog('Close')]);
  expect(await listNames()).not.toContain('abandoned');
});

test('a disabled tool stays in the list, and can be enabled again', async () => {
  await addCatalog('switched');
  const agent = await sluice.agent();
  const canRun = async () => !(await agent.execute('switched__read_note')).isError;
  await open('/integrations/switched?tool=read_note');
  for (const isEnabled of [false, true]) {
    await page.getByRole('switch', { name: 'Enabled' }).click();
    await page.press('Save');
    await expect.poll(async () => (await row('read_note').innerText()).includes('disabled')).toBe(!isEnabled);
    expect(await canRun()).toBe(isEnabled);
  }
});

test('a stored header is removed, and the other is still sent', async () => {
  const upstream = await addCatalog('headed', undefined, { headers: { 'X-Team': 'ops', 'X-Api-Key': 'k-123456789' } });
  await open('/integrations/headed?tab=settings');
  await field('Remove X-Team').check();
  await page.press('Update');
  await page.see('Saved.');
  await sluice.admin('POST', '/integrations/headed/refresh');
  expect(upstream.headers.at(-1)).toHaveProperty('x-api-key', 'k-123456789');
  expect(upstream.headers.at(-1)).not.toHaveProperty('x-team');
});

test('one argument is edited, and a hidden one beside it is kept', async () => {
  const script = 'console.error(process.argv.slice(1).join(" ").toUpperCase())';
  const args = ['-e', script, '--', '--token', 'hidden-0123456789', '/old'];
  await sluice.admin('PUT', '/integrations/argued', { command: notesServer().command, args });
  await open('/integrations/argued?tab=settings');
  expect(await field(/^Argument 5$/).inputValue()).toBe('…');
  await field(/^Argument 6$/).fill('/new');
  await page.press('Update');
  await page.see('Saved.');
  await expect
    .poll(async () => (await sluice.admin('GET', '/integrations/argued')).stderr)
    .toContain('HIDDEN-0123456789 /NEW');
  await sluice.admin('DELETE', '/integrations/argued');
});

test('a proposed class that was left out is not ticked at the next review', async () => {
  await addCatalog('hintless', [makeTool('list_pages'), makeTool('get_page')]);
  await open('/integrations/hintless');
  await page.press('Review classes');
  await field('get_page').uncheck();
  await inDialog('Accept 1 proposal');
  await page.see('is proposed for 1 tool');
  await page.press('Review classes');
  expect([await field('list_pages').isChecked(), await field('get_page').isChecked()]).toEqual([true, false]);
});
