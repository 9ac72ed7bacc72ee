// What API keys and admin tokens have in common.
import { randomBytes } from 'node:crypto';
import { SluiceError } from '@sluice/contracts';
import { sha256 } from '../../platform/crypto/digest.ts';

/** In hex, since an id that began with a hyphen would be a flag on a command line. */
export const generateId = () => randomBytes(8).toString('hex');

/** Only the hash is stored. A secret is 256 random bits, so a fast hash is as safe as a slow one. */
export function generateSecret(prefix = '') {
  const secret = prefix + randomBytes(32).toString('base64url');
  return { secret, hash: sha256(secret) };
}

/** Undefined for a secret that never expires. Throws unless the time is in the future. */
export function parseExpiry(expiresAt: string | undefined): Date | undefined {
  if (expiresAt === undefined) return undefined;
  if (Date.parse(expiresAt) > Date.now()) return new Date(expiresAt);
  throw new SluiceError('request_invalid', 'expiresAt is not a time in the future.');
}
