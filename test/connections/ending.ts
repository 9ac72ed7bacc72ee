import { describe, expect, test } from 'vitest';
import { query, withPostgres } from '../support/database.ts';
import { connectedPerson, recordsOf, sluice, tracker } from './product.ts';

describe('ending a connection', () => {
  const ways = {
    disconnecting: (person, name) => person.api(sluice.base, 'DELETE', `/me/connections/${name}`),
    'an admin disconnecting': ({ account }, name) =>
      sluice.admin('DELETE', `/integrations/${name}/connections/${account}@example.com`),
    'disabling the person': ({ person }) => sluice.admin('PATCH', `/people/${person.id}`, { disabled: true }),
    'purging the integration': (_person, name) => sluice.admin('DELETE', `/integrations/${name}`),
  };

  withPostgres.test(
    'in any way removes credential, listing, results and sessions, and revokes the tokens',
    async () => {
      const tables = ['credentials', 'listings', 'results', 'connect_links'];
      const endOne = async ([way, end], index) => {
        const name = `passing${index}`;
        await sluice.admin('PUT', `/integrations/${name}`, { url: tracker.url, auth: { type: 'oauth' } });
        const person = await connectedPerson(name);
        await person.run(`${name}__tickets`);
        await person.api(sluice.base, 'POST', `/me/connections/${name}`);
        const held = async (table) =>
          (await query(sluice.databaseUrl, `select from gateway.${table} where connection_id like $1`, [`${name}/%`]))
            .length > 0;
        await expect.poll(() => Promise.all(tables.map(held))).toEqual([true, true, true, true]);

        await end(person, name);
        expect(await Promise.all(tables.map(held)), way).toEqual([false, false, false, false]);
        await expect.poll(() => tracker.isValid(tracker.tokensOf(person.account)[0].jti), { message: way }).toBe(false);
        await expect.poll(() => tracker.sessionsOf(person.account), { message: way }).toBe(0);
      };
      await Promise.all(Object.entries(ways).map(endOne));
    },
  );

  test('is on record, and a stored result does not come back with a new connection', async () => {
    const person = await connectedPerson();
    const { handle } = (await person.agent.execute('tracker__tickets'))._meta['sluice/provenance'];
    expect(await person.run('sluice__read_result', { handle })).toContain('Ticket number');
    await ways.disconnecting(person, 'tracker');
    const { items } = await person.api(sluice.base, 'GET', '/me/connections');
    expect(items.find(({ integration }) => integration === 'tracker')).toMatchObject({ state: 'needs sign-in' });
    await person.connect('tracker', person.account);
    expect(await person.run('sluice__read_result', { handle })).not.toContain('Ticket number');
    expect(await recordsOf(person)).toContain('disconnect tracker: ok');
  });
});
