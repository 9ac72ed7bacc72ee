import { createLogger } from '@sluice/service';
import { beforeEach, expect, test } from 'vitest';
import { createSearchFeedback, identifyLearner } from '../src/features/search/feedback.ts';
import { listMisses } from '../src/features/search/miss-store.ts';
import { gatewayDatabase } from './gateway-database.ts';

const database = await gatewayDatabase();
const ANN = { clientKey: 'ann', caller: { id: 'key:1', roles: ['standard'] } };
let lessons;

beforeEach(async () => {
  lessons = [];
  await database.query('truncate gateway.misses, gateway.recent_searches');
});

function startReplica() {
  const learned = { store: async (batch) => lessons.push(...batch) };
  const feedback = createSearchFeedback(database, { learned }, createLogger('silent'));
  function search(query, tools, { weak = false, confident = false, nextPage = false, client = ANN } = {}) {
    const words = query.split(' ').map((word) => ({ word, known: word !== 'globex' }));
    const learnable = nextPage ? undefined : { words, confident, learned: false };
    feedback.searched(client, query, nextPage, {
      shown: tools.map((name) => ({ name })),
      ranked: tools.length,
      weak,
      learnable,
    });
  }
  return { ...feedback, search, run: (tool, args = {}) => feedback.succeeded(ANN, tool, args) };
}

// Closing a replica writes everything that it has buffered.
async function play(steps) {
  const replica = startReplica();
  steps(replica);
  await replica.close();
}

const readMisses = async () => (await listMisses(database, {})).items;
const readLessons = () => [
  ...new Set(lessons.map(({ phrase, tool, retract }) => `${retract ? '-' : '+'}${phrase}: ${tool}`)),
];

test('running the first result is no miss, and teaches nothing', async () => {
  await play(({ search, run }) => {
    search('send mail', ['send', 'draft']);
    run('send');
    run('draft');
  });
  expect([await readMisses(), lessons]).toEqual([[], []]);
});

test('a lower result is a miss, and is learned without the words that were argument values', async () => {
  await play(({ search, run }) => {
    search('write globex', ['draft', 'send']);
    run('send', { to: [{ company: 'Globex' }], mode: 'write' });
  });
  expect(await readMisses()).toMatchObject([
    {
      kind: 'lower_ranked',
      query: 'write globex',
      roles: ['standard'],
      first: 'draft',
      tool: 'send',
      rank: 2,
      count: 1,
    },
  ]);
  expect(readLessons()).toEqual(['+write: send']);
});

test('a tool on a later page has its rank over all pages', async () => {
  await play(({ search, run }) => {
    search('write', ['a', 'b']);
    search('write', ['c', 'send'], { nextPage: true });
    run('send');
  });
  expect(await readMisses()).toMatchObject([{ kind: 'lower_ranked', rank: 4, count: 1 }]);
  expect(readLessons()).toEqual(['+write: send']);
});

test('a weak search that is reworded on another replica is one miss, with the tool that was run', async () => {
  await play(({ search }) => search('moor zeppelin', ['a'], { weak: true }));
  await play(({ search, run }) => {
    search('', ['dock', 'b']);
    search('dock', ['dock']);
    run('dock');
  });
  await play(({ search }) => search('Moor zeppelin', ['a'], { weak: true }));
  expect(await readMisses()).toMatchObject([{ kind: 'reworded', query: 'moor zeppelin', tool: 'dock', count: 2 }]);
  expect(readLessons()).toEqual(['+moor zeppelin: dock']);
});

test('a search that turns out to be for another step is neither a miss nor a lesson', async () => {
  await play(({ search, run }) => {
    search('open tickets', ['list']);
    search('notify', ['post']);
    run('post');
  });
  expect(await readMisses()).toHaveLength(1);
  await play(({ run }) => run('list'));
  expect(await readMisses()).toEqual([]);
  expect(readLessons()).toEqual(['+open tickets: post', '-open tickets: post']);
});

test('a search with a clear answer is not learned for the tool of an unrelated search', async () => {
  await play(({ search, run }) => {
    search('list tickets', ['list'], { confident: true });
    search('notify', ['post']);
    run('post');
  });
  expect(await readMisses()).toMatchObject([{ kind: 'reworded' }]);
  expect(lessons).toEqual([]);
});

test('a search with a clear answer is learned only if the next one repeats most of its words', async () => {
  await play(({ search, run }) => {
    search('list tickets', ['list'], { confident: true });
    search('list users', ['users']);
    run('users');
    search('list bills', ['bills'], { confident: true });
    search('list xero bills', ['invoices']);
    run('invoices');
  });
  expect(readLessons()).toEqual(['+list bills: invoices']);
});

test('queries that differ only in case, spacing or punctuation are one miss', async () => {
  await play(({ search }) => {
    for (const query of ['who owes us', 'Who  owes us?']) search(query, [], { weak: true });
  });
  expect(await readMisses()).toMatchObject([{ count: 2 }]);
});

test('a search that led to no call becomes a miss when it expires, once for each set of roles', async () => {
  const reader = { clientKey: 'bob', caller: { id: 'key:2', roles: ['read-only'] } };
  await play(({ search }) => {
    for (const client of [ANN, ANN, reader]) search('ship branch', ['a'], { client });
  });
  await database.query(`update gateway.recent_searches set at = at - interval '11 minutes'`);
  const replica = startReplica();
  await replica.sweep(new Date(0));
  await replica.close();
  expect(await readMisses()).toMatchObject([
    { kind: 'unused', roles: ['standard'], count: 2 },
    { kind: 'unused', roles: ['read-only'], count: 1 },
  ]);
});

test('the next page of misses repeats none, even after the last one shown is counted again or dismissed', async () => {
  const searchAll = (queries) => play(({ search }) => queries.map((query) => search(query, [], { weak: true })));
  await searchAll(['a', 'b', 'c', 'd']);
  const { items, cursor } = await listMisses(database, { limit: 2 });
  const readRest = async () => (await listMisses(database, { cursor })).items.map(({ query }) => query);
  await searchAll([items[1].query]);
  const rest = await readRest();
  expect([...items.map(({ query }) => query), ...rest].sort()).toEqual(['a', 'b', 'c', 'd']);
  await database.query('delete from gateway.misses where id = $1', [items[1].id]);
  expect(await readRest()).toEqual(rest);
});

test("a person's keys are one learner, and keys without a person are separate", () => {
  const callers = [
    { id: 'key:1', personId: 'ann' },
    { id: 'key:2', personId: 'ann' },
    { id: 'key:3' },
    { id: 'key:4' },
  ];
  expect(new Set(callers.map(identifyLearner)).size).toBe(3);
});
