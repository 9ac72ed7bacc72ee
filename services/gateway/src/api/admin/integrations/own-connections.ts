import { ConnectLink, OwnConnection, Page, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { FastifyRequest } from 'fastify';
import type { Viewer } from '../../../integrations/catalog/tool-access.ts';
import { disconnect, issueLink } from '../../../integrations/connections/life-cycle.ts';
import { buildConnectionId, isPersonal } from '../../../integrations/connections/sharing.ts';
import { describeConnection } from '../../../integrations/connections/state.ts';
import type { Gateway } from '../../gateway.ts';
import { getPrincipal, requirePerson } from '../requests/authorization.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';

function toViewer(request: FastifyRequest): Viewer {
  const { id, name } = getPrincipal(request);
  const person = requirePerson(request);
  return { caller: { id, name, roles: person.roles, personId: person.id } };
}

export function ownConnectionRoutes(api: App, gateway: Gateway) {
  const { toolAccess } = gateway;
  const tags = ['connections'];
  // Connecting and disconnecting write their own audit records.
  const config = { allowNonAdmins: true, skipAudit: true };

  api.get(
    '/me/connections',
    { config, schema: { tags, summary: 'List your integrations', response: { 200: Page(OwnConnection) } } },
    (request) => ({
      items: toolAccess.all(toViewer(request)).map(({ integration, tools }) => {
        const { name, settings } = integration;
        const { state, connectedAt, problem, wantedScope } = describeConnection(
          gateway,
          integration,
          requirePerson(request).id,
        );
        const personal = isPersonal(settings);
        const status = {
          state,
          problem,
          wantedScope,
          toolCount: tools.length,
          connectedAt: personal ? connectedAt : undefined,
        };
        return { integration: name, description: settings.description, personal, ...status };
      }),
    }),
  );

  api.post(
    '/me/connections/:name',
    {
      config,
      schema: {
        tags,
        summary: 'Get a link to connect your own account',
        params: ByName,
        response: { 200: ConnectLink },
      },
    },
    async (request) => {
      const { name } = request.params;
      const integration = toolAccess.one(toViewer(request), name)?.integration;
      if (!integration) throw new SluiceError('not_found', `You have no integration named ${name}.`);
      if (!isPersonal(integration.settings))
        throw new SluiceError('conflict', `${name} has one connection for everybody.`, 'An admin manages it.');
      return (await issueLink(gateway, integration, requirePerson(request).id)).link;
    },
  );

  // A person who has lost access to the integration can still delete their credential.
  api.delete(
    '/me/connections/:name',
    { config, schema: { tags, summary: 'Disconnect your own account', params: ByName, response: NO_CONTENT } },
    async (request, reply) => {
      await disconnect(
        gateway,
        getPrincipal(request),
        buildConnectionId(request.params.name, requirePerson(request).id),
      );
      return reply.status(204).send(null);
    },
  );
}
