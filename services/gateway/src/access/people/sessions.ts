import { createHmac } from 'node:crypto';
import { displayName, OWNER, type Person, type Principal, SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { secretsEqual } from '@sluice/service';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Audit } from '../../platform/audit/audit.ts';
import { actorFields } from '../../platform/audit/record.ts';
import { sha256 } from '../../platform/crypto/digest.ts';
import { parseBasePath } from '../../platform/http/base-path.ts';
import { readRequestId } from '../../platform/http/request-id.ts';
import { generateSecret } from '../callers/issued-secrets.ts';
import type { AdminTokens } from './admin-tokens.ts';
import { createCookies } from './cookies.ts';
import type { IdentityRevalidator } from './identity-revalidator.ts';
import { type People, personCallerId, toSnapshot } from './people.ts';

export const SIGN_IN_PATH = '/auth/sign-in';
const SESSION_TTL_SECONDS = 12 * 3600;
const COOKIE = 'session';

// The key is the cookie, which is not stored. So the database reveals nothing about the admin token, and sessions
// survive a rotation of the secret key.
const hmac = (cookie: string, text: string) => createHmac('sha256', cookie).update(text).digest('base64url');

export function toPrincipal(person: Person): Principal {
  const { id, admin } = person;
  const identity =
    id === OWNER ? { id: 'admin-token', name: 'admin token' } : { id: personCallerId(id), name: displayName(person) };
  return { ...identity, admin, person: toSnapshot(person) };
}

export type Sessions = ReturnType<typeof createSessions>;

/** Browser sessions. The cookie is a random value, and Postgres holds its hash. */
export function createSessions(parts: {
  database: Database;
  people: Pick<People, 'owner'>;
  identityRevalidator: Pick<IdentityRevalidator, 'findActive'>;
  adminTokens: Pick<AdminTokens, 'findById' | 'findBySecret'>;
  audit: Audit;
  options: { adminToken: string; publicUrl?: string };
}) {
  const { database, people, identityRevalidator, adminTokens, audit, options } = parts;
  const basePath = parseBasePath(options.publicUrl);
  const cookies = createCookies(options.publicUrl);
  /** Stored with an owner's session, so that changing the admin token ends it. */
  const adminProof = (cookie: string) => hmac(cookie, `admin token ${options.adminToken}`);

  /** Who is signed in with this browser's cookie. Bearer tokens are ignored. */
  async function authenticate(request: FastifyRequest): Promise<Principal | undefined> {
    const cookie = cookies.get(request, COOKIE);
    if (!cookie) return undefined;
    const [row] = await database.query<{ personId: string | null; tokenId: string | null }>(
      `select person_id as "personId", admin_token_id as "tokenId" from gateway.browser_sessions
       where hash = $1 and expires_at > now() and (admin_proof is null or admin_proof = $2)`,
      [sha256(cookie), adminProof(cookie)],
    );
    if (row?.tokenId) return (await adminTokens.findById(row.tokenId))?.principal;
    const current = row?.personId ? await identityRevalidator.findActive(row.personId) : undefined;
    return current && toPrincipal(current.person);
  }

  async function deleteSession(request: FastifyRequest) {
    const cookie = cookies.get(request, COOKIE);
    if (cookie) await database.query('delete from gateway.browser_sessions where hash = $1', [sha256(cookie)]);
  }

  /** A session belongs to a person, or to a named admin token. */
  async function open(
    request: FastifyRequest,
    reply: FastifyReply,
    principal: Principal,
    { person, tokenId }: { person?: Person; tokenId?: string },
  ): Promise<Principal> {
    const facts = { ...actorFields(principal), requestId: readRequestId(request.headers) };
    const entry = audit.begin({ kind: 'sign-in', action: 'sign in', ...facts });
    audit.finish(entry, person?.disabled ? 'forbidden' : 'ok');
    await audit.commit(entry);
    if (person?.disabled) throw new SluiceError('forbidden', `An admin has disabled ${principal.name} here.`);

    const { secret: cookie, hash } = generateSecret();
    await deleteSession(request);
    await database.query(
      'insert into gateway.browser_sessions values ($1, $2, $3, now() + make_interval(secs => $4), $5)',
      [hash, person?.id, person?.id === OWNER ? adminProof(cookie) : null, SESSION_TTL_SECONDS, tokenId],
    );
    cookies.set(reply, COOKIE, cookie, SESSION_TTL_SECONDS);
    return principal;
  }

  const start = (request: FastifyRequest, reply: FastifyReply, person: Person) =>
    open(request, reply, toPrincipal(person), { person });

  return {
    cookies,
    authenticate,
    start,

    /** Prefixes a path with that of the public URL, for links and redirects. */
    pathTo: (path: string) => basePath + path,

    async startWithToken(request: FastifyRequest, reply: FastifyReply, token: string): Promise<Principal> {
      if (secretsEqual(token.trim(), options.adminToken)) return start(request, reply, people.owner());
      const named = await adminTokens.findBySecret(token.trim());
      if (!named)
        throw new SluiceError('unauthenticated', 'That is not the admin token.', 'An API key does not sign in here.');
      return open(request, reply, named.principal, { tokenId: named.id });
    },

    async end(request: FastifyRequest, reply: FastifyReply) {
      await deleteSession(request);
      cookies.clear(reply, COOKIE);
    },

    /** Where a browser signs in, to come back to the page that it asked for. `asOwner` asks for the admin token. */
    signInPath: (request: FastifyRequest, asOwner = false) =>
      `${basePath}${SIGN_IN_PATH}?${new URLSearchParams({ next: request.url, ...(asOwner && { with: 'token' }) })}`,

    /** A value that only pages served to this session know. */
    csrfToken: (request: FastifyRequest) => hmac(cookies.get(request, COOKIE) ?? '', 'form'),

    sweep: () => database.query('delete from gateway.browser_sessions where expires_at < now()'),
  };
}
