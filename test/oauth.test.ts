// The authorization server, behind a TLS proxy that sends each request to the next replica.
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { GENERATIONS, ping, textOf } from './support/agent.ts';
import { serveCatalog } from './support/catalog-server.ts';
import { hasPostgres, query, withPostgres } from './support/database.ts';
import { startIdentityProvider } from './support/identity-provider.ts';
import { authorize, oauthClient, signInAgent, startPublisher } from './support/oauth-client.ts';
import { startSluice } from './support/sluice.ts';
import { newCertificate, startBalancer } from './support/tls.ts';
import { newVisitor } from './support/visitor.ts';

const certificate = newCertificate();
const { fetch } = certificate;
let provider, upstream, balancer, publisher, replicas, base, identity, oauth, alice;

// Creating a key makes the replica reload its configuration.
async function configure(changes) {
  await replicas[0].admin('PUT', '/settings/identity', { ...identity, ...changes });
  for (const replica of replicas) await replica.newKey();
}

const statusesOf = (token, path = '') =>
  Promise.all(replicas.map(async ({ url }) => (await ping(url + path, token)).status));
const everywhere = (status) => replicas.map(() => status);

beforeAll(async () => {
  [provider, upstream, balancer, publisher] = await Promise.all([
    startIdentityProvider({ alice: { groups: ['engineers'] }, bob: { groups: ['engineers'] } }),
    serveCatalog(),
    startBalancer(certificate),
    startPublisher(certificate),
  ]);
  ({ base } = balancer);
  const options = {
    config: { mcpServers: { notes: upstream.settings } },
    env: { SLUICE_PUBLIC_URL: base, NODE_EXTRA_CA_CERTS: certificate.file },
  };
  replicas = [await startSluice(options)];
  if (hasPostgres) replicas.push(await replicas[0].startReplica());
  balancer.ports.push(...replicas.map(({ port }) => port));
  identity = {
    provider: provider.settings,
    groups: { engineers: ['standard'] },
    refreshGraceSeconds: 0,
    privateClientOrigins: [publisher.origin],
  };
  await configure();
  oauth = oauthClient(base, fetch);
  alice = await provider.signIn(base, 'alice', newVisitor(fetch));
});
afterAll(() => Promise.all([upstream, provider, balancer, publisher].map((each) => each.stop())));

describe('discovery', () => {
  test.each(['/mcp', '/mcp/notes', '/mcp?tools=core,notes&max_tokens=500'])(
    'a 401 at %s leads to its metadata',
    async (path) => {
      const response = await fetch(base + path, { method: 'POST' });
      const url = `${base}/.well-known/oauth-protected-resource${path}`;
      expect(response.headers.get('www-authenticate')).toBe(
        `Bearer realm="sluice", resource_metadata="${url}", scope="mcp"`,
      );
      expect(await (await fetch(url)).json()).toMatchObject({ resource: base + path, authorization_servers: [base] });
    },
  );

  test('every replica gives the public address and the same keys, whatever the request says', async () => {
    const headers = { 'x-forwarded-host': 'evil.example' };
    const read = (path) =>
      Promise.all(replicas.map(async (replica) => (await fetch(replica.base + path, { headers })).json()));
    for (const metadata of await read('/.well-known/oauth-authorization-server'))
      expect(metadata).toMatchObject({
        issuer: base,
        token_endpoint: `${base}/oauth/token`,
        code_challenge_methods_supported: ['S256'],
        authorization_response_iss_parameter_supported: true,
        client_id_metadata_document_supported: true,
      });
    const keySets = await read('/oauth/jwks');
    expect(keySets.at(-1)).toEqual(keySets[0]);
  });

  test('the session cookie is only for this host, over TLS', () => {
    expect([...alice.jar.values()]).toContainEqual(
      expect.objectContaining({ pair: expect.stringMatching(/^__Host-sluice_session=/), secure: true }),
    );
  });
});

