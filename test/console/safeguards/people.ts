import { expect, onTestFinished, test } from 'vitest';
import { ping, textOf } from '../../support/agent.ts';
import { newPage } from '../../support/browser.ts';
import { signInAgent } from '../../support/oauth-client.ts';
import { startOAuthUpstream } from '../../support/oauth-upstream.ts';
import { browser, open, page, provider, row, sluice } from '../admin.ts';
import { addCatalog } from './setup.ts';

function signInElsewhere(login) {
  provider.people[login] = {};
  return provider.signIn(sluice.base, login);
}

async function openAccount(login, claims = {}) {
  provider.people[login] = claims;
  const member = await newPage(browser);
  onTestFinished(() => member.context().close());
  await member.goto(`${sluice.base}/auth/sign-in?next=/console/account`);
  await member.getByLabel('Login').fill(login);
  await member.press('Sign in');
  await member.see(`${login}@example.com`);
  return member;
}

test('disabling a person first names what will be deleted', async () => {
  const visitor = await signInElsewhere('leaver');
  await visitor.api(sluice.base, 'POST', '/me/keys', { name: 'work laptop' });
  await signInAgent(sluice.url, visitor);
  await open('/people');
  await row('leaver').getByRole('button', { name: 'Disable' }).click();
  await expect.poll(() => page.getByRole('dialog').innerText()).toMatch(/deleted for good.*work laptop.*Test agent/s);
});

test('a person whom the provider has removed is not shown as active', async () => {
  const visitor = await signInElsewhere('removed');
  const { key } = await visitor.api(sluice.base, 'POST', '/me/keys', { name: 'old' });
  delete provider.people.removed;
  await expect.poll(async () => (await ping(sluice.url, key)).status).toBe(401);
  await open('/people');
  expect(await row('removed').innerText()).toContain('needs sign-in');
});

test("a member withdraws a client's access, finds the way back from a failure, and changes account", async () => {
  const { saved } = await signInAgent(sluice.url, await signInElsewhere('member'));
  const member = await openAccount('member');
  await member.press('Withdraw');
  await member.getByRole('dialog').getByRole('button', { name: 'Withdraw' }).click();
  await member.see('No clients');
  expect((await ping(sluice.url, saved.tokens.access_token)).status).toBe(401);

  await member.goto(`${sluice.base}/connect/used-up`);
  await member.getByRole('link', { name: 'Go to your account' }).click();
  await member.getByRole('link', { name: 'Use another account' }).click();
  await member.getByLabel('Login').fill('ada');
  await member.press('Sign in');
  await member.see('ada@example.com');
});

test('a member grants a wider scope, and changes the connected account', async () => {
  const tracker = await startOAuthUpstream();
  onTestFinished(tracker.stop);
  await sluice.admin('PUT', '/integrations/tracker', { url: tracker.url, auth: { type: 'oauth' } });
  const member = await openAccount('scoped');
  const { key } = await sluice.admin('POST', '/keys', {
    name: 'scoped',
    roles: ['standard'],
    person: 'scoped@example.com',
  });
  const agent = await sluice.agent({ key });
  async function connect(button, account) {
    await member.goto(`${sluice.base}/console/account`);
    await member.press(button);
    await member.press('Continue');
    await member.getByLabel('Account').fill(account);
    await member.press('Allow');
    await member.see('tracker is connected');
  }
  await connect('Connect', 'first');
  expect((await agent.execute('tracker__close_ticket')).isError).toBe(true);
  await connect('Grant more access', 'first');
  expect((await agent.execute('tracker__close_ticket')).isError).toBeFalsy();
  await connect('Change account', 'second');
  expect(textOf(await agent.execute('tracker__whoami'))).toContain('second');
});

test('an owner is offered only what an owner may do, and it works', async () => {
  await addCatalog('owned', undefined, { owners: ['keepers'] });
  const owner = await openAccount('keeper', { groups: ['keepers'] });
  await owner.goto(`${sluice.base}/console/integrations/owned?tab=settings`);
  await owner.getByLabel('Description').fill('Ours');
  expect(await owner.getByRole('button', { name: /Remove|Save mask/ }).count()).toBe(0);
  await owner.getByLabel('Enabled').uncheck({ force: true });
  await owner.press('Save');
  await owner.see('Saved.');
  await expect.poll(() => owner.getByLabel('Enabled').isDisabled()).toBe(true);
  await owner.getByRole('link', { name: 'Usage' }).click();
  await expect.poll(() => owner.getByLabel('Integration', { exact: true }).inputValue()).toBe('owned');
  await owner.getByRole('progressbar').waitFor({ state: 'detached' });
  expect(owner.problems.filter((problem) => problem.includes('403'))).toEqual([]);
});
