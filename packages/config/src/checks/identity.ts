import { createPublicKey } from 'node:crypto';
import type { IdentitySettings, IssuerSettings } from '@sluice/contracts';
import { ConfigError, type KeyPath, quote } from '../config-error.ts';
import { suggest } from '../suggest.ts';
import { findReservedParameter } from './oauth-parameters.ts';

const invalid = (path: KeyPath, problem: string, remedy: string) =>
  new ConfigError(['identity', ...path], `identity.${path.join('.')} ${problem}.`, remedy);

function checkUrl(path: KeyPath, text: string | undefined) {
  if (text === undefined) return;
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw invalid(path, 'is not a valid URL', 'Write it as https://HOST/PATH.');
}

function isPublicKey(key: Record<string, unknown>): boolean {
  try {
    createPublicKey({ key, format: 'jwk' });
    return !('d' in key);
  } catch {
    return false;
  }
}

function checkIssuer(path: KeyPath, { issuer, jwksUrl, keys, rules }: IssuerSettings) {
  if (jwksUrl && keys) throw invalid(path, 'has both "jwksUrl" and "keys"', 'Keep one of them.');
  if (!keys) checkUrl([...path, jwksUrl ? 'jwksUrl' : 'issuer'], jwksUrl ?? issuer);
  const invalidKey = keys?.findIndex((key) => !isPublicKey(key)) ?? -1;
  if (invalidKey >= 0)
    throw invalid([...path, 'keys', invalidKey], 'is not a public JWK', "Copy it from the issuer's key set.");
  // A platform such as GitHub signs a token, with any audience, for each of its users.
  const matchAllRule = rules.findIndex(({ claims }) => Object.values(claims).every((pattern) => /^\**$/.test(pattern)));
  if (matchAllRule >= 0)
    throw invalid(
      [...path, 'rules', matchAllRule],
      'would match every token of that issuer',
      'Name a claim and its value.',
    );
}

export function checkIdentity(identity: IdentitySettings, roleNames: string[]): void {
  const { provider, groups = {}, defaultRoles = [], issuers = {}, privateClientOrigins = [] } = identity;
  function checkRoles(path: KeyPath, roles: string[]) {
    const unknown = roles.find((role) => !roleNames.includes(role));
    if (unknown === undefined) return;
    const remedy = suggest(unknown, roleNames, 'Add that role first, or remove the reference.');
    throw invalid(path, `names an unknown role, ${quote(unknown)}`, remedy);
  }

  checkUrl(['provider', 'issuer'], provider?.issuer);
  if (provider && /\/\.well-known\/|[?#]/.test(provider.issuer))
    throw invalid(['provider', 'issuer'], 'is not an issuer', 'Give the "issuer" of its discovery document.');
  const badDomain = provider?.domains?.findIndex((domain) => !/^(\*|[a-z\d-]+(\.[a-z\d-]+)+)$/i.test(domain)) ?? -1;
  if (badDomain >= 0)
    throw invalid(
      ['provider', 'domains', badDomain],
      'is not a domain',
      'Write it as example.com, without "@" or "*.".',
    );
  if (provider?.domains?.length === 0)
    throw invalid(['provider', 'domains'], 'is empty, so nobody could sign in', 'Add a domain, or remove the key.');
  const reserved = findReservedParameter(provider?.parameters);
  if (reserved) throw invalid(['provider', 'parameters', reserved], 'is set by Sluice itself', 'Remove it.');
  for (const [at, origin] of privateClientOrigins.entries()) checkUrl(['privateClientOrigins', at], origin);
  checkRoles(['defaultRoles'], defaultRoles);
  for (const [group, roles] of Object.entries(groups)) checkRoles(['groups', group], roles);
  for (const [name, issuer] of Object.entries(issuers)) {
    checkIssuer(['issuers', name], issuer);
    for (const [at, { roles }] of issuer.rules.entries()) checkRoles(['issuers', name, 'rules', at, 'roles'], roles);
  }
}
