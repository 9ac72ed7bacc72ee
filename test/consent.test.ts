// What clients may register and ask for, and what the person is shown.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ping } from './support/agent.ts';
import { startIdentityProvider } from './support/identity-provider.ts';
import { authorize, oauthClient, REDIRECT_URI, startPublisher } from './support/oauth-client.ts';
import { startSluice } from './support/sluice.ts';
import { newCertificate } from './support/tls.ts';

let provider, publisher, unlisted, sluice, base, oauth, alice;

beforeAll(async () => {
  const certificate = newCertificate();
  [provider, publisher, unlisted] = await Promise.all([
    startIdentityProvider({ alice: { groups: ['engineers'] }, bob: { groups: ['engineers'] }, guest: {} }),
    startPublisher(certificate),
    startPublisher(certificate),
  ]);
  const identity = {
    provider: provider.settings,
    groups: { engineers: ['standard'] },
    privateClientOrigins: [publisher.origin],
  };
  sluice = await startSluice({ config: { identity }, env: { NODE_EXTRA_CA_CERTS: certificate.file } });
  ({ base } = sluice);
  oauth = oauthClient(base);
  alice = await provider.signIn(base, 'alice');
});
afterAll(() => {
  for (const server of [provider, publisher, unlisted]) server.stop();
});

describe('consent', () => {
  test.each([
    ['http://localhost/callback', 'http://localhost:54545/callback', 'localhost:54545'],
    ['http://127.0.0.1:33418/', 'http://127.0.0.1:40001/', '127.0.0.1:40001'],
    ['cursor://anysphere.cursor-mcp/oauth/callback', undefined, 'cursor://anysphere.cursor-mcp'],
    ['https://vscode.dev/redirect', undefined, 'vscode.dev'],
  ])('a client that registered %s gets its code, and the page says where it goes', async (registered, asked, place) => {
    const redirect_uri = asked ?? registered;
    const { client_id } = await oauth.register({
      client_name: '<img src=x>',
      redirect_uris: [registered, REDIRECT_URI],
      grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:device_code'],
      scope: 'something else',
      logo_uri: '',
    });
    const flow = await oauth.begin({ client_id, redirect_uri, state: 'kept', scope: 'something offline_access' });
    const { text } = await alice.open(flow.url);
    expect(text).toContain(`<strong>${place}</strong>`);
    expect(text).toContain('&lt;img src=x&gt;');
    const { searchParams } = await authorize(alice, flow.url);
    expect(Object.fromEntries(searchParams)).toMatchObject({ state: 'kept', iss: base });
    expect(await flow.redeem(searchParams.get('code'))).toMatchObject({
      scope: 'mcp',
      refresh_token: expect.any(String),
    });
  });

  test('is asked again of a client that had it, and a refusal reaches only that attempt', async () => {
    const { url, access_token } = await oauth.tokensFor(alice);
    const { searchParams } = await authorize(alice, url, { answer: 'deny' });
    expect(Object.fromEntries(searchParams)).toEqual({
      error: 'access_denied',
      error_description: expect.stringContaining('Sign in again'),
      iss: base,
    });
    expect((await authorize(alice, `${url}&prompt=none`)).searchParams.get('error')).toBe('login_required');
    expect((await ping(sluice.url, access_token)).status).toBe(200);
    const { items } = await sluice.admin('GET', '/audit?kind=sign-in&outcome=denied');
    expect(items[0]).toMatchObject({ caller: 'alice@example.com', action: expect.stringContaining('127.0.0.1:1') });
  });

  test('cannot be forged, given from another browser, or given twice', async () => {
    const page = await alice.open((await oauth.begin()).url);
    const until = (url) => url.startsWith(REDIRECT_URI);
    expect((await alice.submit(page, { answer: 'allow', csrf: 'guess' })).status).toBe(403);
    const bob = await provider.signIn(base, 'bob');
    expect((await bob.open(page.url)).text).toContain('began in another browser');
    expect((await bob.submit(page, { answer: 'allow' })).status).toBe(403);
    expect((await alice.submit(page, { answer: 'allow' }, { until })).url).toContain('code=');
    expect((await alice.submit(page, { answer: 'allow' }, { until })).text).toContain('used up');
  });

  test('is not asked of a person with no role, who is told why', async () => {
    const guest = await provider.signIn(base, 'guest');
    expect(await guest.open((await oauth.begin()).url)).toMatchObject({
      status: 403,
      text: expect.stringContaining('identity.groups'),
    });
  });
});

describe('a bad request', () => {
  test.each([
    ['no PKCE', { code_challenge: undefined, code_challenge_method: undefined }, 'invalid_request'],
    ['plain PKCE', { code_challenge_method: 'plain' }, 'invalid_request'],
    ["another server's resource", { resource: 'https://other.example/mcp' }, 'invalid_target'],
  ])('with %s goes back to the client as an error', async (_what, parameters, error) => {
    expect((await authorize(alice, (await oauth.begin(parameters)).url)).searchParams.get('error')).toBe(error);
  });

  test('is not sent to an address that is unregistered, or that no person has seen', async () => {
    const redirect_uri = 'https://evil.example/callback';
    const { client_id } = await oauth.register({ redirect_uris: [redirect_uri] });
    for (const parameters of [
      { redirect_uri },
      { client_id: 'unknown\0' },
      ...['query', 'fragment', 'form_post'].map((response_mode) => ({
        client_id,
        redirect_uri,
        response_mode,
        prompt: 'none',
      })),
    ]) {
      const response = await alice.request((await oauth.begin(parameters)).url, { headers: { accept: 'text/html' } });
      expect([response.status, response.headers.get('location')]).toEqual([400, null]);
      expect(await response.text()).toContain('request was refused');
    }
  });

  test.each([
    ['https://evil.example/callback', '/authorize/?'],
    ['x-safari-https://evil.example/callback', '/authorize?'],
  ])('is not sent unseen to %s from %s either', async (redirect_uri, path) => {
    const { client_id } = await oauth.register({ redirect_uris: [redirect_uri] });
    const { url } = await oauth.begin({ client_id, redirect_uri, prompt: 'none' });
    const response = await alice.request(url.replace('/authorize?', path));
    expect([response.status, response.headers.get('location')]).toEqual([400, null]);
  });

  test.each([
    { redirect_uris: ['http://example.com/callback'] },
    { redirect_uris: ['javascript:alert(1)'] },
    { redirect_uris: [] },
    { redirect_uris: [null] },
    { client_name: 'x'.repeat(9000) },
    { client_name: 'x'.repeat(90_000) },
  ])('to register is refused (%#)', async (metadata) => {
    expect(await oauth.register(metadata)).toMatchObject({ status: 400, error_description: expect.any(String) });
  });

  test('with a metadata document that is wrong, moved or private is refused', async () => {
    const hidden = unlisted.publish('/hidden.json');
    const moved = `${publisher.origin}/moved.json`;
    publisher.publish('/target.json', { client_id: moved });
    const others = [
      publisher.publish('/other.json', { client_id: hidden }),
      publisher.publish('/away.json', { redirect_uris: ['https://a.example/'] }),
    ];
    for (const client_id of [hidden, moved, `${publisher.origin}/missing.json`, ...others])
      expect((await alice.request((await oauth.begin({ client_id })).url)).status).toBe(400);
    expect(publisher.asked).toContain('/moved.json');
    expect(unlisted.asked).toEqual([]);
  });
});
