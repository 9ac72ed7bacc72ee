// Connecting to upstreams behind authorization servers that behave as real products are documented or reported to.
import { createPublicKey, generateKeyPairSync, X509Certificate } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { jwtVerify } from 'jose';
import { afterEach, describe, expect, test } from 'vitest';
import { listenLocally } from '../../../test/support/loopback.mjs';
import { newCertificate } from '../../../test/support/tls.ts';
import { beginAuthorization, finishAuthorization } from '../src/integrations/connections/oauth/authorization.ts';
import { requestClientCredentialsTokens } from '../src/integrations/connections/oauth/credential.ts';
import { discover } from '../src/integrations/connections/oauth/discovery.ts';
import { createRegistrations } from '../src/integrations/connections/oauth/registrations.ts';

const CLIENT = { clientId: 'sluice', clientSecret: 'the-secret-of-the-client' };
const TOKENS = { access_token: 'access', refresh_token: 'refresh', expires_in: 3600 };
// Nothing is remembered between sign-ins, so every registration is new and every issuer is the first.
const registrations = createRegistrations(
  { query: async (sql) => (sql.includes('client_issuers') ? [{ same: true }] : []) },
  { seal: () => Buffer.alloc(0) },
);
const servers = [];
afterEach(() => Promise.all(servers.splice(0).map(({ stop }) => stop())));

// Serves `routes`, which map a path to a JSON body, or to a function of the request that gives [status, body].
async function serve(routesFor) {
  const posted = [];
  const server = await listenLocally(
    createServer(async (request, response) => {
      const route = routesFor(server.origin)[request.url];
      const sent = { ...Object.fromEntries(new URLSearchParams(await text(request))), ...request.headers };
      if (typeof route === 'function') posted.push(sent);
      const [status, body] = typeof route === 'function' ? await route(sent) : [route ? 200 : 404, route];
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    }),
  );
  servers.push(server);
  return { ...server, posted };
}

const metadataAt = (base, more) => ({
  issuer: base,
  authorization_endpoint: `${base}/authorize`,
  token_endpoint: `${base}/token`,
  response_types_supported: ['code'],
  code_challenge_methods_supported: ['S256'],
  ...more,
});

const describedAs = (origin, more) => ({
  '/.well-known/oauth-protected-resource/mcp': {
    resource: `${origin}/mcp`,
    authorization_servers: [origin],
    scopes_supported: ['read'],
    ...more,
  },
});

// An upstream that is its own authorization server.
const serveUpstream = (metadata = () => ({}), token = () => [200, TOKENS], more = {}) =>
  serve((origin) => ({
    ...describedAs(origin),
    '/.well-known/oauth-authorization-server': metadataAt(origin, metadata(origin)),
    '/token': token,
    ...more,
  }));

const integrationAt = ({ origin }, auth) => ({ name: 'crm', settings: { url: `${origin}/mcp`, auth } });

async function begin(upstream, auth = CLIENT) {
  const integration = integrationAt(upstream, { type: 'oauth', ...auth });
  const request = { baseUrl: 'http://127.0.0.1:7400', state: 'state', registerAgain: false };
  const { url, attempt } = await beginAuthorization(registrations, integration, request);
  return {
    url,
    query: Object.fromEntries(new URL(url).searchParams),
    finish: (answer = { code: 'a-code-from-the-server' }) =>
      finishAuthorization(registrations, integration, attempt, new URLSearchParams(answer)),
  };
}

async function requestOwnToken(upstream, auth) {
  const integration = integrationAt(upstream, { type: 'client-credentials', ...auth });
  return requestClientCredentialsTokens(integration, await discover(integration));
}

describe('a refresh token', () => {
  test("is asked for in Google's way where offline_access is not offered", async () => {
    const { query } = await begin(await serveUpstream());
    expect(query).toMatchObject({ scope: 'read', access_type: 'offline', prompt: 'consent' });
  });

  test('is asked for by scope where that is offered', async () => {
    const { query } = await begin(await serveUpstream(() => ({ scopes_supported: ['offline_access'] })));
    expect(query.scope).toBe('read offline_access');
    expect(query).not.toHaveProperty('access_type');
  });
});

