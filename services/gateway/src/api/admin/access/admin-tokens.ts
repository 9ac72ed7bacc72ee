import { AdminToken, IssuedAdminToken, NewAdminToken, Page } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { Gateway } from '../../gateway.ts';
import { getPrincipal } from '../requests/authorization.ts';
import { ById, NO_CONTENT } from '../requests/schemas.ts';

export function adminTokenRoutes(api: App, { adminTokens }: Gateway) {
  const tags = ['admin tokens'];

  api.get(
    '/admin-tokens',
    { schema: { tags, summary: 'List the named admin tokens', response: { 200: Page(AdminToken) } } },
    async () => ({ items: await adminTokens.list() }),
  );

  api.post(
    '/admin-tokens',
    {
      schema: {
        tags,
        summary: 'Create an admin token, which is shown only this once',
        body: NewAdminToken,
        response: { 201: IssuedAdminToken },
      },
    },
    async (request, reply) =>
      reply.status(201).send(await adminTokens.create(request.body, getPrincipal(request).name)),
  );

  api.delete(
    '/admin-tokens/:id',
    { schema: { tags, summary: 'Revoke an admin token, by its id or name', params: ById, response: NO_CONTENT } },
    async ({ params }, reply) => {
      await adminTokens.revoke(params.id);
      return reply.status(204).send(null);
    },
  );
}
