import type { ProviderSettings } from '@sluice/contracts';
import { LRUCache } from 'lru-cache';
import type { OidcClient } from './oidc-client.ts';

const REDISCOVER_MS = 3_600_000;

const discovered = new LRUCache<ProviderSettings, Promise<OidcClient>>({ max: 1, ttl: REDISCOVER_MS });

/** Loads the library and discovers the provider on first use, so that neither can slow or stop the gateway's start. */
export function getOidcClient(provider: ProviderSettings): Promise<OidcClient> {
  let client = discovered.get(provider);
  if (!client) {
    client = import('./oidc-client.ts').then(({ createOidcClient }) => createOidcClient(provider));
    discovered.set(provider, client);
    client.catch(() => discovered.delete(provider));
  }
  return client;
}