test("Auth0's audience goes in the sign-in and in a request for the gateway's own token", async () => {
  const upstream = await serveUpstream();
  const auth = { ...CLIENT, parameters: { audience: 'https://crm.example.com', prompt: '' } };
  const { query } = await begin(upstream, auth);
  expect(query.audience).toBe('https://crm.example.com');
  expect(query).not.toHaveProperty('prompt');
  await requestOwnToken(upstream, auth);
  expect(upstream.posted).toEqual([expect.objectContaining({ audience: 'https://crm.example.com' })]);
  expect(upstream.posted[0]).not.toHaveProperty('prompt');
});

describe('Entra', () => {
  const API = 'api://7f3c1a52-0000-4000-8000-5d1e2f3a4b5c';
  const serveEntra = ({
    resource,
    scope = `${API}/read`,
    tenant = 'tenant',
    issuer = tenant,
    token = () => [200, TOKENS],
  } = {}) =>
    serve((origin) => ({
      ...describedAs(origin, {
        ...(resource && { resource }),
        authorization_servers: [`${origin}/${tenant}/v2.0`],
        scopes_supported: [scope],
      }),
      [`/.well-known/oauth-authorization-server/${tenant}/v2.0`]: metadataAt(`${origin}/${tenant}/oauth2/v2.0`, {
        issuer: `${origin}/${issuer}/v2.0`,
        code_challenge_methods_supported: undefined,
        scopes_supported: ['openid', 'offline_access'],
      }),
      [`/${tenant}/oauth2/v2.0/token`]: token,
    }));

  test.each([
    {},
    { resource: API },
    { resource: API, scope: 'read' },
    { tenant: 'organizations', issuer: '{tenantid}' },
  ])('gets PKCE, and neither resource nor a prompt, with %j', async (options) => {
    const upstream = await serveEntra(options);
    const { query, finish } = await begin(upstream);
    expect(query).toMatchObject({ code_challenge_method: 'S256', scope: `${API}/read offline_access` });
    expect((await finish()).tokens.refresh).toBe('refresh');
    for (const name of ['resource', 'prompt']) expect({ ...query, ...upstream.posted[0] }).not.toHaveProperty(name);
  });

  test('has its reasons shown, without the secrets that they quote', async () => {
    const error_description = `AADSTS7000215: Invalid client secret ${CLIENT.clientSecret}.\r\nTrace ID: 1`;
    const { finish } = await begin(
      await serveEntra({ token: () => [401, { error: 'invalid_client', error_description }] }),
    );
    const { message } = await finish().catch((error) => error);
    expect(message).toContain('invalid_client: AADSTS7000215: Invalid client secret');
    expect(message).not.toMatch(/the-secret|Trace/);
    await expect(finish({ error: 'invalid_request', error_description: 'AADSTS50011' })).rejects.toThrow('AADSTS50011');
  });

  test("takes a certificate's assertion, for the API's default scope", async () => {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const { cert } = newCertificate();
    const upstream = await serveEntra();
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' });
    await requestOwnToken(upstream, { clientId: 'sluice', privateKey: pem, certificate: String(cert) });
    const [{ client_assertion, scope }] = upstream.posted;
    const audience = `${upstream.origin}/tenant/oauth2/v2.0/token`;
    const { protectedHeader } = await jwtVerify(client_assertion, createPublicKey(privateKey), { audience });
    const thumbprint = Buffer.from(new X509Certificate(cert).fingerprint256.replaceAll(':', ''), 'hex');
    expect(protectedHeader).toMatchObject({ alg: 'PS256', 'x5t#S256': thumbprint.toString('base64url') });
    expect(scope).toBe(`${API}/.default`);
  });
});

test('Okta gets an assertion for its token endpoint, with the id of the key', async () => {
  const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const upstream = await serveUpstream(undefined, async ({ client_assertion }) => {
    const verified = await jwtVerify(client_assertion, publicKey, { audience: `${upstream.origin}/token` }).catch(
      () => {},
    );
    return verified?.protectedHeader.kid === 'key-1' ? [200, TOKENS] : [401, { error: 'invalid_client' }];
  });
  const auth = { clientId: 'sluice', privateKey: privateKey.export({ type: 'pkcs8', format: 'pem' }), keyId: 'key-1' };
  expect((await requestOwnToken(upstream, auth)).access).toBe('access');
});