describe.each(GENERATIONS)('an SDK client of %s', (generation) => {
  test('registers, signs its person in and calls a tool, which never sees its token', async () => {
    const agent = await signInAgent(`${base}/mcp?max_tokens=500`, newVisitor(fetch), {
      login: 'bob',
      generation,
      fetch,
    });
    expect(textOf(await agent.execute('notes__read_note'))).toBe('ran read_note');
    expect(JSON.stringify(upstream.headers)).not.toContain(agent.saved.tokens.access_token);
  });

  test('signs in with a metadata document', async () => {
    const clientMetadataUrl = publisher.publish(`/${generation}.json`);
    const { client, saved } = await signInAgent(`${base}/mcp/notes`, alice, { generation, clientMetadataUrl, fetch });
    expect(saved.clientInformation.client_id).toBe(clientMetadataUrl);
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain('read_note');
  });

  test('refreshes its token when it has expired, with no browser', async () => {
    const { saved, execute } = await signInAgent(`${base}/mcp`, alice, { generation, fetch });
    const { refresh_token } = Object.assign(saved.tokens, { access_token: 'expired' });
    expect(textOf(await execute('notes__read_note'))).toBe('ran read_note');
    expect(saved.tokens.refresh_token).not.toBe(refresh_token);
  });
});

