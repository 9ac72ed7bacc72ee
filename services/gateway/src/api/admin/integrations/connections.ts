import { ConnectLink, IntegrationConnection, Page, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import { disconnect, issueLink } from '../../../integrations/connections/life-cycle.ts';
import { buildConnectionId, isPersonal, needsSignIn } from '../../../integrations/connections/sharing.ts';
import { describeConnection } from '../../../integrations/connections/state.ts';
import type { Integration } from '../../../platform/configuration/snapshot.ts';
import type { Gateway } from '../../gateway.ts';
import { getPrincipal, requirePerson } from '../requests/authorization.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';
import { requireIntegration } from './state.ts';

export function connectionRoutes(api: App, gateway: Gateway) {
  const { connections, people } = gateway;
  const tags = ['connections'];
  // Connecting and disconnecting write their own audit records.
  const config = { skipAudit: true };

  function requireSharedSignIn(name: string): Integration {
    const integration = requireIntegration(gateway, name);
    if (needsSignIn(integration.settings) && !isPersonal(integration.settings)) return integration;
    const remedy = 'For that, set auth.type to oauth or token, and auth.shared to true.';
    throw new SluiceError('conflict', `${name} has no sign-in that everybody shares.`, remedy);
  }

  api.get(
    '/integrations/:name/connections',
    {
      schema: {
        tags,
        summary: "List an integration's connections",
        params: ByName,
        response: { 200: Page(IntegrationConnection) },
      },
    },
    ({ params: { name } }) => {
      const integration = requireIntegration(gateway, name);
      const items = connections
        .listAccountHolders(integration)
        .map((personId) => describeConnection(gateway, integration, personId));
      return { items: items.sort((a, b) => String(a.connectedBy).localeCompare(String(b.connectedBy))) };
    },
  );

  api.post(
    '/integrations/:name/connect',
    {
      config,
      schema: {
        tags,
        summary: 'Get a link to connect an account for everybody',
        params: ByName,
        response: { 200: ConnectLink },
      },
    },
    async (request) =>
      (await issueLink(gateway, requireSharedSignIn(request.params.name), requirePerson(request).id)).link,
  );

  api.delete(
    '/integrations/:name/connection',
    {
      config,
      schema: {
        tags,
        operationId: 'deleteSharedConnection',
        summary: 'Disconnect the shared account',
        params: ByName,
        response: NO_CONTENT,
      },
    },
    async (request, reply) => {
      await disconnect(gateway, getPrincipal(request), requireSharedSignIn(request.params.name).name);
      return reply.status(204).send(null);
    },
  );

  api.delete(
    '/integrations/:name/connections/:person',
    {
      config,
      schema: {
        tags,
        summary: "Disconnect a person's account, by their id or e-mail address",
        params: Type.Object({ ...ByName.properties, person: Type.String() }),
        response: NO_CONTENT,
      },
    },
    async (request, reply) => {
      const { id } = await people.find(request.params.person);
      await disconnect(gateway, getPrincipal(request), buildConnectionId(request.params.name, id));
      return reply.status(204).send(null);
    },
  );
}
