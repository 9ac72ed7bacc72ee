import { connectPostgres } from '@sluice/database';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { GENERATIONS, textOf } from './support/agent.ts';
import { isCallback, proseOf, withAgent } from './support/connecting.ts';
import { withPostgres } from './support/database.ts';
import { startIdentityProvider } from './support/identity-provider.ts';
import { answering, startOAuthUpstream } from './support/oauth-upstream.ts';
import { isRunning } from './support/processes.ts';
import { startSluice } from './support/sluice.ts';
import { newVisitor } from './support/visitor.ts';

let company;
let tracker;
let sluice;
let count = 0;

// Somebody new, whose account at the upstream has the same name as their login.
async function newPerson(options) {
  const account = `person${++count}`;
  company.people[account] = { groups: ['engineers'] };
  return { account, ...(await withAgent(sluice, await company.signIn(sluice.base, account), options)) };
}

async function connectedPerson(integration = 'tracker') {
  const person = await newPerson();
  expect(proseOf(await person.connect(integration, person.account))).toContain(`${integration} is connected`);
  return person;
}

const recordsOf = async ({ account }) =>
  (await sluice.admin('GET', `/audit?kind=connection&caller=${account}@example.com`)).items
    .map(({ action, outcome }) => `${action.split('/')[0]}: ${outcome}`)
    .reverse();

beforeAll(async () => {
  [company, tracker] = await Promise.all([startIdentityProvider({}), startOAuthUpstream()]);
  const { url } = tracker;
  sluice = await startSluice({
    config: {
      identity: { provider: company.settings, groups: { engineers: ['all-tools'] } },
      mcpServers: {
        tracker: { url, description: 'Tickets and sprint boards', auth: { type: 'oauth' } },
        wiki: { url, auth: { type: 'oauth', scopes: ['read'] } },
        keyed: { url, auth: { type: 'token' } },
        notes: {
          command: process.execPath,
          args: ['test/fixtures/environment-server.mjs'],
          auth: { type: 'token', env: 'NOTES_TOKEN' },
        },
      },
    },
  });
});
afterEach(() => Object.assign(tracker, { intercept: undefined, firstTokenSeconds: 3600, stateless: false }));
afterAll(async () => {
  await sluice.stop();
  for (const server of [company, tracker]) server.stop();
});