describe('metadata that names another issuer', () => {
  test.each([undefined, '', '/'])('is accepted if it only adds a slash, with auth.issuer ending in %j', async (end) => {
    const upstream = await serveUpstream((origin) => ({ issuer: `${origin}/` }));
    const { finish } = await begin(upstream, { ...CLIENT, issuer: end === undefined ? end : upstream.origin + end });
    expect((await finish({ code: 'code', iss: `${upstream.origin}/` })).tokens.access).toBe('access');
  });

  test("leads to that issuer's own endpoints, and the secret never reaches those of the pointer", async () => {
    const login = await serveUpstream();
    const upstream = await serveUpstream(() => ({ issuer: login.origin }));
    await expect(begin(upstream)).rejects.toThrow(`auth.issuer to ${login.origin}`);
    const { url, finish } = await begin(upstream, { ...CLIENT, issuer: login.origin });
    expect(url).toContain(`${login.origin}/authorize?`);
    await finish();
    expect([upstream.posted.length, login.posted.length]).toEqual([0, 1]);
  });

  test('on its own origin is used once an admin confirms that issuer, as the error advises', async () => {
    const upstream = await serveUpstream((origin) => ({ issuer: `${origin}/backend` }));
    const issuer = `${upstream.origin}/backend`;
    await expect(begin(upstream)).rejects.toThrow(`auth.issuer to ${issuer}`);
    expect((await begin(upstream, { ...CLIENT, issuer })).url).toContain(`${upstream.origin}/authorize?`);
  });
});

describe('with endpoints given by hand', () => {
  const endpointsOf = ({ origin }) => ({ authorizationUrl: `${origin}/authorize`, tokenUrl: `${origin}/token` });
  const registering = (status, body) => ({ '/register': () => [status, body] });
  const REGISTERED = registering(201, { client_id: 'registered', redirect_uris: [] });

  test('the gateway still registers, where metadata or the admin says', async () => {
    const published = await serveUpstream(
      (origin) => ({ registration_endpoint: `${origin}/register` }),
      undefined,
      REGISTERED,
    );
    expect((await begin(published, endpointsOf(published))).query.client_id).toBe('registered');
    const bare = await serve(() => REGISTERED);
    const auth = { ...endpointsOf(bare), registrationUrl: `${bare.origin}/register` };
    expect((await begin(bare, auth)).query.client_id).toBe('registered');
  });

  test('a refused registration gives its reason', async () => {
    const bare = await serve(() =>
      registering(400, { error: 'invalid_redirect_uri', error_description: 'Use https.' }),
    );
    await expect(begin(bare, { ...endpointsOf(bare), registrationUrl: `${bare.origin}/register` })).rejects.toThrow(
      'HTTP 400, invalid_redirect_uri: Use https.',
    );
  });

  test('a secret that is refused in the header is sent in the body', async () => {
    const bare = await serve(() => ({
      '/token': ({ client_secret }) => (client_secret ? [200, TOKENS] : [400, { error: 'invalid_request' }]),
    }));
    const { finish } = await begin(bare, { ...CLIENT, ...endpointsOf(bare) });
    expect((await finish()).tokens.access).toBe('access');
  });

  test('a refused grant is not sent twice', async () => {
    const bare = await serve(() => ({ '/token': () => [400, { error: 'invalid_grant' }] }));
    await expect((await begin(bare, { ...CLIENT, ...endpointsOf(bare) })).finish()).rejects.toThrow('invalid_grant');
    expect(bare.posted).toHaveLength(1);
  });
});

test('auth.resource replaces the resource, or leaves it out', async () => {
  const upstream = await serveUpstream();
  expect((await begin(upstream, { ...CLIENT, resource: 'urn:crm' })).query.resource).toBe('urn:crm');
  expect((await begin(upstream, { ...CLIENT, resource: '' })).query).not.toHaveProperty('resource');
});

test('a REST API that is given only by its document can be signed in to', async () => {
  const { origin } = await serveUpstream();
  const integration = {
    name: 'crm',
    settings: { openapi: `${origin}/openapi.json`, auth: { type: 'oauth', ...CLIENT } },
  };
  const request = { baseUrl: 'http://127.0.0.1:7400', state: 'state', registerAgain: false };
  expect((await beginAuthorization(registrations, integration, request)).url).toContain(`${origin}/authorize?`);
});
