import type { IdentitySettings } from '@sluice/contracts';

export function omitClientSecret(identity: IdentitySettings): IdentitySettings {
  if (!identity.provider) return identity;
  const { clientSecret: _secret, ...provider } = identity.provider;
  return { ...identity, provider };
}

/**
 * The API never returns the client secret, so settings that are read and sent back lack it. The stored secret is kept
 * as long as the issuer and client id are unchanged.
 */
export function keepClientSecret(next: IdentitySettings, { provider: before }: IdentitySettings): IdentitySettings {
  const { provider } = next;
  if (!before?.clientSecret || provider?.issuer !== before.issuer || provider.clientId !== before.clientId) return next;
  return { ...next, provider: { clientSecret: before.clientSecret, ...provider } };
}