describe('a personal sign-in', () => {
  test('two people each reach only their own account and tools, through one registration', async () => {
    const [ada, bob] = [await connectedPerson(), await connectedPerson()];
    for (const [person, other] of [
      [ada, bob],
      [bob, ada],
    ]) {
      expect(await person.run('tracker__whoami')).toBe(person.account);
      const found = JSON.stringify(await person.agent.search(`board of ${other.account}`));
      expect(found).toContain(`tracker__board_of_${person.account}`);
      expect(found).not.toContain(`board_of_${other.account}`);
      expect(await person.run(`tracker__board_of_${other.account}`)).toMatch(/no tool named/);
    }
    expect(tracker.registrations).toBe(1);
    expect(tracker.credentials).not.toContain(ada.agent.key);
    expect(await sluice.admin('GET', '/integrations/tracker')).toMatchObject({ state: 'personal', connectedPeople: 2 });
    const { items } = await sluice.admin('GET', '/integrations/tracker/connections');
    expect(items).toMatchObject([ada, bob].map(({ person }) => ({ personId: person.id, state: 'connected' })));
    expect(await recordsOf(ada)).toEqual(['connect tracker: ok']);
  });

  test('until then the integration is found by its description, and its tools say how to connect', async () => {
    const person = await newPerson();
    expect(await person.state('tracker')).toMatchObject({ state: 'needs sign-in', tools: 0 });
    expect((await person.agent.search('sprint boards')).note).toMatch(/tracker.*connect/);
    expect(await person.run('tracker__whoami')).toContain('Call connect with {"integration":"tracker"}');
  });

  test('a key that belongs to no person is told why it cannot connect', async () => {
    const result = await (await sluice.agent()).call('connect', { integration: 'tracker' });
    expect(result.isError).toBe(true);
    expect(textOf(result)).toMatch(/belongs to no person.*--person/);
  });

  test.each(GENERATIONS)('a %s client gets the link by elicitation, and the call waits', async (generation) => {
    const person = await newPerson({
      generation,
      onElicit({ mode, url }) {
        expect(mode).toBe('url');
        void person.authorize(url, { account: person.account });
        return { action: 'accept' };
      },
    });
    expect(textOf(await person.agent.call('connect', { integration: 'tracker' }))).toBe('tracker is connected.');
    expect((await person.agent.search('whoami')).tools[0].name).toBe('tracker__whoami');
  });

  test('a declined elicitation is reported, and a dismissed one leaves the link in the text', async () => {
    const actions = ['decline', 'cancel'];
    const person = await newPerson({ onElicit: () => ({ action: actions.shift() }) });
    await expect(person.link('tracker')).rejects.toThrow(/declined/);
    expect((await person.open(await person.link('tracker'))).status).toBe(200);
  });

  test('a tool that needs more scope asks for consent to both, while the others go on working', async () => {
    const person = await connectedPerson();
    expect(await person.run('tracker__close_ticket')).toMatch(/needs more access.*"write".*Call connect/);
    expect(await person.run('tracker__whoami')).toBe(person.account);
    await person.connect('tracker', person.account);
    expect(tracker.tokensOf(person.account).map(({ scope }) => scope)).toEqual(['read', 'read write']);
    expect(await person.run('tracker__close_ticket')).toBe(person.account);
  });

  test('a scope that was withheld is not asked for again, nor one beyond what the admin set', async () => {
    const person = await connectedPerson();
    await person.run('tracker__close_ticket');
    await person.authorize(await person.link('tracker'), { account: person.account, withhold: 'write' });
    expect(await person.run('tracker__close_ticket')).toContain('asked for but not granted');
    await person.connect('wiki', person.account);
    expect(await person.run('wiki__close_ticket')).toContain('auth.scopes');
  });

  test("signing in to another account ends the first one's sessions", async () => {
    const person = await connectedPerson();
    await person.run('tracker__whoami');
    const { url } = await person.api(sluice.base, 'POST', '/me/connections/tracker');
    await person.authorize(url, { account: 'second' });
    expect(await person.run('tracker__whoami')).toBe('second');
    await expect.poll(() => tracker.sessionsOf(person.account)).toBe(0);
  });
});

describe('a link', () => {
  test('attaches nothing when it is forwarded, at any step, and stays good for its person', async () => {
    const [person, other] = [await newPerson(), await newPerson()];
    const link = await person.link('tracker');
    expect((await newVisitor().open(link)).url).toContain(company.settings.issuer);
    expect(await other.open(link)).toMatchObject({ status: 403, text: expect.stringContaining('someone else') });
    const othersForm = await other.open(await other.link('tracker'));
    expect((await other.submit({ ...othersForm, url: link })).status).toBe(403);

    const atUpstream = await person.submit(await person.open(link), {}, { until: () => true });
    expect((await other.submit(await other.open(atUpstream.url), { account: other.account })).status).toBe(403);
    for (const each of [person, other]) expect((await each.state('tracker')).state).toBe('needs sign-in');

    await person.submit(await person.open(atUpstream.url), { account: person.account });
    expect(await person.run('tracker__whoami')).toBe(person.account);
  });

  test('and its state work once, and only at their own integration', async () => {
    const person = await newPerson();
    const link = await person.link('tracker');
    const { url } = await person.authorize(link, { account: person.account }, isCallback);
    expect((await person.open(url.replace('/tracker/', '/wiki/'))).status).toBe(410);
    const pages = await Promise.all([person.open(url), person.open(url)]);
    expect(pages.map(({ status }) => status).sort()).toEqual([200, 410]);
    for (const spent of [url, link, `${link}%00`, `${sluice.base}/connect/tracker/callback`])
      expect(proseOf(await person.open(spent))).toMatch(/already been used.*connect again/s);
    expect(await person.run('tracker__whoami')).toBe(person.account);
  });
});

