// Tokens from the identity provider, for exchange into tokens for upstreams. They are sent back to the provider alone.
import { setTimeout as sleep } from 'node:timers/promises';
import { SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { ConfigStore } from '../../platform/configuration/config-store.ts';
import type { Secrets } from '../../platform/crypto/secrets.ts';
import { getOidcClient } from './identity/provider.ts';
import { REFRESH_TOKEN_PURPOSE, RENEWAL_LEASE_SECONDS } from './identity-revalidator.ts';

const LEASE_POLL_MS = 100;
/** Assumed for a token whose response has no `expires_in`. */
const DEFAULT_LIFETIME_SECONDS = 300;

export interface ExpiringToken {
  token: string;
  expiresAt: number;
}

export const expiringToken = (token: string, lifetimeSeconds = DEFAULT_LIFETIME_SECONDS): ExpiringToken => ({
  token,
  expiresAt: Date.now() + lifetimeSeconds * 1000,
});

export type ProviderTokens = ReturnType<typeof createProviderTokens>;

export function createProviderTokens(parts: {
  database: Database;
  secrets: Secrets;
  configStore: Pick<ConfigStore, 'snapshot'>;
}) {
  const { database, secrets, configStore } = parts;

  function requireProvider() {
    const { provider } = configStore.snapshot.settings.identity;
    if (provider) return provider;
    const remedy = 'Ask an admin to set identity.provider, or auth.tokenUrl.';
    throw new SluiceError('upstream_unauthorized', 'A token exchange needs an identity provider.', remedy);
  }

  const mustSignIn = () =>
    new SluiceError(
      'upstream_unauthorized',
      "The gateway has no lasting sign-in of this caller's person at the identity provider, so it has no token to exchange.",
      'Have the person sign in to the gateway again. If that does not help, an admin must allow offline access there.',
    );

  /** Waits until no other request is using the refresh token, since a provider that rotates it allows one use. */
  async function leaseRefreshToken(personId: string, issuer: string) {
    for (;;) {
      const [row] = await database.query<{ subject: string; sealed: Buffer | null }>(
        `with leased as (
           update gateway.people set renewing_until = now() + make_interval(secs => $3)
           where id = $1 and issuer = $2 and not disabled and refresh_token is not null and renewing_until <= now()
           returning refresh_token)
         select subject, (select refresh_token from leased) as sealed from gateway.people
         where id = $1 and issuer = $2 and not disabled and refresh_token is not null`,
        [personId, issuer, RENEWAL_LEASE_SECONDS],
      );
      if (!row) throw mustSignIn();
      if (row.sealed)
        return { subject: row.subject, token: secrets.open(REFRESH_TOKEN_PURPOSE, row.sealed).toString() };
      await sleep(LEASE_POLL_MS);
    }
  }

  return {
    /** The id of the gateway's client at the provider. */
    clientId: () => requireProvider().clientId,

    /** A new access token of the person's, from their refresh token. */
    async renewAccessToken(personId: string, scope?: string): Promise<string> {
      const provider = requireProvider();
      const client = await getOidcClient(provider);
      const leased = await leaseRefreshToken(personId, provider.issuer);
      let replacement: Buffer | undefined;
      try {
        const renewed = await client.renew(leased.token, leased.subject, scope);
        if (!renewed) throw mustSignIn();
        replacement = secrets.seal(REFRESH_TOKEN_PURPOSE, renewed.refreshToken);
        return renewed.accessToken;
      } finally {
        // Meanwhile the person may have been disabled, which removes the token for good, or may have signed in again.
        await database.query(
          `update gateway.people set renewing_until = now(),
             refresh_token = case when refresh_token is not null then coalesce($2, refresh_token) end where id = $1`,
          [personId, replacement],
        );
      }
    },

    /** Makes a token request as the gateway's client. */
    async request(grantType: string, parameters: Record<string, string>): Promise<ExpiringToken> {
      const client = await getOidcClient(requireProvider());
      const { access_token, expires_in } = await client.requestGrant(grantType, parameters);
      return expiringToken(access_token, expires_in);
    },
  };
}
