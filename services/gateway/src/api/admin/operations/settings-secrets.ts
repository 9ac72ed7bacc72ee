// The API never returns the secrets in the settings, so a section that is read and sent back lacks them.
import type { IdentitySettings, Settings } from '@sluice/contracts';

type RegistrySettings = Partial<Settings['registry']>;

function omitClientSecret(identity: IdentitySettings): IdentitySettings {
  if (!identity.provider) return identity;
  const { clientSecret: _secret, ...provider } = identity.provider;
  return { ...identity, provider };
}

export const omitSecrets = (settings: Settings) => ({
  ...settings,
  identity: omitClientSecret(settings.identity),
  registry: { url: settings.registry.url },
});

function keepClientSecret(next: IdentitySettings, { provider: before }: IdentitySettings): IdentitySettings {
  const { provider } = next;
  if (!before?.clientSecret || provider?.issuer !== before.issuer || provider.clientId !== before.clientId) return next;
  return { ...next, provider: { clientSecret: before.clientSecret, ...provider } };
}

function keepRegistryToken(next: RegistrySettings, { url, token }: Settings['registry']): RegistrySettings {
  return token && URL.parse(next.url ?? '')?.origin === URL.parse(url)?.origin ? { token, ...next } : next;
}

/** Adds the stored secret to a section that is sent without one, as long as it would still go to the same server. */
export function keepSecrets(section: Partial<Settings[keyof Settings]>, stored: Settings) {
  if ('provider' in section) return keepClientSecret(section, stored.identity);
  return 'url' in section ? keepRegistryToken(section, stored.registry) : section;
}
