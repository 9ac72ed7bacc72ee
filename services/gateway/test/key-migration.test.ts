import { migrate } from '@sluice/database';
import { expect, onTestFinished, test } from 'vitest';
import { newDatabase } from '../../../test/support/database.ts';
import { createKeys } from '../src/access/callers/keys.ts';
import { MIGRATIONS } from '../src/platform/database/migrations/index.ts';

test('a secret that was rotated before the upgrade works until its grace period ends', async () => {
  const database = await newDatabase();
  onTestFinished(() => database.close());
  const earlier = MIGRATIONS.slice(
    0,
    MIGRATIONS.findIndex(([name]) => name === 'key-secrets'),
  );
  await migrate(database, 'gateway', earlier);
  await database.query(
    `insert into gateway.keys (id, name, hash, prefix, roles, previous_hash, previous_expires_at) values
       ('a', 'a', 'new a', '', '{standard}', 'old a', now() + interval '1 hour'),
       ('b', 'b', 'new b', '', '{standard}', 'old b', now() - interval '1 hour')`,
  );
  await migrate(database, 'gateway', MIGRATIONS);
  const keys = createKeys(database);
  const found = await Promise.all(['new a', 'old a', 'new b', 'old b'].map(keys.identify));
  expect(found.map((key) => key?.caller.id)).toEqual(['key:a', 'key:a', 'key:b', undefined]);
});
