import { expect, onTestFinished, test } from 'vitest';
import { json, serveRestApi } from '../support/rest-api.ts';
import { block, field, inDialog, notes, open, page, row, sluice } from './admin.ts';

/** The browser logs each refused request as an error. */
const expectOnlyRefusals = () =>
  expect(page.problems.splice(0).filter((problem) => !problem.includes('400'))).toEqual([]);

test("a role's condition and mask are tried before saving, and a mistake shows at its input", async () => {
  await sluice.admin('PUT', '/integrations/guarded', notes.settings);
  await open('/new-role');
  await field('Name').fill('guarded');
  await field('Condition').fill('args.text == "today"');
  await page.getByRole('checkbox', { name: 'E-mail addresses' }).check();
  await field('Try the mask').fill('to ada@example.com');
  await expect.poll(() => block('What an agent would see')).toMatch(/^to MASKED_/);
  await page.getByPlaceholder('Type part of its name').fill('guarded__read_note');
  await field('Arguments').fill('{"text": "never"}');
  await page.press('Decide');
  await page.see('it is allowed only when `args.text == "today"`');
  await field('Arguments').fill('{"text": "today"}');
  await page.getByText('it is allowed only when').waitFor({ state: 'detached' });

  await field('Try the mask').fill('');
  await field('Masked patterns').fill('(');
  await page.press('Save');
  await expect.poll(() => field('Masked patterns').getAttribute('aria-invalid')).toBe('true');
  await field('Masked patterns').fill('');
  await page.press('Save');
  await page.see('Saved guarded.');
  expect((await sluice.admin('GET', '/roles')).items.find(({ name }) => name === 'guarded')).toMatchObject({
    rules: [{ when: 'args.text == "today"' }],
    mask: { kinds: ['emails'] },
  });
  expectOnlyRefusals();
});

test("a tool's argument is fixed in its panel", async () => {
  await open('/integrations/guarded?tool=append_note');
  await field('Fixed arguments').fill('{"text": "fixed"}');
  await page.press('Save overrides');
  await expect.poll(() => block('Definition')).not.toContain('"text"');
});

test('a hook is added and tested, and keeps its secret when its headers are removed', async () => {
  const service = await serveRestApi({ '/decide': json({ decision: 'deny', reason: 'Not on Fridays' }) });
  onTestFinished(() => sluice.admin('DELETE', '/hooks/policy').then(service.stop));
  await open('/hooks');
  await page.press('Add hook');
  await field('Name').fill('policy');
  await field('URL').fill(`${service.origin}/decide`);
  await page.press('Generate');
  await field('Headers').fill('a-token-without-a-name');
  await inDialog('Save');
  await page.see('Line 1 should have the form');
  await field('Headers').fill('X-Team: ops');
  await field('Condition').fill('arg.text');
  await inDialog('Save');
  await page.see('unknown variable, arg');
  expectOnlyRefusals();
  await field('Condition').fill('');
  await inDialog('Save');
  await row('policy').getByRole('button', { name: 'Edit' }).click();
  await field('Timeout').fill('20000');
  await field('Remove the stored headers').check();
  await inDialog('Save');
  await row('policy').getByRole('button', { name: 'Test' }).click();
  await page.getByPlaceholder('Type part of its name').fill('guarded__read_note');
  await field('Arguments').fill('{}');
  await inDialog('Decide');
  await page.see('Not on Fridays');
  expect(service.requests[0].headers['webhook-signature']).toMatch(/^v1,/);
  expect(service.requests[0].headers['x-team']).toBeUndefined();
});

test("a webhook's backlog shows while its receiver is down, and usage is charted and exported", async () => {
  const receiver = await serveRestApi({ '/in': json({}, 503) });
  onTestFinished(() => sluice.admin('DELETE', '/webhooks/siem').then(receiver.stop));
  await open('/webhooks');
  await page.press('Add webhook');
  await field('Name').fill('siem');
  await field('URL').fill(`${receiver.origin}/in`);
  await inDialog('Save');
  await row('siem').waitFor();
  await (await sluice.agent({ role: 'standard' })).execute('guarded__delete_journal');
  await expect.poll(async () => (await sluice.admin('GET', '/webhooks')).items[0].lastError).toBeDefined();
  await page.reload();
  expect(await row('siem').innerText()).toMatch(/\b1\s+oldest.*status 503/s);

  await open('/usage?by=tool');
  await row('guarded__delete_journal').waitFor();
  await page.press('guarded__delete_journal');
  await page.see('Only guarded__delete_journal');
  const href = await page.getByRole('link', { name: 'Export CSV' }).getAttribute('href');
  const csv = await (await page.request.get(sluice.base + href)).text();
  expect(csv).toMatch(/day,tool,.*\r\n[\d-]+,guarded__delete_journal,.*\r\n$/);
});
