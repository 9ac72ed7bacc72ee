import { type ProviderSettings, SluiceError } from '@sluice/contracts';
import * as oidc from 'openid-client';
import { OFFLINE_ACCESS, OFFLINE_PARAMETERS, setParameters } from '../../../platform/http/authorization-request.ts';
import { type Claims, type Profile, parseProfile } from './claims.ts';
import { fetchFromIssuer, rootCauseMessage, unavailable } from './issuer-requests.ts';

const DEFAULT_SCOPES = ['profile', 'email', 'groups', OFFLINE_ACCESS];
/**
 * Keycloak lists every scope of its realm, and refuses those that the client does not have. After each `invalid_scope`
 * the sign-in starts again without the next of these.
 */
const SCOPES_TO_DROP = [[], ['groups'], [OFFLINE_ACCESS], ['groups', OFFLINE_ACCESS]];
/** Refresh errors that end the person's access. Some mean that a policy requires them to sign in again. */
const ACCESS_ENDED_ERRORS = [
  'invalid_grant',
  'access_denied',
  'interaction_required',
  'consent_required',
  'login_required',
];
const PROVIDER = 'The identity provider';

/** What one sign-in must remember while the browser is at the provider. */
interface SignInAttempt {
  state: string;
  nonce: string;
  verifier: string;
  /** How many sets of scopes the provider has refused in this sign-in. */
  refusals: number;
}

type Tokens = oidc.TokenEndpointResponse & oidc.TokenEndpointResponseHelpers;

function chooseClientAuth(secret: string | undefined): oidc.ClientAuth {
  if (secret === undefined) return oidc.None();
  // Providers differ on how a secret is escaped in the Basic header, so the body is used where it may be.
  return (server, ...request) => {
    const inBody = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (inBody ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(secret)(server, ...request);
  };
}

async function discover({ issuer, clientId, clientSecret }: ProviderSettings) {
  const url = new URL(issuer);
  try {
    const client = await oidc.discovery(url, clientId, undefined, chooseClientAuth(clientSecret), {
      [oidc.customFetch]: fetchFromIssuer,
      execute: [oidc.enableNonRepudiationChecks, ...(url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [])],
    });
    // The library lets Entra's `common` issuer pass, which would admit the people of every tenant.
    const published = client.serverMetadata().issuer;
    if (new URL(published).href !== url.href) throw new Error(`its issuer is ${published}`);
    return client;
  } catch (error) {
    throw unavailable(PROVIDER, error);
  }
}

const describeRefusal = ({ error, error_description }: { error: string; error_description?: string }) =>
  [error, error_description?.slice(0, 300)].filter(Boolean).join(': ');

function toSignInError(error: unknown): SluiceError {
  if (error instanceof SluiceError) return error;
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError)
    return new SluiceError('sign_in_failed', `${PROVIDER} did not sign you in (${describeRefusal(error)}).`);
  if (error instanceof oidc.WWWAuthenticateChallengeError)
    return new SluiceError('sign_in_failed', `${PROVIDER} refused Sluice.`, 'An admin must check identity.provider.');
  return new SluiceError('sign_in_failed', `${PROVIDER}'s answer could not be accepted: ${rootCauseMessage(error)}`);
}

export interface BeginOptions {
  /** How often the provider has refused the scopes of this sign-in. */
  refusals?: number;
  /** Asks who is signing in, even if the browser has a session at the provider. */
  chooseAccount?: boolean;
}

export type OidcClient = Awaited<ReturnType<typeof createOidcClient>>;