describe('bad input', () => {
  test('a declined consent leaves other connections alone, and can be tried again', async () => {
    const person = await connectedPerson('wiki');
    expect(proseOf(await person.connect('tracker', ''))).toMatch(/was declined.*new link/s);
    expect(await person.run('wiki__whoami')).toBe(person.account);
    await person.connect('tracker', person.account);
    expect(await recordsOf(person)).toEqual([
      'connect wiki: ok',
      'connect tracker: consent_declined',
      'connect tracker: ok',
    ]);
  });

  test.each([
    ['another issuer', (query) => query.set('iss', 'https://example.com'), /did not come from/, 0],
    ['no issuer', (query) => query.delete('iss'), /did not come from/, 0],
    ['a bad code', (query) => query.set('code', 'wrong'), /invalid_grant/, 1],
  ])('an answer with %s connects nothing', async (_name, alter, message, tokenRequests) => {
    const person = await newPerson();
    const link = await person.link('tracker');
    const url = new URL((await person.authorize(link, { account: person.account }, isCallback)).url);
    const paths = [];
    tracker.intercept = (request) => void paths.push(request.url);
    alter(url.searchParams);
    expect(proseOf(await person.open(url))).toMatch(message);
    expect(paths.filter((path) => path === '/token')).toHaveLength(tokenRequests);
    expect((await person.state('tracker')).state).toBe('needs sign-in');
  });

  test("a revoked refresh token ends only that person's connection, and says what to do", async () => {
    const [person, other] = [await connectedPerson(), await connectedPerson()];
    await tracker.revoke(person.account);
    expect(await person.run('tracker__whoami')).toMatch(/expired or was revoked.*Call connect/);
    expect(await person.state('tracker')).toMatchObject({ state: 'needs sign-in', error: expect.any(String) });
    expect(await other.run('tracker__whoami')).toBe(other.account);
    await person.connect('tracker', person.account);
    expect(await person.run('tracker__whoami')).toBe(person.account);
  });

  test('a token endpoint that fails for a while, in whatever way, wipes nothing', async () => {
    const people = [];
    for (const [status, body] of [
      [503, '<html>'],
      [429, { error: 'invalid_grant' }],
      [400, { error: 'temporarily_unavailable' }],
      [200, { access_token: 'two\nlines' }],
    ]) {
      const person = await connectedPerson();
      await tracker.dropAccessTokens(person.account);
      tracker.intercept = answering('/token', status, body);
      expect(await person.run('tracker__whoami')).toMatch(/gave no token.*Try again/);
      tracker.intercept = undefined;
      people.push(person);
    }
    for (const person of people) await expect.poll(() => person.run('tracker__whoami')).toBe(person.account);
  });

  test('an upstream that refuses every token for a while causes one refresh, and wipes nothing', async () => {
    const person = await connectedPerson();
    const before = tracker.tokensOf(person.account).length;
    tracker.intercept = answering('/mcp', 401);
    for (let calls = 0; calls < 3; calls++) expect(await person.run('tracker__whoami')).toContain('just issued');
    expect(tracker.tokensOf(person.account)).toHaveLength(before + 1);
    tracker.intercept = undefined;
    expect(await person.run('tracker__whoami')).toBe(person.account);
  });

  test('a registration that the server has forgotten is made again', async () => {
    const [person, newcomer] = [await connectedPerson(), await newPerson()];
    await tracker.forgetClient(person.account);
    await expect(newcomer.connect('tracker', newcomer.account)).rejects.toThrow(/invalid_client/);
    expect((await newcomer.connect('tracker', newcomer.account)).status).toBe(200);
    await tracker.dropAccessTokens(person.account);
    expect(await person.run('tracker__whoami')).toContain('Call connect');
  });
});

