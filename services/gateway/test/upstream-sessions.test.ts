import { readFileSync } from 'node:fs';
import { parseExact, stringifyExact } from '@sluice/exact-json';
import { describe, expect, test } from 'vitest';
import { freePort, scratch } from '../../../test/support/processes.ts';
import { serveSdk } from '../../../test/support/sdk-servers.mjs';
import { serveUnruly, TOOLS, unrulyStdio } from '../../../test/support/unruly-upstream.mjs';
import { start, stopped } from './upstream-rig.ts';

const failure = (promise) => promise.then(expect.unreachable, (error) => error);
const count = (rig, callerId) => rig.text('read', { act: 'count' }, { callerId });
const lines = (file) => readFileSync(file, 'utf8').trim().split('\n');

describe.each([
  ['stdio', async () => unrulyStdio()],
  ['Streamable HTTP', async () => (await stopped(serveUnruly({ sessions: true }))).settings],
  ['SSE', async () => (await stopped(serveUnruly({ sse: true }))).settings],
])('over %s', (_transport, serve) => {
  test('numbers stay exact in both directions', async () => {
    const rig = await start(await serve());
    const json = '{"id":9007199254740993,"price":1.50,"huge":1e400}';
    expect(await rig.text('read', { act: 'request', value: parseExact(json) })).toContain(json);
    expect(stringifyExact((await rig.call('read', { act: 'raw', json })).result)).toBe(json);
  });

  test('a large result is handed on unparsed, and one past a limit fails alone', async () => {
    const rig = await start(await serve(), { limits: { resultBytes: 1_000_000, jsonDepth: 20 } });
    const neighbour = rig.text('read', { act: 'slow', ms: 200 });
    for (const idLast of [false, true]) {
      const { message } = await rig.call('read', { act: 'big', bytes: 900_000, idLast });
      expect(JSON.parse(Buffer.from(message)).result.content[0].text).toHaveLength(900_000);
      expect((await failure(rig.call('read', { act: 'big', bytes: 3_000_000, idLast }))).message).toContain(
        'resultBytes',
      );
      const json = `{"a":${'['.repeat(30)}${']'.repeat(30)}}`;
      expect((await failure(rig.call('read', { act: 'raw', json, idLast }))).message).toContain('jsonDepth');
      expect((await failure(rig.call('read', { act: 'raw', json: '{nonsense}', idLast }))).code).toBe(
        'upstream_invalid',
      );
    }
    expect(await neighbour).toBe('slow');
  });

  test('each caller keeps a session of its own, until the cap needs the idlest', async () => {
    const rig = await start(await serve(), { limits: { sessionsPerIntegration: 2 } });
    const counts = [];
    for (const caller of ['ann', 'bob', 'ann', 'cy', 'ann', 'bob']) counts.push(await count(rig, caller));
    expect(counts).toEqual(['1', '1', '2', '1', '3', '1']);
  });

  test('a write whose connection drops has an unknown outcome, and the next call works', async () => {
    const rig = await start(await serve());
    expect((await failure(rig.call('write', { act: 'drop' }))).code).toBe('outcome_unknown');
    expect(await rig.text('write')).toBe('ok');
  });
});

test('an upstream without sessions is greeted once, however many call it', async () => {
  const server = await stopped(serveUnruly());
  const rig = await start(server.settings, { limits: { sessionsPerIntegration: 1 } });
  await Promise.all(['ann', 'bob', 'cy'].map((caller) => count(rig, caller)));
  expect(server.seen.filter(({ message }) => message.method === 'initialize')).toHaveLength(1);
});

test('an upstream that gains sessions, or changes generation, is followed without a failed call', async () => {
  const port = await freePort();
  let server = await serveSdk(2, 'http', port);
  const rig = await start(server.settings);
  expect(await rig.text('count')).toBe('1');
  await server.stop();
  server = await stopped(serveSdk(1, 'http', port));
  expect(await rig.text('count', {}, { callerId: 'ann' })).toBe('1');
  expect(await rig.text('count', {}, { callerId: 'bob' })).toBe('1');
  expect(await rig.text('count', {}, { callerId: 'ann' })).toBe('2');
});

test("a caller's idle session is ended upstream, and its next call starts another", async () => {
  const server = await stopped(serveUnruly({ sessions: true }));
  const rig = await start(server.settings, { limits: { sessionIdleMs: 1000 } });
  await count(rig, 'ann');
  const session = server.calls.at(-1).headers['mcp-session-id'];
  await expect.poll(() => server.sessions.has(session)).toBe(false);
  expect(await count(rig, 'ann')).toBe('1');
});

test('a full cap refuses a new caller rather than end a call in flight', async () => {
  const server = await stopped(serveUnruly({ sessions: true }));
  const rig = await start(server.settings, { limits: { sessionsPerIntegration: 1 } });
  rig.call('read', { act: 'hang' }).catch(() => {});
  await expect.poll(() => server.calls).toHaveLength(1);
  expect((await failure(count(rig, 'bob'))).message).toContain('sessionsPerIntegration');
});