describe('tokens', () => {
  test('a code needs its verifier, and its second use revokes the tokens from the first', async () => {
    const flow = await oauth.begin();
    const code = (await authorize(alice, flow.url)).searchParams.get('code');
    expect((await flow.redeem(code, { code_verifier: 'x'.repeat(43) })).error).toBe('invalid_grant');
    const { access_token } = await flow.redeem(code);
    expect(await statusesOf(access_token)).toEqual(everywhere(200));
    expect((await flow.redeem(code)).error).toBe('invalid_grant');
    await expect.poll(() => statusesOf(access_token)).toEqual(everywhere(401));
  });

  test('a code that is redeemed several times at once works once', async () => {
    const flow = await oauth.begin();
    const code = (await authorize(alice, flow.url)).searchParams.get('code');
    const replies = await Promise.all([1, 2, 3, 4, 5, 6].map(() => flow.redeem(code)));
    const outcomes = replies.map(({ access_token, error }) => (access_token ? 'issued' : error));
    expect(outcomes.toSorted()).toEqual([...Array(5).fill('invalid_grant'), 'issued']);
  });

  test("a refresh token rotates, and its reuse revokes that client's tokens and no other's", async () => {
    const [first, other] = [await oauth.tokensFor(alice), await oauth.tokensFor(alice)];
    expect((await other.refresh(first.refresh_token)).error).toBe('invalid_grant');
    const second = await first.refresh(first.refresh_token);
    expect(second.refresh_token).not.toBe(first.refresh_token);
    expect(await statusesOf(second.access_token)).toEqual(everywhere(200));
    expect(await first.refresh(first.refresh_token)).toMatchObject({
      error: 'invalid_grant',
      error_description: expect.stringContaining('Sign in again'),
    });
    expect((await first.refresh(second.refresh_token)).error).toBe('invalid_grant');
    await expect.poll(() => statusesOf(second.access_token)).toEqual(everywhere(401));
    expect(await statusesOf(other.access_token)).toEqual(everywhere(200));
  });

  test('within the grace period, a client that refreshes several times at once stays signed in', async () => {
    const { refresh, refresh_token } = await oauth.tokensFor(alice);
    await configure({ refreshGraceSeconds: 60 });
    const replies = await Promise.all([1, 2, 3, 4, 5, 6].map(() => refresh(refresh_token)));
    await configure();
    for (const { access_token } of replies) expect(await statusesOf(access_token)).toEqual(everywhere(200));
  });

  withPostgres.test.each(['192.0.2.2', '192.0.2.1, 192.0.2.2'])(
    'another window may use an old refresh token hours later, but a machine forwarded as %s may not',
    async (thiefAddress) => {
      await configure({ refreshGraceSeconds: undefined });
      const from = (address) => (url, init) =>
        fetch(url, { ...init, headers: { ...init.headers, 'x-forwarded-for': address } });
      const { refresh, refresh_token, url } = await oauthClient(base, from('192.0.2.1')).tokensFor(alice);
      const first = await refresh(refresh_token);
      await query(
        replicas[0].databaseUrl,
        `update gateway.oauth_records set consumed_at = consumed_at - interval '9 hours'`,
      );
      const second = await refresh(refresh_token);
      for (const { access_token } of [first, second]) expect(await statusesOf(access_token)).toEqual(everywhere(200));

      const client_id = new URL(url).searchParams.get('client_id');
      const thief = await oauthClient(base, from(thiefAddress)).begin({ client_id });
      expect((await thief.refresh(refresh_token)).error).toBe('invalid_grant');
      await expect.poll(() => statusesOf(first.access_token)).toEqual(everywhere(401));
      await configure();
    },
  );

  test('a client can revoke its tokens', async () => {
    const { access_token, refresh_token, refresh, revoke } = await oauth.tokensFor(alice);
    expect(await statusesOf(access_token)).toEqual(everywhere(200));
    await revoke(refresh_token);
    expect((await refresh(refresh_token)).error).toBe('invalid_grant');
    await expect.poll(() => statusesOf(access_token)).toEqual(everywhere(401));
  });

  test('a cached access token is refused once it expires', async () => {
    await configure({ accessTokenSeconds: 2 });
    const access_token = await vi.waitUntil(async () => {
      const brief = (await oauth.tokensFor(alice)).access_token;
      return (await statusesOf(brief)).every((status) => status === 200) && brief;
    }, 30_000);
    await expect.poll(() => statusesOf(access_token)).toEqual(everywhere(401));
    expect((await ping(replicas[0].url, access_token)).headers.get('www-authenticate')).toMatch(
      /error="invalid_token".*resource_metadata/,
    );
    await configure();
  });

  test('an access token opens only the endpoint that it is for, and no other token opens any', async () => {
    const { access_token, refresh_token, code, id_token } = await oauth.tokensFor(alice, {
      resource: `${base}/mcp/notes`,
      scope: 'openid',
    });
    expect(await statusesOf(access_token, '/notes?max_tokens=500')).toEqual(everywhere(200));
    expect(await statusesOf(access_token)).toEqual(everywhere(401));
    for (const token of [refresh_token, code, id_token])
      expect(await statusesOf(token, '/notes')).toEqual(everywhere(401));
    const headers = { authorization: `Bearer ${access_token}` };
    await expect(replicas[0].admin('GET', '/approvals', undefined, headers)).rejects.toMatchObject({ status: 401 });
  });

  withPostgres.test('no token, cookie or client secret is stored or logged in clear', async () => {
    const { client_secret } = await oauth.register({ token_endpoint_auth_method: 'client_secret_post' });
    const { access_token, refresh_token, code } = await oauth.tokensFor(alice);
    const cookie = alice.jar.get('127.0.0.1 / __Host-sluice_session').pair.split('=')[1];
    const tables = ['oauth_records', 'browser_sessions', 'people', 'declarations', 'audit'];
    const rows = await query(
      replicas[0].databaseUrl,
      tables.map((table) => `select t::text from gateway.${table} t`).join(' union all '),
    );
    expect(JSON.stringify(rows)).toContain('RefreshToken');
    const kept = JSON.stringify([rows, replicas.map(({ child }) => child.output)]);
    for (const secret of [access_token, refresh_token, code, cookie, client_secret, provider.settings.clientSecret]) {
      expect(kept).not.toContain(secret);
      expect(kept).not.toContain(Buffer.from(secret).toString('hex'));
    }
  });

  test('disabling a person ends their tokens, keys and sessions on every replica, for good', async () => {
    const bob = await provider.signIn(base, 'bob', newVisitor(fetch));
    const { access_token, refresh_token, refresh } = await oauth.tokensFor(bob);
    const { key } = await bob.api(base, 'POST', '/me/keys', { name: 'laptop' });
    const statuses = async () => [await statusesOf(access_token), await statusesOf(key)];
    expect(await statuses()).toEqual([everywhere(200), everywhere(200)]);

    await replicas[0].admin('PATCH', '/people/bob@example.com', { disabled: true });
    expect((await ping(replicas[0].url, key)).status).toBe(401);
    await expect.poll(statuses).toEqual([everywhere(401), everywhere(401)]);
    await expect(provider.signIn(base, 'bob', newVisitor(fetch))).rejects.toThrow(
      'An admin has disabled bob@example.com',
    );

    await replicas[0].admin('PATCH', '/people/bob@example.com', { disabled: false });
    await provider.signIn(base, 'bob', newVisitor(fetch));
    expect(await statuses()).toEqual([everywhere(401), everywhere(401)]);
    expect((await refresh(refresh_token)).error).toBe('invalid_grant');
    expect(await bob.api(base, 'GET', '/session')).toEqual({ oidc: true });
  });

  test("replicas never reuse the provider's rotating refresh token", async () => {
    const { access_token } = await oauth.tokensFor(alice);
    await configure({ recheckSeconds: 1 });
    const enough = provider.refreshes + 2;
    const seen = new Set();
    await expect
      .poll(async () => {
        for (const status of await statusesOf(access_token)) seen.add(status);
        return provider.refreshes;
      })
      .toBeGreaterThanOrEqual(enough);
    expect(seen).toEqual(new Set([200]));
  });
});
