import type { Principal } from '@sluice/contracts';
import { CONSOLE_HEADER, SluiceError } from '@sluice/contracts';
import { isObject } from '@sluice/exact-json';
import { type App, asSluiceError, parseBearerToken, secretsEqual } from '@sluice/service';
import type { FastifyRequest } from 'fastify';
import { toPrincipal } from '../../../access/people/sessions.ts';
import { type AuditEntry, actorFields, describeReason } from '../../../platform/audit/record.ts';
import { toStorableText } from '../../../platform/database/rows.ts';
import { readRequestId } from '../../../platform/http/request-id.ts';
import type { Gateway } from '../../gateway.ts';
import { isOwnerRequest } from './owners.ts';
import { API_PREFIX } from './schemas.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route needs no sign-in. */
    allowAnonymous?: boolean;
    /** Any signed-in person may use the route, which checks what they may see. Routes are admin-only by default. */
    allowNonAdmins?: boolean;
    /** A POST that only computes something. A read-only token may send it, and it is not audited. */
    changesNothing?: boolean;
    /** The route writes its own audit record. */
    skipAudit?: boolean;
  }
}

export const getPrincipal = (request: FastifyRequest) => request.getDecorator<Principal>('principal');

export function requirePerson(request: FastifyRequest) {
  const { person } = getPrincipal(request);
  if (!person) throw new SluiceError('forbidden', 'Only a person may do this.', 'Sign in first.');
  return person;
}

const isSafeMethod = ({ method }: FastifyRequest) => method === 'GET' || method === 'HEAD';

const isChange = (request: FastifyRequest) => !isSafeMethod(request) && !request.routeOptions.config.changesNothing;

/** CSRF protection: a page of another site cannot add a header to a request that carries our cookie. */
export function assertFromConsole(request: FastifyRequest) {
  if (isSafeMethod(request) || request.headers[CONSOLE_HEADER] === '1') return;
  throw new SluiceError(
    'forbidden',
    'A session cookie alone cannot make changes.',
    'Send the header "X-Sluice-Console: 1".',
  );
}

/** A bearer token must be an admin token. Without one, the session cookie is used. */
export async function identify({ options, people, sessions, adminTokens }: Gateway, request: FastifyRequest) {
  const token = parseBearerToken(request.headers.authorization);
  if (token !== undefined)
    return secretsEqual(token, options.adminToken)
      ? toPrincipal(people.owner())
      : (await adminTokens.findBySecret(token))?.principal;
  const principal = await sessions.authenticate(request);
  if (principal) assertFromConsole(request);
  return principal;
}

function describeAction({ method, url, body }: FastifyRequest): string {
  const name = isObject(body) && typeof body.name === 'string' ? ` (${body.name})` : '';
  return toStorableText(`${method} ${url.replace(API_PREFIX, '').replace(/\?.*/s, '')}${name}`, 500);
}

async function assertAuthorized(gateway: Gateway, request: FastifyRequest, principal: Principal) {
  if (principal.readOnly && isChange(request))
    throw new SluiceError('forbidden', 'This admin token is read-only.', 'Use a token with full access.');
  if (principal.admin || request.routeOptions.config.allowNonAdmins) return;
  if (await isOwnerRequest(gateway, request, principal)) return;
  throw new SluiceError('forbidden', 'Only admins may do this.');
}

/** Authorizes each request, and writes an audit record for each change before it is made, or when it is refused. */
export function addAuthAndAuditHooks(api: App, gateway: Gateway) {
  const { audit } = gateway;
  const entries = new WeakMap<FastifyRequest, AuditEntry>();
  api.decorateRequest('principal', null);

  async function authenticate(request: FastifyRequest): Promise<Principal> {
    const principal = await identify(gateway, request);
    if (!principal)
      throw new SluiceError(
        'unauthenticated',
        'The admin API needs an admin token or a browser session; an API key does not open it.',
      );
    request.setDecorator('principal', principal);
    return principal;
  }

  // Before the body is read, so that an unauthenticated client cannot make us buffer one.
  api.addHook('onRequest', async (request, reply) => {
    reply.header('cache-control', 'no-store');
    const { allowAnonymous, skipAudit } = request.routeOptions.config;
    if (allowAnonymous) return;
    const principal = await authenticate(request);
    if (isChange(request) && !skipAudit) {
      const details = { ...actorFields(principal), requestId: readRequestId(request.headers) };
      entries.set(request, audit.begin({ kind: 'admin', action: describeAction(request), ...details }));
    }
    await assertAuthorized(gateway, request, principal);
    if (request.url.includes('%00')) throw new SluiceError('request_invalid', 'The URL contains a NUL character.');
  });

  // The client decides how long its body takes, and its session or admin rights may have ended meanwhile.
  api.addHook('preValidation', async (request) => {
    if (!request.routeOptions.config.allowAnonymous && !isSafeMethod(request))
      await assertAuthorized(gateway, request, await authenticate(request));
  });

  api.addHook('preHandler', async (request) => {
    const entry = entries.get(request);
    if (!entry) return;
    // The body has been read by now, and may name what is changed.
    entry.action = describeAction(request);
    await audit.commit(entry);
  });

  function finish(request: FastifyRequest, error?: SluiceError) {
    const entry = entries.get(request);
    if (!entry) return;
    entries.delete(request);
    entry.durationMs = Date.now() - entry.at;
    entry.reason = error && describeReason(error);
    audit.finish(entry, error?.code ?? 'ok');
  }
  api.addHook('onError', async (request, _reply, error) => finish(request, asSluiceError(error)));
  api.addHook('onSend', async (request) => finish(request));
}
