import { Session, SignIn } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { Gateway } from '../../gateway.ts';
import { hasProvider } from '../../oauth-server/resource.ts';
import { assertFromConsole, identify } from '../requests/authorization.ts';
import { listOwned } from '../requests/owners.ts';
import { NO_CONTENT } from '../requests/schemas.ts';

export function sessionRoutes(api: App, gateway: Gateway) {
  const { sessions } = gateway;
  const config = { allowAnonymous: true, skipAudit: true };
  const schema = { tags: ['session'], security: [], response: { 200: Session } };

  api.get('/session', { config, schema: { ...schema, summary: 'Who is signed in, if anyone' } }, async (request) => {
    const principal = await identify(gateway, request);
    return {
      principal: principal && { ...principal, owns: listOwned(gateway, principal) },
      oidc: hasProvider(gateway),
    };
  });

  api.post(
    '/session',
    { config, schema: { ...schema, summary: 'Start a browser session with an admin token', body: SignIn } },
    async (request, reply) => ({
      principal: await sessions.startWithToken(request, reply, request.body.token),
      oidc: hasProvider(gateway),
    }),
  );

  api.delete(
    '/session',
    { config, schema: { ...schema, summary: 'End the browser session', response: NO_CONTENT } },
    async (request, reply) => {
      assertFromConsole(request);
      await sessions.end(request, reply);
      return reply.status(204).send(null);
    },
  );
}