/** Sluice as the one pre-registered client of the company's provider. */
export async function createOidcClient(provider: ProviderSettings) {
  const client = await discover(provider);
  const { scopes_supported: supportedScopes = ['profile', 'email'], userinfo_endpoint } = client.serverMetadata();
  const wanted = provider.scopes ?? DEFAULT_SCOPES.filter((scope) => supportedScopes.includes(scope));
  const offersOffline = [...supportedScopes, ...wanted].includes(OFFLINE_ACCESS);
  const without = (dropped: string[]) =>
    [...new Set(['openid', ...wanted])].filter((scope) => !dropped.includes(scope)).join(' ');
  const scopeChoices = provider.scopes ? [without([])] : [...new Set(SCOPES_TO_DROP.map(without))];

  /** Okta, among others, leaves groups and `email_verified` out of the ID token and gives them as userinfo. */
  async function loadProfile(tokens: Tokens, subject: string): Promise<Profile> {
    const idToken: Claims = tokens.claims() ?? {};
    const profile = parseProfile(subject, [idToken], provider);
    if (!userinfo_endpoint || (profile.groups && profile.email)) return profile;
    const userinfo = await oidc.fetchUserInfo(client, tokens.access_token, subject).catch((error) => {
      if (!profile.groups) throw unavailable(`${PROVIDER}'s userinfo endpoint`, error);
    });
    return parseProfile(subject, [idToken, userinfo ?? {}], provider);
  }

  return {
    async begin(
      redirectUri: string,
      { refusals = 0, chooseAccount = false }: BeginOptions = {},
    ): Promise<{ url: string; attempt: SignInAttempt }> {
      const attempt = {
        state: oidc.randomState(),
        nonce: oidc.randomNonce(),
        verifier: oidc.randomPKCECodeVerifier(),
        refusals,
      };
      const url = oidc.buildAuthorizationUrl(client, {
        redirect_uri: redirectUri,
        scope: scopeChoices[refusals] ?? 'openid',
        state: attempt.state,
        nonce: attempt.nonce,
        code_challenge: await oidc.calculatePKCECodeChallenge(attempt.verifier),
        code_challenge_method: 'S256',
      });
      setParameters(url, { ...(!offersOffline && OFFLINE_PARAMETERS), ...provider.parameters });
      if (chooseAccount) {
        // Google has no `login` prompt, and most other providers have no `select_account`.
        const prompt = url.hostname === 'accounts.google.com' ? 'select_account' : 'login';
        url.searchParams.set('prompt', `${prompt} ${url.searchParams.get('prompt') ?? ''}`.trim());
      }
      return { url: url.href, attempt };
    },

    /** Whether the provider refused the scopes of this attempt, and there are others to try. */
    hasOtherScopes: (answer: URLSearchParams, { refusals }: SignInAttempt) =>
      answer.get('error') === 'invalid_scope' && refusals + 1 < scopeChoices.length,

    async finish(callback: URL, { state, nonce, verifier, refusals }: SignInAttempt) {
      try {
        const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier };
        const tokens = await oidc.authorizationCodeGrant(client, callback, checks);
        // Where offline access exists but was not asked for, a refresh token ends with the browser's session at the
        // provider, so its end would not mean that the person was removed.
        const isOffline = !offersOffline || scopeChoices[refusals]?.split(' ').includes(OFFLINE_ACCESS);
        const refreshToken = isOffline ? tokens.refresh_token : undefined;
        return { profile: await loadProfile(tokens, tokens.claims()?.sub ?? ''), refreshToken };
      } catch (error) {
        throw toSignInError(error);
      }
    },

    /**
     * Undefined if the provider no longer accepts the token. The profile is fetched separately, so the rotated token
     * is saved even if that fetch fails.
     */
    async renew(refreshToken: string, subject: string, scope?: string) {
      try {
        const tokens = await oidc.refreshTokenGrant(client, refreshToken, scope ? { scope } : {});
        return {
          refreshToken: tokens.refresh_token ?? refreshToken,
          accessToken: tokens.access_token,
          /** Only an ID token is sure to name all the groups. */
          hasIdToken: tokens.id_token !== undefined,
          profile: () => loadProfile(tokens, subject),
        };
      } catch (error) {
        if (error instanceof oidc.ResponseBodyError && ACCESS_ENDED_ERRORS.includes(error.error)) return undefined;
        throw unavailable(PROVIDER, error);
      }
    },

    /** Any other token request, such as an exchange. */
    async requestGrant(grantType: string, parameters: Record<string, string>) {
      try {
        return await oidc.genericGrantRequest(client, grantType, parameters);
      } catch (error) {
        if (!(error instanceof oidc.ResponseBodyError)) throw unavailable(PROVIDER, error);
        const remedy =
          "Ask an admin to check the integration's auth settings, and what the provider allows the gateway's client.";
        throw new SluiceError(
          'upstream_unauthorized',
          `${PROVIDER} gave no token (${describeRefusal(error)}).`,
          remedy,
        );
      }
    },
  };
}
