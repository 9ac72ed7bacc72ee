import { AuthorizedClient, Page } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { listAuthorizedClients, withdrawConsent } from '../../../access/callers/authorized-clients.ts';
import type { Gateway } from '../../gateway.ts';
import { requirePerson } from '../requests/authorization.ts';
import { ById, NO_CONTENT } from '../requests/schemas.ts';

export function ownClientRoutes(api: App, gateway: Gateway) {
  const tags = ['own clients'];
  const config = { allowNonAdmins: true };

  api.get(
    '/me/clients',
    {
      config,
      schema: { tags, summary: 'List the clients that may act as you', response: { 200: Page(AuthorizedClient) } },
    },
    async (request) => ({ items: await listAuthorizedClients(gateway, requirePerson(request).id) }),
  );

  api.delete(
    '/me/clients/:id',
    { config, schema: { tags, summary: "Withdraw a client's access", params: ById, response: NO_CONTENT } },
    async (request, reply) => {
      await withdrawConsent(gateway, requirePerson(request).id, request.params.id);
      return reply.status(204).send(null);
    },
  );
}
