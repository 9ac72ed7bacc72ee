import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { afterAll, expect, test } from 'vitest';
import { listenLocally } from '../../../test/support/loopback.mjs';
import { REFRESH_TOKEN_PURPOSE } from '../src/access/people/identity-revalidator.ts';
import { createProviderTokens } from '../src/access/people/provider-tokens.ts';
import { createSecrets } from '../src/platform/crypto/secrets.ts';
import { gatewayDatabase } from './gateway-database.ts';

const database = await gatewayDatabase();
const secrets = createSecrets([randomBytes(32).toString('base64')]);

const signIn = (refreshToken) =>
  database.query(
    `insert into gateway.people (id, name, subject, issuer, refresh_token) values ('ana', 'Ana', 'ana', $1, $2)
     on conflict (id) do update set refresh_token = $2`,
    [issuer, secrets.seal(REFRESH_TOKEN_PURPOSE, refreshToken)],
  );

// A provider that refuses every renewal. Ana signs in again just before it answers.
const { origin: issuer, stop } = await listenLocally(
  createServer(async ({ url }, response) => {
    response.setHeader('content-type', 'application/json');
    if (url !== '/token') return response.end(JSON.stringify({ issuer, token_endpoint: `${issuer}/token` }));
    await signIn('new');
    response.writeHead(400).end(JSON.stringify({ error: 'invalid_grant' }));
  }),
);
afterAll(stop);

test('a failed renewal keeps the refresh token of a sign-in that happened meanwhile', async () => {
  await signIn('old');
  const configStore = { snapshot: { settings: { identity: { provider: { issuer, clientId: 'sluice' } } } } };
  const tokens = createProviderTokens({ database, secrets, configStore });
  await expect(tokens.renewAccessToken('ana')).rejects.toThrow('no lasting sign-in');
  const [{ refresh_token }] = await database.query(`select refresh_token from gateway.people where id = 'ana'`);
  expect(secrets.open(REFRESH_TOKEN_PURPOSE, refresh_token).toString()).toBe('new');
});
