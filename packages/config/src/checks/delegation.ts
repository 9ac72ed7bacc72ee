import type { AuthSettings } from '@sluice/contracts';

export type AuthKey = keyof AuthSettings;
/** A mistake in `auth`: the key that is wrong, what is wrong with it, and how to fix it. */
export type AuthProblem = [key: AuthKey, problem: string, remedy: string];

const TOKEN_SERVICE_KEYS: AuthKey[] = ['issuer', 'clientId', 'clientSecret', 'privateKey'];

/** The keys that each kind of `auth` which names the caller takes. */
export const DELEGATION_KEYS = {
  jwt: ['audience', 'header', 'prefix'],
  'token-exchange': ['audience', 'scopes', 'header', 'prefix', 'tokenUrl', ...TOKEN_SERVICE_KEYS],
  'on-behalf-of': ['scopes', 'header', 'prefix'],
} satisfies Record<string, AuthKey[]>;

export function findDelegationProblem(auth: AuthSettings): AuthProblem | undefined {
  const { type, tokenUrl, audience, scopes = [] } = auth;
  if (type === 'on-behalf-of' && !scopes[0]?.includes('/'))
    return ['scopes', "lacks the API's scopes in auth.scopes", 'Write them as [api://APPLICATION-ID/.default].'];
  if (type !== 'token-exchange' || tokenUrl) return undefined;
  const unused = TOKEN_SERVICE_KEYS.find((key) => auth[key] !== undefined);
  if (unused)
    return [
      unused,
      `has auth.${unused} without auth.tokenUrl`,
      'Remove it: the exchange is made as the client of identity.provider.',
    ];
  // The provider would give back a token that is valid wherever the person's own is.
  return audience
    ? undefined
    : ['type', 'lacks auth.audience', "Give the upstream's client id at the identity provider."];
}
