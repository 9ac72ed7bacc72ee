import { IssuedKey, Key, KeyRotation, NewKey, Options, Page, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import type { Gateway } from '../../gateway.ts';
import { ById, NO_CONTENT } from '../requests/schemas.ts';
import { assertRolesExist } from './roles.ts';

export async function issueKey(gateway: Gateway, key: NewKey): Promise<IssuedKey> {
  const { keys, people, snapshotSync } = gateway;
  // Another replica may have just created the role.
  await snapshotSync.sync();
  assertRolesExist(gateway, key.roles);
  if (key.person === undefined) return keys.create(key);

  const { id, name, roles, disabled } = await people.find(key.person);
  if (disabled) throw new SluiceError('conflict', `${name} is disabled.`, 'Enable them first.');
  if (roles.length === 0)
    throw new SluiceError('forbidden', `${name} has no role.`, 'An admin maps groups to roles in identity.groups.');
  const missingRole = key.roles.find((role) => !roles.includes(role));
  if (missingRole !== undefined)
    throw new SluiceError('forbidden', `${name} lacks the role ${missingRole}.`, `Choose from: ${roles.join(', ')}.`);
  return keys.create({ ...key, person: id });
}

export function keyRoutes(api: App, gateway: Gateway) {
  const { keys, people } = gateway;
  const tags = ['keys'];

  const querystring = Options({ person: Type.String({ description: 'An id or an e-mail address.' }) });
  api.get(
    '/keys',
    { schema: { tags, summary: 'List the API keys', querystring, response: { 200: Page(Key) } } },
    async ({ query }) => ({
      items: await keys.list(query.person && (await people.find(query.person)).id),
    }),
  );

  api.post(
    '/keys',
    {
      schema: {
        tags,
        summary: 'Create a key, which is shown only this once',
        body: NewKey,
        response: { 201: IssuedKey },
      },
    },
    async ({ body }, reply) => reply.status(201).send(await issueKey(gateway, body)),
  );

  api.post(
    '/keys/:id/rotate',
    {
      schema: {
        tags,
        summary: 'Give a key a new secret',
        params: ById,
        body: KeyRotation,
        response: { 200: IssuedKey },
      },
    },
    ({ params, body }) => keys.rotate(params.id, body?.graceSeconds ?? 0),
  );

  api.delete(
    '/keys/:id',
    { schema: { tags, summary: 'Revoke a key', params: ById, response: NO_CONTENT } },
    async ({ params }, reply) => {
      await keys.revoke(params.id);
      return reply.status(204).send(null);
    },
  );
}
