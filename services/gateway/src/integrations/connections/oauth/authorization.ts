import {
  computeScopeUnion,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from '@modelcontextprotocol/client';
import { httpAddress, SluiceError } from '@sluice/contracts';
import { OFFLINE_ACCESS, OFFLINE_PARAMETERS, setParameters } from '../../../platform/http/authorization-request.ts';
import { computeAudience } from '../audience.ts';
import type { NamedSettings } from '../refusals.ts';
import type { CredentialSecret, TokenRequestParameters } from '../secret.ts';
import { type Discovered, discover } from './discovery.ts';
import { isApplicationUri, isEntra, isIssuerTemplate } from './entra.ts';
import { describeOAuthError } from './oauth-error.ts';
import { callbackUrl, type Registrations } from './registrations.ts';
import { requestTokens, TokenRequestError } from './token-endpoint.ts';

/** What is kept while the person is at the authorization server. */
export interface ConnectAttempt {
  audience: string;
  terms: TokenRequestParameters;
  verifier: string;
  redirectUri: string;
  /** The server announces that its responses include `iss` (RFC 9207). */
  issPromised: boolean;
  /** False if there is no issuer to compare `iss` with, as when an admin gave only endpoints. */
  issKnown: boolean;
  /** Whether the scope has `offline_access` only because the server lists it. */
  addsOffline?: boolean;
}

function assertUsable({ name, settings }: NamedSettings, { metadata }: Discovered) {
  const { auth } = settings;
  const unusable = (fault: string, remedy?: string) =>
    new SluiceError('upstream_invalid', `${name}'s authorization server ${fault}.`, remedy);
  // Entra has PKCE without announcing it. An admin who has registered a client there has chosen that server.
  if (!(metadata.code_challenge_methods_supported?.includes('S256') ?? auth?.clientId))
    throw unusable(
      'does not announce PKCE with S256',
      'If it supports it, an admin sets auth.clientId, or auth.authorizationUrl and auth.tokenUrl.',
    );
  if (!metadata.response_types_supported.includes('code')) throw unusable('does not offer authorization codes');
  const page = URL.parse(metadata.authorization_endpoint);
  const isTrusted =
    Boolean(auth?.issuer ?? auth?.tokenUrl) || page?.origin === new URL(httpAddress(settings) ?? '').origin;
  if (page?.protocol !== 'https:' && !(page?.protocol === 'http:' && isTrusted))
    throw unusable('has a sign-in page that is not https');
}

/** Configured scopes are used as they are. Otherwise the upstream's scope is added to what was requested before. */
const chooseScope = ({ settings: { auth } }: NamedSettings, { scope }: Discovered, earlierScope: string | undefined) =>
  auth?.scopes ? computeScopeUnion(...auth.scopes) : computeScopeUnion(earlierScope, scope);

/** Returns the authorization URL, and the values that the response will be checked against. */
export async function beginAuthorization(
  registrations: Registrations,
  integration: NamedSettings,
  request: {
    baseUrl: string;
    state: string;
    earlierScope: string | undefined;
    registerAgain: boolean;
    withoutOffline?: boolean;
  },
): Promise<{ url: string; attempt: ConnectAttempt }> {
  const { name, settings } = integration;
  const { baseUrl, state, earlierScope, registerAgain } = request;
  const discovered = await discover(integration);
  assertUsable(integration, discovered);
  const { metadata, server } = discovered;
  const needed = chooseScope(integration, discovered, earlierScope);
  const offersOffline = metadata.scopes_supported?.includes(OFFLINE_ACCESS) || isEntra(server.tokenUrl);
  const scope = needed && offersOffline && !request.withoutOffline ? computeScopeUnion(needed, OFFLINE_ACCESS) : needed;
  const client = await registrations.clientFor({ integration, baseUrl, discovered, scope, registerAgain });
  const redirectUri = callbackUrl(baseUrl, name);
  const { authorizationUrl, codeVerifier } = await startAuthorization(metadata.issuer, {
    metadata,
    clientInformation: client ?? { client_id: settings.auth?.clientId ?? '' },
    redirectUrl: redirectUri,
    resource: server.resource,
    scope,
    state,
    // At Entra the prompt asks even where an admin has consented for everybody, and fails if people may not consent.
    skipOfflineAccessConsentPrompt: isEntra(server.tokenUrl) || isApplicationUri(server.resource),
  });
  const defaults = offersOffline || scope?.split(' ').includes(OFFLINE_ACCESS) ? {} : OFFLINE_PARAMETERS;
  setParameters(authorizationUrl, { ...defaults, ...settings.auth?.parameters });
  const attempt = {
    audience: computeAudience(settings),
    terms: { server, client, scope },
    verifier: codeVerifier,
    redirectUri,
    issPromised: metadata.authorization_response_iss_parameter_supported === true,
    issKnown: (!settings.auth?.tokenUrl || settings.auth.issuer !== undefined) && !isIssuerTemplate(server.issuer),
    addsOffline: scope !== needed,
  };
  return { url: authorizationUrl.href, attempt };
}

function readAuthorizationCode(
  answer: URLSearchParams,
  { name }: NamedSettings,
  { terms, issPromised, issKnown }: ConnectAttempt,
): string {
  try {
    validateAuthorizationResponseIssuer({
      iss: answer.get('iss') ?? undefined,
      expectedIssuer: issKnown ? terms.server.issuer : undefined,
      issParameterSupported: issPromised,
    });
  } catch {
    throw new SluiceError('connection_failed', `The answer did not come from ${name}'s authorization server.`);
  }
  const code = answer.get('code');
  const error = answer.get('error');
  if (error === 'access_denied')
    throw new SluiceError('consent_declined', `Access to ${name} was declined, so nothing has changed.`);
  if (code && !error) return code;
  throw new SluiceError(
    'connection_failed',
    `${name}'s authorization server refused (${describeOAuthError(Object.fromEntries(answer))}).`,
  );
}

/** Keycloak lists `offline_access` even if the client may not ask for it. The sign-in then starts again without it. */
export const refusesOffline = ({ addsOffline }: ConnectAttempt, answer: URLSearchParams) =>
  addsOffline === true && answer.get('error') === 'invalid_scope';

/** Checks the answer that the browser brought back, and exchanges its code. */
export async function finishAuthorization(
  registrations: Registrations,
  integration: NamedSettings,
  attempt: ConnectAttempt,
  answer: URLSearchParams,
): Promise<CredentialSecret> {
  const { audience, terms, verifier, redirectUri } = attempt;
  if (audience !== computeAudience(integration.settings))
    throw new SluiceError('connection_failed', `The settings of ${integration.name} changed while you signed in.`);
  const code = readAuthorizationCode(answer, integration, attempt);
  const grant = { grant_type: 'authorization_code', code, code_verifier: verifier, redirect_uri: redirectUri };
  try {
    return { audience, terms, tokens: await requestTokens(integration, terms, grant) };
  } catch (error) {
    if (!(error instanceof SluiceError)) throw error;
    const isClientError = error instanceof TokenRequestError && error.isClientError;
    if (isClientError && terms.client) await registrations.forget(integration, terms.client);
    const isForAdmin = error.code === 'url_refused' || (isClientError && !terms.client);
    throw new SluiceError('connection_failed', error.problem, isForAdmin ? error.remedy : undefined);
  }
}
