import { migrate } from '@sluice/database';
import { expect, onTestFinished, test } from 'vitest';
import { newDatabase } from '../../../test/support/database.ts';
import { deleteCredentials } from '../src/connections/store.ts';
import { MIGRATIONS } from '../src/migrations/index.ts';

test("a shared sign-in that was stored with only its admin's label ends with that admin, if the label is theirs alone", async () => {
  const database = await newDatabase();
  onTestFinished(() => database.close());
  const earlier = MIGRATIONS.findIndex(([name]) => name === 'connected-by');
  await migrate(database, 'gateway', MIGRATIONS.slice(0, earlier));
  await database.query(
    `insert into gateway.people (id, name, email)
       values ('ada', 'Ada', 'ada@example.com'), ('sam1', 'Sam', null), ('sam2', 'Sam', null), ('joker', 'admin token', null);
     insert into gateway.declarations select 'integration', name, 'api', false, '' from unnest(array['a', 'b', 'c']) name;
     insert into gateway.credentials (connection_id, integration, sign_in, sealed, connected_by)
       values ('a', 'a', '', '', 'ada@example.com'), ('b', 'b', '', '', 'Sam'), ('c', 'c', '', '', 'admin token')`,
  );
  await migrate(database, 'gateway', MIGRATIONS);

  const endedWith = async (person) => (await deleteCredentials(database, 'person_id', person)).map(({ id }) => id);
  expect(await Promise.all(['ada', 'sam1', 'joker'].map(endedWith))).toEqual([['a'], [], []]);
});
