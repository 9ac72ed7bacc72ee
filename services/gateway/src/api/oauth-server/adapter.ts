import Provider, { type Adapter, errors } from 'oidc-provider';
import type { OAuthStore, ReuseGrace } from '../../access/callers/oauth-store.ts';
import { sha256 } from '../../platform/crypto/digest.ts';

/** The library never expires a registered client. One that nobody authorizes is deleted after this time. */
const UNUSED_CLIENT_TTL_SECONDS = 30 * 86_400;
const MAX_CLIENT_BYTES = 8192;

/** Long enough for a retry whose first answer was lost. */
const MAX_OTHER_ADDRESS_GRACE_SECONDS = 10;

/**
 * The client's address is the first in X-Forwarded-For. A sender can put any address there, but cannot remove those that
 * proxies append, so the number of addresses must match too.
 */
const describeClientAddress = () => `${Provider.ctx?.ips.length} ${Provider.ctx?.ip}`;

/**
 * Each window of Claude Code or Codex keeps its own copy of one refresh token, and may use it hours after another
 * window has. Those requests come from one machine. A replay from elsewhere is treated as theft.
 */
const refreshTokenGrace = (seconds: number): ReuseGrace => ({
  addressHash: sha256(describeClientAddress()),
  sameAddressSeconds: seconds,
  otherAddressSeconds: Math.min(seconds, MAX_OTHER_ADDRESS_GRACE_SECONDS),
});

const noop = async () => undefined;

/** Sluice's own browser session decides who is signed in, so the library's sessions are not stored. */
const NO_STORAGE: Adapter = {
  upsert: noop,
  find: noop,
  findByUid: noop,
  findByUserCode: noop,
  consume: noop,
  destroy: noop,
  revokeByGrantId: noop,
};

/** Implements oidc-provider's storage interface on the OAuth store. */
export function createAdapter(model: string, oauthStore: OAuthStore, refreshGraceSeconds: () => number): Adapter {
  if (model === 'Session') return NO_STORAGE;
  const grace = () => (model === 'RefreshToken' ? refreshTokenGrace(refreshGraceSeconds()) : undefined);
  return {
    ...NO_STORAGE,
    async upsert(id, payload, ttlSeconds) {
      if (model === 'Client' && Buffer.byteLength(JSON.stringify(payload)) > MAX_CLIENT_BYTES)
        throw new errors.InvalidClientMetadata(`the metadata is over ${MAX_CLIENT_BYTES} bytes`);
      await oauthStore.put(model, id, payload, ttlSeconds ?? UNUSED_CLIENT_TTL_SECONDS);
    },
    find: (id) => oauthStore.get(model, id, grace()),
    async consume(id) {
      if (!(await oauthStore.consume(model, id, grace()))) throw new errors.InvalidGrant('consumed by another request');
    },
    destroy: (id) => oauthStore.remove(model, id),
    revokeByGrantId: (grantId) => oauthStore.removeOfGrant(model, grantId),
  };
}
