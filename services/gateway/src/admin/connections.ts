import { ConnectLink, IntegrationConnection, OwnConnection, Page, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { FastifyRequest } from 'fastify';
import Type from 'typebox';
import type { Integration } from '../configuration/snapshot.ts';
import { connectionIdOf, isPersonal, needsSignIn } from '../connections/audience.ts';
import { disconnect, issueLink } from '../connections/life-cycle.ts';
import { describeConnection } from '../connections/state.ts';
import type { Gateway } from '../parts.ts';
import type { Viewer } from '../views/views.ts';
import { personOf, principalOf } from './access.ts';
import { integrationNamed } from './integration-state.ts';
import { Named, NO_CONTENT } from './schemas.ts';

const tags = ['connections'];
/** These keep a record of their own, when a connection is made or ended. */
const unrecorded = true;

function viewerOf(request: FastifyRequest): Viewer {
  const { id, name } = principalOf(request);
  const person = personOf(request);
  return { caller: { id, name, roles: person.roles, personId: person.id } };
}

export function ownConnectionRoutes(api: App, gateway: Gateway) {
  const { views } = gateway;
  const config = { forPeople: true, unrecorded };

  api.get(
    '/me/connections',
    { config, schema: { tags, summary: 'List your integrations', response: { 200: Page(OwnConnection) } } },
    (request) => ({
      items: views.all(viewerOf(request)).map(({ integration, tools }) => {
        const { name, settings } = integration;
        const { state, connectedAt, problem } = describeConnection(gateway, integration, personOf(request).id);
        const personal = isPersonal(settings);
        const status = { state, problem, toolCount: tools.length, connectedAt: personal ? connectedAt : undefined };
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
        params: Named,
        response: { 200: ConnectLink },
      },
    },
    async (request) => {
      const { name } = request.params;
      const integration = views.one(viewerOf(request), name)?.integration;
      if (!integration) throw new SluiceError('not_found', `You have no integration named ${name}.`);
      if (!isPersonal(integration.settings))
        throw new SluiceError('conflict', `${name} has one connection for everybody.`, 'An admin looks after it.');
      return (await issueLink(gateway, integration, personOf(request).id)).link;
    },
  );

  // Open to a person who has lost the right to the integration too: the credential is theirs.
  api.delete(
    '/me/connections/:name',
    { config, schema: { tags, summary: 'Disconnect your own account', params: Named, response: NO_CONTENT } },
    async (request, reply) => {
      await disconnect(gateway, principalOf(request), connectionIdOf(request.params.name, personOf(request).id));
      return reply.status(204).send(null);
    },
  );
}

export function connectionRoutes(api: App, gateway: Gateway) {
  const { connections, people } = gateway;
  const config = { unrecorded };

  function withSharedSignIn(name: string): Integration {
    const integration = integrationNamed(gateway, name);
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
        params: Named,
        response: { 200: Page(IntegrationConnection) },
      },
    },
    ({ params: { name } }) => {
      const integration = integrationNamed(gateway, name);
      const personIds = isPersonal(integration.settings) ? connections.peopleOf(integration) : [undefined];
      const items = personIds.map((personId) => describeConnection(gateway, integration, personId));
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
        params: Named,
        response: { 200: ConnectLink },
      },
    },
    async (request) => (await issueLink(gateway, withSharedSignIn(request.params.name), personOf(request).id)).link,
  );

  api.delete(
    '/integrations/:name/connection',
    { config, schema: { tags, summary: 'Disconnect the shared account', params: Named, response: NO_CONTENT } },
    async (request, reply) => {
      await disconnect(gateway, principalOf(request), withSharedSignIn(request.params.name).name);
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
        params: Type.Object({ ...Named.properties, person: Type.String() }),
        response: NO_CONTENT,
      },
    },
    async (request, reply) => {
      const { id } = await people.find(request.params.person);
      await disconnect(gateway, principalOf(request), connectionIdOf(request.params.name, id));
      return reply.status(204).send(null);
    },
  );
}
