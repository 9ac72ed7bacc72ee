import { generateKeyPair } from 'node:crypto';
import { promisify } from 'node:util';
import { messageOf } from '@sluice/contracts';
import Provider, { type Configuration, errors } from 'oidc-provider';
import { sha256 } from '../../platform/crypto/digest.ts';
import { guardedFetch } from '../../platform/http/guarded-fetch.ts';
import type { Gateway } from '../gateway.ts';
import { createAdapter } from './adapter.ts';
import { CLIENT_METADATA, GRANT_TYPES } from './clients.ts';
import { createConsentHandlers } from './consent.ts';
import { completeAuthorization, explainInvalidGrants, showError, withholdErrorRedirects } from './middleware.ts';
import { CONSENT_PATH, ROUTES } from './paths.ts';
import { resolveEndpoint, SCOPE } from './resource.ts';

const DAY_SECONDS = 86_400;
/** A refresh token's lifetime restarts at each use; a grant's does not. */
const TTL_SECONDS = {
  AuthorizationCode: 60,
  Interaction: 1800,
  RefreshToken: 30 * DAY_SECONDS,
  Grant: 365 * DAY_SECONDS,
  IdToken: 3600,
};
const CLIENT_DOCUMENT_LIMITS = { maxBytes: 64 * 1024, timeoutMs: 5000 };
const OFF = { enabled: false };

async function generateSigningKey() {
  const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  return privateKey.export({ format: 'jwk' });
}

function configureFeatures({ baseUrl }: Gateway): Configuration['features'] {
  return {
    devInteractions: OFF,
    dPoP: OFF,
    pushedAuthorizationRequests: OFF,
    rpInitiatedLogout: OFF,
    userinfo: OFF,
    clientIdMetadataDocument: { enabled: true, ack: 'draft-03' },
    registration: { enabled: true, issueRegistrationAccessToken: false },
    revocation: { enabled: true, allowedPolicy: (_context, client, token) => token.clientId === client.clientId },
    resourceIndicators: {
      enabled: true,
      // Clients of 2025-03-26 name no resource.
      defaultResource: (_context, _client, oneOf) => oneOf ?? `${baseUrl}/mcp`,
      useGrantedResource: () => true,
      getResourceServerInfo(_context, resource) {
        const audience = resolveEndpoint(baseUrl, resource);
        if (!audience) throw new errors.InvalidTarget(`this server issues tokens only for ${baseUrl}/mcp`);
        return { audience, scope: SCOPE, accessTokenFormat: 'opaque' };
      },
    },
  };
}

export type AuthorizationServer = Awaited<ReturnType<typeof createAuthorizationServer>>;

/** The authorization server of MCP clients. Its tokens are opaque, so that revoking one is deleting a row. */
export async function createAuthorizationServer(gateway: Gateway) {
  const { baseUrl, oauthStore, sessions, identityRevalidator, configStore, log } = gateway;
  const identity = () => configStore.snapshot.settings.identity;
  const signingKey = (await oauthStore.getOrCreateShared('signing key', generateSigningKey)).toString();

  const provider = new Provider(baseUrl, {
    adapter: (model: string) => createAdapter(model, oauthStore, () => identity().refreshGraceSeconds),
    jwks: { keys: [JSON.parse(signingKey)] },
    cookies: {
      keys: [sha256(signingKey)],
      names: { session: 'sluice_oauth', interaction: 'sluice_oauth_consent', resume: 'sluice_oauth_resume' },
      long: { httpOnly: true, sameSite: 'lax', path: sessions.pathTo(ROUTES.authorization) },
    },
    routes: ROUTES,
    features: configureFeatures(gateway),
    scopes: [SCOPE, 'offline_access'],
    responseTypes: ['code'],
    clientAuthMethods: ['none', 'client_secret_basic', 'client_secret_post', 'private_key_jwt'],
    clientDefaults: { grant_types: GRANT_TYPES },
    extraClientMetadata: CLIENT_METADATA,
    pkce: { required: () => true },
    ttl: { ...TTL_SECONDS, Session: TTL_SECONDS.Interaction, AccessToken: () => identity().accessTokenSeconds },
    interactions: { url: (_context, { uid }) => `${baseUrl}${CONSENT_PATH}/${uid}` },
    issueRefreshToken: (_context, client) => client.grantTypeAllowed('refresh_token'),
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    findAccount: async (_context, id) =>
      (await identityRevalidator.findActive(id)) && { accountId: id, claims: () => ({ sub: id }) },
    fetch: (url, init) =>
      guardedFetch({ ...CLIENT_DOCUMENT_LIMITS, trusted: identity().privateClientOrigins })(String(url), init),
    // The origin guard has already refused the pages that may not call us.
    clientBasedCORS: () => true,
    renderError: showError,
  });
  provider.proxy = true;
  Object.assign(provider.context, { mountPath: sessions.pathTo('') });
  for (const install of [completeAuthorization, withholdErrorRedirects, explainInvalidGrants]) install(provider);
  provider.on('grant.revoked', ({ oidc }) => {
    const personId =
      oidc.route === 'token' && (oidc.entities.RefreshToken ?? oidc.entities.AuthorizationCode)?.accountId;
    if (personId)
      log.warn({ person: personId }, "A code or refresh token was used again, so its client's tokens have ended");
  });
  provider.on('server_error', (_context, error) => log.error({ stack: error.stack }, messageOf(error)));

  return { handle: provider.callback(), ...createConsentHandlers(provider, gateway, TTL_SECONDS.Grant) };
}
