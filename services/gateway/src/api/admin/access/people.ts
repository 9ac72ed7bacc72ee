import { Options, PAGING, Page, Person, PersonChange, PersonCredentials } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import { listAuthorizedClients } from '../../../access/callers/authorized-clients.ts';
import { disconnectPerson } from '../../../integrations/connections/life-cycle.ts';
import type { Gateway } from '../../gateway.ts';
import { ById } from '../requests/schemas.ts';

async function listCredentials(gateway: Gateway, personId: string): Promise<PersonCredentials> {
  const { keys, connections, configStore } = gateway;
  const connected = [...configStore.snapshot.integrations.values()].filter(
    (integration) => connections.assessCredential(integration, personId)?.stored.personId === personId,
  );
  return {
    keys: (await keys.list(personId)).map(({ name }) => name),
    connections: connected.map(({ name }) => name),
    clients: (await listAuthorizedClients(gateway, personId)).map(({ name }) => name),
  };
}

export function peopleRoutes(api: App, gateway: Gateway) {
  const { people } = gateway;
  const tags = ['people'];
  const querystring = Options({ ...PAGING, search: Type.String() });

  api.get(
    '/people',
    { schema: { tags, summary: 'Everyone who has signed in, by name', querystring, response: { 200: Page(Person) } } },
    ({ query }) => people.list(query),
  );

  api.get(
    '/people/:id/credentials',
    {
      schema: {
        tags,
        summary: 'List what disabling a person would delete',
        params: ById,
        response: { 200: PersonCredentials },
      },
    },
    async ({ params }) => listCredentials(gateway, (await people.find(params.id)).id),
  );

  api.patch(
    '/people/:id',
    {
      schema: {
        tags,
        summary: 'Disable a person, which deletes their tokens, keys, sessions and connections; or enable them',
        params: ById,
        body: PersonChange,
        response: { 200: Person },
      },
    },
    async ({ params, body }) => {
      const person = await people.setDisabled(params.id, body.disabled);
      if (person.disabled) await disconnectPerson(gateway, person.id);
      return person;
    },
  );
}
