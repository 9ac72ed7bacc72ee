import { afterAll, beforeEach, expect, test } from 'vitest';
import { newDatabase } from '../../../test/support/database.ts';
import { sweepLearned } from '../src/learning/store.ts';
import { listing, tool } from './listings.ts';
import { closeAll, start } from './service.ts';

const database = await newDatabase();
const service = await start(database);
const ledger = listing('ledger', [
  tool('run_eom', 'Run the EOM batch'),
  tool('list_invoices', 'List invoices'),
  tool('ring_customer', 'Ring a customer'),
]);
await service.put('ledger', ledger);

const [PHRASE, TOOL] = ['ring harbour bell', 'ledger__run_eom'];
const teach = (learners, phrase = PHRASE, retract = false) =>
  service.send('POST', '/learned', { lessons: learners.map((learner) => ({ phrase, tool: TOOL, learner, retract })) });
const first = async (query, learner, replica = service) =>
  (await replica.names([ledger], { query, learning: { learner } }))[0];
const age = (days) =>
  database.query(
    `with bumped as (update catalog.learned_state set version = version + 1 returning version)
     update catalog.learned set used_at = now() - $1 * interval '1 day', version = (select version from bumped)`,
    [days],
  );

beforeEach(() => service.send('DELETE', '/learned'));

afterAll(async () => {
  await closeAll();
  await database.close();
});

test('a phrase counts at once for its learner, and for everyone when the third agrees', async () => {
  await teach(['ann', 'ann', 'bob']);
  expect(await first('Ring the harbour bells', 'ann')).toBe(TOOL);
  expect(await first(PHRASE, 'dan')).toBe('ledger__ring_customer');
  expect((await service.send('GET', '/learned')).items).toMatchObject([{ phrase: PHRASE, callers: 2, shared: false }]);

  await teach(['cat'], 'ring big harbour bell');
  expect(await first(PHRASE, 'dan')).toBe(TOOL);
  expect((await service.send('GET', '/learned')).items[0]).toMatchObject({ callers: 2, shared: true });
});

test('it does not apply to another verb, to a tool outside the scope, or while learning is off', async () => {
  await teach(['ann', 'bob', 'cat']);
  expect(await first('please ring the harbour bell for March')).toBe(TOOL);
  expect(await first('delete the harbour bell')).not.toBe(TOOL);
  const without = { ...ledger, tools: ledger.tools.slice(1) };
  expect(await service.names([without], { query: PHRASE, learning: {} })).toEqual(['ledger__ring_customer']);
  const reply = await service.search([ledger], { query: PHRASE });
  expect([reply.shown[0].name, reply.learnable]).toEqual(['ledger__ring_customer', undefined]);
});

test('values and names are not offered for learning', async () => {
  const query = 'ring "top secret" bell for Globex at ann@example.com on PAY-12, 4711, hunter2 saying budget approved';
  const { learnable } = await service.search([ledger], { query, learning: {} });
  expect(learnable.words.map(({ word }) => word)).toEqual(['ring', 'bell']);
});

test('another replica follows what is learned, retracted and forgotten', async () => {
  const other = await start(database);
  await teach(['ann', 'bob']);
  await expect.poll(() => first(PHRASE, 'ann', other)).toBe(TOOL);
  await teach(['ann'], PHRASE, true);
  await expect.poll(() => first(PHRASE, 'ann', other)).not.toBe(TOOL);
  expect(await first(PHRASE, 'bob', other)).toBe(TOOL);
  expect((await other.send('GET', '/learned')).items).toMatchObject([{ phrase: PHRASE, callers: 1 }]);
  const [{ id }] = (await service.send('GET', '/learned')).items;
  await service.send('DELETE', `/learned/${id}`);
  expect(await service.send('DELETE', `/learned/${id}`)).toMatchObject({ error: { code: 'not_found' } });
  await expect.poll(() => first(PHRASE, 'bob', other)).not.toBe(TOOL);
});

test('an unused phrase falls from the first place, and then expires', async () => {
  await teach(['ann']);
  await age(60);
  const names = () => service.names([ledger], { query: PHRASE, learning: { learner: 'ann' } });
  await expect.poll(names).toEqual(['ledger__ring_customer', TOOL]);
  await age(91);
  await sweepLearned(database);
  await expect.poll(names).toEqual(['ledger__ring_customer']);
  expect((await service.send('GET', '/learned')).items).toEqual([]);
});

test("a learner's oldest phrases are dropped past the limit, and the list pages without repeats", async () => {
  await teach(['ann', 'bob']);
  await age(1);
  const lessons = Array.from({ length: 200 }, (_, at) => ({
    phrase: `w${at}`,
    tool: TOOL,
    learner: 'ann',
    retract: false,
  }));
  await service.send('POST', '/learned', { lessons });
  await sweepLearned(database);
  const page = await service.send('GET', '/learned?limit=150');
  const items = [...page.items, ...(await service.send('GET', `/learned?cursor=${page.cursor}`)).items];
  expect(new Set(items.map(({ id }) => id)).size).toBe(201);
  expect(items.filter(({ phrase }) => phrase === PHRASE)).toMatchObject([{ callers: 1 }]);
});