describe('an entered token', () => {
  test('is tried before it is stored, taken as people paste it, and needs a sign-in once it is refused', async () => {
    const person = await newPerson();
    tracker.keys.set('first-key', person.account);
    const page = await person.open(await person.link('keyed'));
    expect(proseOf(await person.submit(page, { token: 'wrong-key' }))).toContain('refused that token');
    expect(proseOf(await person.submit(page, { token: 'first…' }))).toContain('one line of ASCII');
    expect((await person.submit(page, { token: ' Bearer first-key\r\n' })).status).toBe(200);
    expect(await person.run('keyed__whoami')).toBe(person.account);
    expect((await person.submit(page, { token: 'first-key' })).status).toBe(410);

    tracker.keys.delete('first-key');
    expect(await person.run('keyed__whoami')).toMatch(/no longer accepts.*Call connect/);
    expect((await person.state('keyed')).state).toBe('needs sign-in');
  });

  test("goes to the person's own process, which ends when they disconnect", async () => {
    const people = [await newPerson(), await newPerson()];
    const seen = await Promise.all(
      people.map(async (person) => {
        await person.enter('notes', `token-of-${person.account}`);
        return (await person.run('notes__token')).split(' ');
      }),
    );
    expect(seen.map(([, token]) => token)).toEqual(people.map(({ account }) => `token-of-${account}`));
    await people[0].api(sluice.base, 'DELETE', '/me/connections/notes');
    await expect.poll(() => seen.map(([pid]) => Boolean(isRunning(Number(pid))))).toEqual([false, true]);
  });
});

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
      const database = await connectPostgres(sluice.databaseUrl);
      const tables = ['credentials', 'listings', 'results', 'connect_links'];
      const endOne = async ([way, end], index) => {
        const name = `passing${index}`;
        await sluice.admin('PUT', `/integrations/${name}`, { url: tracker.url, auth: { type: 'oauth' } });
        const person = await connectedPerson(name);
        await person.run(`${name}__tickets`);
        await person.api(sluice.base, 'POST', `/me/connections/${name}`);
        const held = async (table) =>
          (await database.query(`select from gateway.${table} where connection_id like $1`, [`${name}/%`])).length > 0;
        await expect.poll(() => Promise.all(tables.map(held))).toEqual([true, true, true, true]);

        await end(person, name);
        expect(await Promise.all(tables.map(held)), way).toEqual([false, false, false, false]);
        await expect.poll(() => tracker.isValid(tracker.tokensOf(person.account)[0].jti), { message: way }).toBe(false);
        await expect.poll(() => tracker.sessionsOf(person.account), { message: way }).toBe(0);
      };
      await Promise.all(Object.entries(ways).map(endOne));
      await database.close();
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

withPostgres.test('50 calls on two replicas across the expiry of a rotating token make one refresh', async () => {
  const second = await sluice.twin();
  // Without sessions each replica calls the upstream itself, instead of passing calls to the session's owner.
  tracker.stateless = true;
  tracker.firstTokenSeconds = 2;
  const person = await connectedPerson();
  const agents = [person.agent, await second.agent({ key: person.agent.key })];
  const whoami = async (index) => textOf(await agents[index % 2].execute('tracker__whoami'));
  await Promise.all([0, 1].map(whoami));
  await expect.poll(() => tracker.isValid(tracker.tokensOf(person.account)[0].jti)).toBe(false);

  const answers = await Promise.all(Array.from({ length: 50 }, (_, index) => whoami(index)));
  expect(new Set(answers)).toEqual(new Set([person.account]));
  expect(tracker.tokensOf(person.account)).toHaveLength(2);

  // The refresh token that was stored is the live one.
  await tracker.dropAccessTokens(person.account);
  expect(await Promise.all([0, 1].map(whoami))).toEqual([person.account, person.account]);
  expect(tracker.tokensOf(person.account)).toHaveLength(3);
  await second.stop();
});
