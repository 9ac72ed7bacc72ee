import { IssuedKey, Key, KeyRotation, NewOwnKey, OWNER, Page, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { Gateway } from '../../gateway.ts';
import { getPrincipal, requirePerson } from '../requests/authorization.ts';
import { ById, NO_CONTENT } from '../requests/schemas.ts';
import { issueKey } from './keys.ts';

/** Limited because each key is a separate caller, with its own upstream processes and stored results. */
const MAX_OWN_KEYS = 50;

export function ownKeyRoutes(api: App, gateway: Gateway) {
  const { keys } = gateway;
  const tags = ['own keys'];
  const config = { allowNonAdmins: true };

  api.get(
    '/me/keys',
    { config, schema: { tags, summary: 'List your own keys', response: { 200: Page(Key) } } },
    async (request) => ({ items: await keys.list(requirePerson(request).id) }),
  );

  api.post(
    '/me/keys',
    { config, schema: { tags, summary: 'Create a key of your own', body: NewOwnKey, response: { 201: IssuedKey } } },
    async (request, reply) => {
      const person = requirePerson(request);
      if (!getPrincipal(request).admin && (await keys.list(person.id)).length >= MAX_OWN_KEYS)
        throw new SluiceError('conflict', `You have ${MAX_OWN_KEYS} keys already.`, 'Revoke one first.');
      // The owner has every role, and a key with all of them would ask for no approval.
      const { roles = person.id === OWNER ? ['standard'] : person.roles } = request.body;
      return reply.status(201).send(await issueKey(gateway, { ...request.body, roles, person: person.id }));
    },
  );

  api.post(
    '/me/keys/:id/rotate',
    {
      config,
      schema: {
        tags,
        summary: 'Give a key of your own a new secret',
        params: ById,
        body: KeyRotation,
        response: { 200: IssuedKey },
      },
    },
    (request) => keys.rotate(request.params.id, request.body?.graceSeconds ?? 0, requirePerson(request).id),
  );

  api.delete(
    '/me/keys/:id',
    { config, schema: { tags, summary: 'Revoke a key of your own', params: ById, response: NO_CONTENT } },
    async (request, reply) => {
      await keys.revoke(request.params.id, requirePerson(request).id);
      return reply.status(204).send(null);
    },
  );
}