test('new transport settings start new sessions and let calls finish; other settings keep them', async () => {
  const server = await stopped(serveUnruly({ sessions: true }));
  const rig = await start(server.settings);
  await count(rig, 'ann');
  rig.connection = { ...rig.connection, settings: { ...server.settings, description: 'New words.' } };
  expect(await count(rig, 'ann')).toBe('2');
  const inFlight = rig.text('write', { act: 'slow', ms: 600 });
  rig.connection = { ...rig.connection, settings: { ...server.settings, headers: { 'X-Team': 'b' } } };
  expect(await count(rig, 'ann')).toBe('1');
  expect(await inFlight).toBe('slow');
  rig.upstreams.retain(() => false);
  await expect.poll(() => server.sessions.size).toBe(0);
});

describe('a list', () => {
  const pages = async (list, limits) =>
    (await start((await stopped(serveUnruly({ list }))).settings, { limits })).tools();
  const numbered = (cursor = '0') => ({
    tools: [{ name: cursor }],
    nextCursor: cursor < 99 ? String(+cursor + 1) : null,
  });

  test('is read to its last page', async () => expect(await pages(numbered)).toHaveLength(100));
  test('ends at a repeated cursor', async () => {
    expect(await pages(() => ({ tools: TOOLS, nextCursor: 'same' }))).toEqual(['read', 'write']);
  });
  test('may come as one large page', async () => {
    expect(await pages(() => ({ tools: Array(5000).fill(TOOLS[0]) }))).toHaveLength(5000);
  });
  test('fails whole if a page fails, it is over the limit, or it never ends', async () => {
    await expect(pages((cursor) => !cursor && numbered())).rejects.toThrow('Listing failed');
    await expect(pages(numbered, { toolsPerIntegration: 50 })).rejects.toThrow('toolsPerIntegration');
    await expect(pages((cursor) => ({ tools: [], nextCursor: `${cursor}+` }))).rejects.toThrow('never ends');
  });
});

describe('over HTTP', () => {
  const answering = (status, body, headers) => (_request, response, message) =>
    message.method === 'tools/call' && response.writeHead(status, headers).end(body);

  test.each([
    [404, ''],
    [404, '{"jsonrpc":"2.0","error":{"code":-32601,"message":"Gone"},"id":null}'],
    [400, '{"jsonrpc":"2.0","error":{"code":-32000,"message":"Bad Request: No valid session ID provided"}}'],
  ])('a write to a forgotten session (%i %s) is sent once more, on a new one', async (status, body) => {
    const server = await stopped(serveUnruly({ sessions: true }));
    const rig = await start(server.settings);
    server.intercept = (...request) => server.calls.length === 1 && answering(status, body)(...request);
    expect(await rig.text('write')).toBe('ok');
    expect(new Set(server.calls.map(({ headers }) => headers['mcp-session-id'])).size).toBe(2);
  });

  test.each([
    [502, 'write', 'outcome_unknown', 1],
    [502, 'read', 'upstream_down', 2],
    [429, 'write', 'upstream_busy', 1],
    [401, 'write', 'upstream_unauthorized', 1],
    [413, 'write', 'upstream_invalid', 1],
    [200, 'write', 'outcome_unknown', 1],
  ])('status %i with a web page makes a %s %s after %i tries', async (status, tool, code, tries) => {
    const server = await stopped(serveUnruly({ intercept: answering(status, '<html>') }));
    expect((await failure((await start(server.settings)).call(tool))).code).toBe(code);
    expect(server.calls).toHaveLength(tries);
  });

  test('a refused credential is renewed once, and the write sent with the new one', async () => {
    let token = 'first-token';
    const refusals = [];
    const credential = {
      headers: async () => ({ Authorization: `Bearer ${token}` }),
      async renew(...refusal) {
        token = 'second-token';
        refusals.push(refusal);
        return !refusal[1].repeated;
      },
    };
    const refuse = answering(401, '', { 'www-authenticate': 'Bearer error="invalid_token"' });
    const intercept = (request, ...rest) =>
      request.headers.authorization !== 'Bearer second-token' && refuse(request, ...rest);
    const server = await stopped(serveUnruly({ intercept }));
    const rig = await start({ ...server.settings, headers: { authorization: 'replaced' } }, { credential });
    expect(await rig.text('write')).toBe('ok');
    expect(refusals).toEqual([
      [
        { Authorization: 'Bearer first-token' },
        { status: 401, challenge: 'Bearer error="invalid_token"', repeated: false },
      ],
    ]);
    expect(await rig.text('read', { act: 'error', code: 1, message: 'bad second-token' })).toContain('bad ***');
    server.intercept = refuse;
    expect((await failure(rig.call('write'))).code).toBe('upstream_unauthorized');
    expect(refusals).toHaveLength(3);
  });

  test('a header that cannot be sent is named as the cause, without its value', async () => {
    const rig = await start({ ...(await stopped(serveUnruly())).settings, headers: { authorization: 'two\nlines' } });
    expect((await failure(rig.call('write'))).problem).toBe(
      'fixture has a header that HTTP cannot carry (ERR_INVALID_CHAR).',
    );
  });

  test('a redirect is followed within the origin, and remembered', async () => {
    const intercept = (request, response) =>
      request.url === '/mcp' && response.writeHead(307, { location: '/mcp/' }).end();
    const server = await stopped(serveUnruly({ intercept }));
    expect(await (await start(server.settings)).text('write')).toBe('ok');
    expect(server.calls.map(({ path }) => path)).toEqual(['/mcp/']);
  });

  test('neither a redirect nor an SSE endpoint leads to another origin', async () => {
    const other = await stopped(serveUnruly());
    const redirect = (_request, response) => response.writeHead(307, { location: other.settings.url }).end();
    const endpoint = (_request, response) =>
      response
        .writeHead(200, { 'content-type': 'text/event-stream' })
        .write(`event: endpoint\ndata: ${other.settings.url}\n\n`) || true;
    for (const [type, intercept] of Object.entries({ http: redirect, sse: endpoint })) {
      const rig = await start({ ...(await stopped(serveUnruly({ intercept }))).settings, type });
      expect((await failure(rig.call('read'))).message).toContain('another origin');
    }
    expect(other.seen).toEqual([]);
  });

  test('calls past the cap wait their turn, and those past the queue are refused', async () => {
    const server = await stopped(serveUnruly());
    const rig = await start({ ...server.settings, concurrency: 2 }, { limits: { queueLength: 1 } });
    const outcomes = await Promise.all(
      [1, 2, 3, 4].map(() => rig.text('write', { act: 'slow', ms: 50 }).catch(({ code }) => code)),
    );
    expect(outcomes).toEqual(['slow', 'slow', 'slow', 'upstream_busy']);
    expect(server.calls).toHaveLength(3);
  });
});

