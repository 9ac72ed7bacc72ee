import { expect, onTestFinished } from 'vitest';
import { newDatabaseUrl, withPostgres } from '../../../test/support/database.ts';
import { connectPostgres } from '../src/index.ts';

withPostgres.test("a frozen replica's transactions give up their locks, and other queries run meanwhile", async () => {
  const url = await newDatabaseUrl();
  const [frozen, live] = [await connectPostgres(url), await connectPostgres(url)];
  onTestFinished(() => Promise.all([frozen.close(), live.close()]));
  await live.query('create table counter as select 0 as value');
  const increment = (transaction) => transaction.query('update counter set value = value + 1');

  let wake;
  const awake = new Promise((resolve) => {
    wake = resolve;
  });
  // One of these holds the lock and the others wait for it. None does anything more until it is woken.
  const stuck = Promise.allSettled(
    [1, 2, 3, 4, 5].map(() =>
      frozen.transaction((transaction) =>
        increment(transaction)
          .finally(() => awake)
          .then(() => Promise.reject(new Error('woken'))),
      ),
    ),
  );
  const holders =
    "select from pg_stat_activity where datname = current_database() and state = 'idle in transaction' and backend_xid is not null";
  await expect.poll(() => live.query(holders)).toHaveLength(1);

  const waiting = Promise.all(Array.from({ length: 20 }, () => live.transaction(increment)));
  expect(await Promise.race([waiting, live.query('select value from counter')])).toEqual([{ value: 0 }]);
  await waiting;
  wake();
  await stuck;
  expect(await live.query('select value from counter')).toEqual([{ value: 20 }]);
});

withPostgres.test(
  "a transaction without timeouts, as a backup's is, does not run again after a lock timeout",
  async () => {
    const database = await connectPostgres(await newDatabaseUrl(), 0);
    onTestFinished(() => database.close());
    let runs = 0;
    const failing = database.transaction(async (transaction) => {
      if (runs++ === 0) await transaction.query('do $$ begin raise lock_not_available; end $$');
    });
    await expect(failing).rejects.toMatchObject({ code: '55P03' });
    expect(runs).toBe(1);
  },
);
