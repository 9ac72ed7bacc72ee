import { displayName, OWNER, type Person, SluiceError } from '@sluice/contracts';
import { parseBearerToken } from '@sluice/service';
import { LRUCache } from 'lru-cache';
import type { ConfigStore } from '../../platform/configuration/config-store.ts';
import { sha256 } from '../../platform/crypto/digest.ts';
import type { SnapshotSync } from '../../platform/database/snapshot-sync.ts';
import type { IdentityRevalidator } from '../people/identity-revalidator.ts';
import { personCallerId, toSnapshot } from '../people/people.ts';
import { type Caller, invalidToken, type VerifiedToken } from './caller.ts';
import { KEY_PREFIX, type Keys } from './keys.ts';
import type { OAuthStore } from './oauth-store.ts';

/** A cached token is looked up again this often, in the background, which keeps a key's "last used" time current. */
const BACKGROUND_LOOKUP_MS = 60_000;
const MAX_CACHED_TOKENS = 20_000;
const MAX_CACHED_CHARACTERS = 2 ** 24;

const unknownToken = () => invalidToken('The token is unknown, expired or revoked.');

const createTokenCache = () =>
  new LRUCache<string, VerifiedToken & { checkedAt: number }>({
    max: MAX_CACHED_TOKENS,
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (_entry, token) => token.length,
  });

/** A key that acts as a person has only those of its roles that the person has now, and is bound by all of theirs. */
export function actAsPerson(key: Caller, person: Person): Caller {
  const caller = { ...key, person: toSnapshot(person) };
  if (person.id === OWNER) return caller;
  return { ...caller, roles: key.roles.filter((role) => person.roles.includes(role)), ceiling: person.roles };
}

export type Callers = ReturnType<typeof createCallers>;

/** Turns a bearer token into a caller. Answers are cached until any key, token, person or setting changes. */
export function createCallers(parts: {
  keys: Pick<Keys, 'identify'>;
  oauthStore: Pick<OAuthStore, 'findAccessToken'>;
  identityRevalidator: Pick<IdentityRevalidator, 'findActive'>;
  configStore: Pick<ConfigStore, 'snapshot'>;
  snapshotSync: Pick<SnapshotSync, 'watch'>;
}) {
  const { keys, oauthStore, identityRevalidator, configStore, snapshotSync } = parts;
  let cache = createTokenCache();
  for (const topic of ['callers', 'configuration'] as const)
    snapshotSync.watch(topic, () => {
      cache = createTokenCache();
    });

  async function requireActivePerson(personId: string) {
    const active = await identityRevalidator.findActive(personId);
    if (active) return active;
    throw new SluiceError(
      'unauthenticated',
      'The identity provider no longer confirms the person whose token this is.',
      'They must sign in again, through their client or in the console.',
    );
  }

  async function identifyKey(tokenHash: string): Promise<VerifiedToken> {
    const key = await keys.identify(tokenHash);
    if (!key) throw unknownToken();
    const { personId } = key.caller;
    if (personId === undefined) return key;
    const { person, until } = await requireActivePerson(personId);
    return { caller: actAsPerson(key.caller, person), expiresAt: Math.min(key.expiresAt, until) };
  }

  async function identifyAccessToken(tokenHash: string): Promise<VerifiedToken> {
    const token = await oauthStore.findAccessToken(tokenHash);
    if (!token) throw unknownToken();
    const { person, until } = await requireActivePerson(token.personId);
    const { id, roles } = person;
    return {
      caller: {
        id: personCallerId(id),
        name: displayName(person),
        roles,
        personId: id,
        person: toSnapshot(person),
        audience: token.audience,
      },
      expiresAt: Math.min(token.expiresAt.getTime(), until),
    };
  }

  async function identify(token: string): Promise<VerifiedToken> {
    if (token.startsWith(KEY_PREFIX)) return identifyKey(sha256(token));
    if (!token.includes('.')) return identifyAccessToken(sha256(token));
    const { identifyJwt } = await import('./platform-tokens.ts');
    return identifyJwt(token, configStore.snapshot.settings.identity.issuers);
  }

  async function lookUp(token: string): Promise<Caller> {
    // If a revocation replaces the cache during this lookup, the outdated answer goes into the discarded cache.
    const cacheAtStart = cache;
    try {
      const { caller: found, expiresAt } = await identify(token);
      if (found.roles.length === 0)
        throw new SluiceError('forbidden', 'The person whose token this is has no role, or none of its roles.');
      const caller = { ...found, readToken: () => token };
      cacheAtStart.set(token, { caller, expiresAt, checkedAt: Date.now() });
      return caller;
    } catch (error) {
      if (error instanceof SluiceError && error.status < 500) cacheAtStart.delete(token);
      throw error;
    }
  }

  async function verify(token: string | undefined): Promise<Caller> {
    if (!token) throw new SluiceError('unauthenticated', 'The request has no token.');
    const cacheAtStart = cache;
    const entry = cache.get(token);
    const now = Date.now();
    if (!entry || entry.expiresAt <= now) {
      const caller = await lookUp(token);
      // A lookup can wait seconds for the identity provider, and the token may have been revoked meanwhile.
      return cache === cacheAtStart ? caller : lookUp(token);
    }
    if (now - entry.checkedAt > BACKGROUND_LOOKUP_MS) {
      entry.checkedAt = now;
      lookUp(token).catch(() => {});
    }
    return entry.caller;
  }

  async function verifyPerson(caller: Caller): Promise<Caller> {
    if (caller.personId !== undefined) await requireActivePerson(caller.personId);
    return caller;
  }

  return {
    /** The caller behind an Authorization header. */
    authenticate: (authorization: string | undefined) => verify(parseBearerToken(authorization)),

    /**
     * The same caller with its present roles. Rejects if its key, token, sign-in or person is no longer valid.
     * It costs one cache lookup unless something has changed. A caller without a token, as in the playground, keeps its roles.
     */
    revalidate: (caller: Caller) => (caller.readToken ? verify(caller.readToken()) : verifyPerson(caller)),
  };
}