describe('a stdio server', () => {
  const withStarts = (...flags) => ({
    ...unrulyStdio(...flags),
    env: { STARTS: `${scratch()}/starts` },
    isolation: 'shared',
  });

  test.each([
    ['turns the probe down', [], 1],
    ['ignores the probe', ['mute-probe'], 1],
    ['exits on the probe', ['quit-on-probe'], 2],
  ])('that %s is started as few times as can be', async (_name, flags, starts) => {
    const settings = withStarts(...flags);
    const rig = await start(settings);
    expect(await rig.tools()).toEqual(['read', 'write']);
    expect(await rig.text('write')).toBe('ok');
    expect(lines(settings.env.STARTS)).toHaveLength(starts);
  });

  test('that dies is started again without a call, and its lists are read again', async () => {
    const settings = withStarts();
    const rig = await start(settings);
    await rig.tools();
    process.kill(Number(lines(settings.env.STARTS)[0]), 'SIGKILL');
    await expect.poll(() => rig.changes).toContain('tools');
    expect(rig.health()).toMatchObject({ up: true, lastError: 'fixture was ended by SIGKILL.' });
  });

  test('that keeps crashing is started less and less often', async () => {
    const settings = withStarts('crash');
    const rig = await start(settings);
    await expect.poll(async () => (await failure(rig.call('write'))).message).toContain('keeps crashing');
    expect(lines(settings.env.STARTS).length).toBeLessThan(15);
  });

  test('that has stopped answering altogether is replaced', async () => {
    const rig = await start({ ...unrulyStdio(), isolation: 'shared' }, { limits: { callTimeoutMs: 1000 } });
    await expect.poll(rig.tools).toHaveLength(2);
    expect((await failure(rig.call('read', { act: 'freeze' }))).code).toBe('upstream_timeout');
    await expect.poll(() => rig.text('read')).toBe('ok');
  });

  test('runs behind the launcher', async () => {
    const rig = await start(unrulyStdio(), { launcher: ['env', 'LAUNCHED=yes'] });
    expect(JSON.parse(await rig.text('read', { act: 'about' })).env.LAUNCHED).toBe('yes');
  });

  test.each([
    [{ command: 'no-such-program' }, 'command was not found'],
    [{ ...unrulyStdio(), cwd: '/no/such/folder' }, 'working directory does not exist'],
    [{ command: process.execPath, args: ['a\0secret'] }, 'could not be started (ERR_INVALID_ARG_VALUE)'],
  ])('that cannot start says why', async (settings, cause) => {
    const error = await failure((await start(settings)).call('write'));
    expect(error).toMatchObject({ code: 'upstream_down', message: expect.stringContaining(cause) });
  });
});
