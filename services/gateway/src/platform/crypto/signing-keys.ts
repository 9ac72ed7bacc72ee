// The keys that sign JWTs for upstreams. They are derived from the secret key and the week, so replicas agree on them
// and rotate them together without storing anything.
import { createECDH, createPrivateKey, type KeyObject } from 'node:crypto';
import { DAY_MS } from '@sluice/service';
import { LRUCache } from 'lru-cache';
import { computeDigest } from './digest.ts';
import type { Secrets } from './secrets.ts';

const PERIOD_MS = 7 * DAY_MS;
const P256_ORDER = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n;
/** Eight bytes more than the key, so that reducing them to the curve's range leaves no bias (FIPS 186-5, A.2.1). */
const SEED_BYTES = 40;

export interface SigningKey {
  privateKey: KeyObject;
  publicJwk: { kty: string; crv: string; x: string; y: string; kid: string; alg: string; use: string };
}

function createKey(seed: Buffer): SigningKey {
  const scalar = (BigInt(`0x${seed.toString('hex')}`) % (P256_ORDER - 1n)) + 1n;
  const d = Buffer.from(scalar.toString(16).padStart(64, '0'), 'hex');
  const curve = createECDH('prime256v1');
  curve.setPrivateKey(d);
  const point = curve.getPublicKey();
  const jwk = { kty: 'EC', crv: 'P-256', x: point.toString('base64url', 1, 33), y: point.toString('base64url', 33) };
  return {
    privateKey: createPrivateKey({ format: 'jwk', key: { ...jwk, d: d.toString('base64url') } }),
    publicJwk: { ...jwk, kid: computeDigest(JSON.stringify(jwk)), alg: 'ES256', use: 'sig' },
  };
}

export type SigningKeys = ReturnType<typeof createSigningKeys>;

export function createSigningKeys(secrets: Pick<Secrets, 'derive'>) {
  const byPeriod = new LRUCache<number, [SigningKey, ...SigningKey[]]>({
    max: 4,
    memoMethod(period) {
      const [current, ...others] = secrets.derive(`caller token ${period}`, SEED_BYTES);
      return [createKey(current), ...others.map(createKey)];
    },
  });
  const periodAt = (time: number) => Math.floor(time / PERIOD_MS);

  return {
    current: (now = Date.now()) => byPeriod.memo(periodAt(now))[0],
    /** Next week's key is published ahead, for verifiers that cache the set, and last week's for tokens still valid. */
    published: (now = Date.now()) =>
      [0, 1, -1].flatMap((offset) => byPeriod.memo(periodAt(now) + offset).map(({ publicJwk }) => publicJwk)),
  };
}
