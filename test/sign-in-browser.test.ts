// Signing in and connecting in Chromium, which enforces what fetch ignores: cookie rules, form-action and the style's hash.

import { createServer } from 'node:http';
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { ping, textOf } from './support/agent.ts';
import { launchBrowser, newPage, withChromium } from './support/browser.ts';
import { startIdentityProvider } from './support/identity-provider.ts';
import { listenLocally } from './support/loopback.mjs';
import { oauthClient } from './support/oauth-client.ts';
import { startOAuthUpstream } from './support/oauth-upstream.ts';
import { startSluice } from './support/sluice.ts';
import { newCertificate, startBalancer } from './support/tls.ts';
import { newVisitor } from './support/visitor.ts';

const certificate = newCertificate();
let company;
let tracker;
let balancer;
let visitor;
let agent;
let sluice;

const linkTo = async (integration) => /https:\S+/.exec(textOf(await agent.call('connect', { integration })))[0];

beforeAll(async () => {
  [company, tracker, balancer] = await Promise.all([
    startIdentityProvider({ ada: { groups: ['engineers'] } }, { inIdToken: true }),
    startOAuthUpstream(),
    startBalancer(certificate, '/sluice'),
  ]);
  const { url } = tracker;
  const description = 'Tickets and sprint boards';
  sluice = await startSluice({
    env: { SLUICE_PUBLIC_URL: balancer.base },
    config: {
      identity: { provider: company.settings, groups: { engineers: ['all-tools'] } },
      mcpServers: {
        tracker: { url, description, auth: { type: 'oauth' } },
        wiki: { url, auth: { type: 'oauth' } },
        keyed: { url, description, auth: { type: 'token', instructions: 'Make a token under Settings, then API.' } },
      },
    },
  });
  balancer.ports.push(sluice.port);
  const next = '/auth/sign-in?next=/api/v1/session';
  visitor = newVisitor(certificate.fetch);
  await visitor.submit(await visitor.open(balancer.base + next), { login: 'ada' });
  agent = await sluice.agent({ key: (await visitor.api(balancer.base, 'POST', '/me/keys', { name: 'laptop' })).key });
});
afterAll(() => Promise.all([company, tracker, balancer].map((each) => each.stop())));

withChromium.describe('under a path of an https site, a person', async () => {
  const browser = await launchBrowser();
  let page;
  beforeEach(async () => {
    page = await newPage(browser, { ignoreHTTPSErrors: true });
  });
  afterEach(() => expect(page.problems.filter((each) => !each.startsWith('Failed to load resource'))).toEqual([]));
  afterAll(() => browser.close());

  test('signs in and allows a client', async () => {
    const client = await listenLocally(createServer((_request, response) => response.end('Back in the client')));
    onTestFinished(client.stop);
    const oauth = oauthClient(balancer.base, certificate.fetch);
    const redirect_uri = `http://localhost:${client.port}/callback`;
    const { client_id } = await oauth.register({ client_name: 'Claude Code', redirect_uris: [redirect_uri] });
    const flow = await oauth.begin({ client_id, redirect_uri });

    await page.goto(flow.url);
    await page.getByLabel('Login').fill('ada');
    await page.press('Sign in');
    await page.see('ada@example.com');
    await page.press('Allow');
    await page.see('Back in the client');

    const { access_token } = await flow.redeem(new URL(page.url()).searchParams.get('code'));
    expect((await ping(sluice.url, access_token)).status).toBe(200);
  });

  test('follows links to sign in to an upstream and to enter a token', async () => {
    await page.goto(await linkTo('tracker'));
    await page.getByLabel('Login').fill('ada');
    await page.press('Sign in');
    await page.see('Connect tracker');
    await page.press('Continue');
    await page.getByLabel('Account').fill('ada-at-tracker');
    await page.press('Allow');
    await page.see('tracker is connected');
    expect(await page.getByRole('link').getAttribute('href')).toBe('/sluice/console');
    expect(textOf(await agent.execute('tracker__whoami'))).toBe('ada-at-tracker');

    tracker.keys.set('right', 'ada-by-token');
    await page.goto(await linkTo('keyed'));
    await page.getByLabel('Token').fill('wrong');
    await page.press('Connect');
    await page.see('refused that token');
    await page.getByLabel('Token').fill('right');
    await page.press('Connect');
    await page.see('keyed is connected');
  });
});

test('a server that takes metadata documents gets ours, and a registration if that leads nowhere', async () => {
  const metadata = await (await fetch(`${tracker.origin}/.well-known/openid-configuration`)).json();
  tracker.intercept = ({ url }, response) =>
    url.startsWith('/.well-known') &&
    response.end(JSON.stringify({ ...metadata, client_id_metadata_document_supported: true }));
  async function request() {
    const { url } = await visitor.submit(await visitor.open(await linkTo('wiki')), {}, { until: () => true });
    return Object.fromEntries(new URL(url).searchParams);
  }
  const { client_id, redirect_uri, ...rest } = await request();
  expect(rest).toMatchObject({ resource: tracker.url, code_challenge_method: 'S256', scope: 'read offline_access' });
  expect(await (await certificate.fetch(client_id)).json()).toMatchObject({ client_id, redirect_uris: [redirect_uri] });
  expect((await request()).client_id).not.toContain('https:');
});
