import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { isSpecType } from '@modelcontextprotocol/server';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { faultyStdio, serveFaulty } from '../../../test/support/faulty-upstream.mjs';
import { Endpoint } from '../src/integrations/upstreams/http/endpoint.ts';
import { repairResult, withContent } from '../src/platform/protocol/repair-result.ts';
import { failure, start, stopped } from './upstream-rig.ts';

const JSON_TYPE = { 'content-type': 'application/json' };
const respond = (response, id, outcome) =>
  response.writeHead(200, JSON_TYPE).end(JSON.stringify({ jsonrpc: '2.0', id, ...outcome }));
const onCall = (status, body, headers) => (_request, response, message) =>
  message.method === 'tools/call' && response.writeHead(status, headers).end(body);
const count = (rig, callerId = 'ann') => rig.text('write', { act: 'count' }, { callerId });

/** Like a token that a person entered: a second 401 in a row ends the sign-in. */
function enteredToken() {
  const onRefused = vi.fn(() => Promise.reject(new Error('signed out')));
  const credential = {
    headers: async () => ({ authorization: 'Bearer a-personal-token' }),
    renew: async (_sent, { status, repeated }) => status === 401 && (!repeated || onRefused()),
  };
  return { credential, onRefused };
}

describe('an error status', () => {
  test.each([
    [429, '{"error":{"code":-32029,"message":"Quota spent"}}', { 'retry-after': '3600' }, /"Quota spent".* in 3600 s/],
    [403, '{"message":"Slow down"}', { 'retry-after': '60' }, /"Slow down".* in 60 s/],
    [403, '{"errors":[{"detail":"No access to table pay"}]}', {}, /"No access to table pay".*permission/],
    [403, '<html><title>Blocked by policy</title><body>long', {}, /It said "Blocked by policy"\./],
    [503, 'Back soon', { 'retry-after': new Date(Date.now() + 7_200_000).toUTCString() }, /"Back soon".* in 7\d{3} s/],
    [401, 'Bad token a-personal-token', {}, /"Bad token \*\*\*masked\*\*\*"/],
  ])('%i passes on its reason and Retry-After: %s', async (status, body, headers, expected) => {
    const server = await stopped(serveFaulty({ intercept: onCall(status, body, headers) }));
    const rig = await start({ ...server.settings, headers: { authorization: 'Bearer a-personal-token' } });
    expect((await failure(rig.call('read'))).message).toMatch(expected);
    expect(server.calls).toHaveLength(1);
  });

  test.each([401, 403, 410, 422])('%i for a lost session starts a new one, and keeps the sign-in', async (status) => {
    const server = await stopped(serveFaulty({ sessions: true }));
    server.intercept = ({ headers: { 'mcp-session-id': id } }, response) =>
      id && !server.sessions.has(id) && response.writeHead(status).end();
    const { credential, onRefused } = enteredToken();
    const rig = await start(server.settings, { credential });
    expect([await count(rig), await count(rig)]).toEqual(['1', '2']);
    server.sessions.clear();
    expect(await count(rig)).toBe('1');
    expect(await rig.tools()).toEqual(['read', 'write']);
    expect(onRefused).not.toHaveBeenCalled();
  });

  test('500 for a lost session does not repeat the write, and the next call works', async () => {
    const server = await stopped(serveFaulty({ sessions: true }));
    server.intercept = ({ headers: { 'mcp-session-id': id } }, response) =>
      id && !server.sessions.has(id) && response.writeHead(500).end();
    const rig = await start(server.settings);
    await count(rig);
    server.sessions.clear();
    expect((await failure(count(rig))).code).toBe('outcome_unknown');
    expect(await count(rig)).toBe('1');
  });

  test('403 for one call keeps the session, and a revoked token still ends the sign-in', async () => {
    const server = await stopped(serveFaulty({ sessions: true }));
    const { credential, onRefused } = enteredToken();
    const rig = await start(server.settings, { credential });
    await count(rig);
    server.intercept = onCall(403, 'Not in this session');
    expect((await failure(count(rig))).code).toBe('upstream_unauthorized');
    server.intercept = undefined;
    expect([await count(rig), rig.health().up]).toEqual(['2', true]);
    server.intercept = (_request, response) => response.writeHead(401).end();
    await failure(count(rig));
    expect(onRefused).toHaveBeenCalled();
  });

  test.each([401, 403])('%i for a method that the server does not know is not about the credential', async (status) => {
    const known = ['initialize', 'notifications/initialized', 'tools/list', 'tools/call'];
    const intercept = (_request, response, { method }) => !known.includes(method) && response.writeHead(status).end();
    const server = await stopped(serveFaulty({ sessions: true, intercept }));
    const { credential, onRefused } = enteredToken();
    const rig = await start(server.settings, { credential });
    expect(await count(rig)).toBe('1');
    expect((await rig.call('read', {}, { method: 'completion/complete' })).error.code).toBe(-32601);
    expect([await count(rig), rig.health().up]).toEqual(['2', true]);
    expect(onRefused).not.toHaveBeenCalled();
  });
});

describe('a compressed answer', () => {
  const compressing =
    (coding, compress, text) =>
    (request, response, { method, id }) => {
      if (method !== 'tools/call') return false;
      expect(request.headers['accept-encoding']).toBe('identity');
      const body = JSON.stringify({ jsonrpc: '2.0', id, result: { content: [{ type: 'text', text }] } });
      return response.writeHead(200, { ...JSON_TYPE, 'content-encoding': coding }).end(compress(body));
    };

  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['br', brotliCompressSync],
  ])('in %s is read, though it was not asked for', async (coding, compress) => {
    const server = await stopped(serveFaulty({ intercept: compressing(coding, compress, 'déjà') }));
    expect(await (await start(server.settings)).text('read')).toBe('déjà');
  });

  test('is held to the size limit once expanded', async () => {
    const server = await stopped(serveFaulty({ intercept: compressing('gzip', gzipSync, 'x'.repeat(5e6)) }));
    const rig = await start(server.settings, { limits: { resultBytes: 100_000 } });
    expect((await failure(rig.call('read'))).code).toBe('result_too_large');
  });
});

describe('cookies', () => {
  test.each([{ sessions: true }, { sse: true }])('are kept for each session: %o', async (options) => {
    let issued = 0;
    const intercept = (request, response) => {
      if (!request.headers.cookie.includes('node=')) response.setHeader('set-cookie', [`node=${++issued}`, 'team=b']);
    };
    const server = await stopped(serveFaulty({ ...options, intercept }));
    const rig = await start({ ...server.settings, type: options.sse ? 'sse' : 'http', headers: { Cookie: 'team=a' } });
    for (const caller of ['ann', 'bob', 'ann']) await count(rig, caller);
    const [ann, bob, again] = server.calls.map(({ headers }) => headers.cookie);
    expect(ann).toMatch(/^team=a; node=\d$/);
    expect([again === ann, bob === ann]).toEqual([true, false]);
  });

  test("from one caller's call are not sent with another's, where there is no session", async () => {
    const intercept = (_request, response, { method }) => {
      response.setHeader('set-cookie', method === 'tools/call' ? 'user=ann' : 'node=1');
    };
    const server = await stopped(serveFaulty({ intercept }));
    const rig = await start(server.settings);
    for (const caller of ['ann', 'bob']) await count(rig, caller);
    expect(server.calls.map(({ headers }) => headers.cookie)).toEqual(['node=1', 'node=1']);
  });

  test("from a caller's call are not kept because a health check is running", async () => {
    let rig;
    const intercept = async (_request, response, { method }) => {
      if (method !== 'tools/call') return;
      await rig.call('', {}, { method: 'server/discover' });
      response.setHeader('set-cookie', 'user=ann');
    };
    const server = await stopped(serveFaulty({ intercept }));
    rig = await start(server.settings);
    for (const caller of ['ann', 'bob']) await count(rig, caller);
    expect(server.calls.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined]);
  });
});

test.each([
  ['http://mcp.example.com/mcp', '/mcp'],
  ['http://mcp.example.com:8443/mcp?a', '/mcp?a'],
  ['http://mcp.example.com:9000/mcp', undefined],
  ['https://mcp.example.com/mcp', undefined],
  ['http://example.com/mcp', undefined],
])('behind a proxy that ends TLS, the address %s is the path %s', (address, path) => {
  const endpoint = new Endpoint(() => ({ settings: { url: 'https://mcp.example.com:8443/mcp/' } }), 'test');
  expect(endpoint.resolve(address)).toBe(path);
});

describe('the handshake', () => {
  test.each([
    ['a member of elicitation', ({ capabilities }) => Object.keys(capabilities.elicitation ?? {}).length > 0],
    ['elicitation', ({ capabilities }) => capabilities.elicitation],
    ['a later version', ({ protocolVersion }) => protocolVersion !== '2024-11-05'],
  ])('succeeds with a server that rejects %s, as an error or as HTTP 400', async (_what, rejects) => {
    for (const asStatus of [false, true]) {
      const intercept = (_request, response, { method, params, id }) =>
        method === 'initialize' &&
        rejects(params) &&
        (asStatus ? response.writeHead(400).end() : respond(response, id, { error: { code: -32603, message: 'No' } }));
      const server = await stopped(serveFaulty({ sessions: true, intercept }));
      expect(await (await start(server.settings)).text('read')).toBe('ok');
    }
  });

  test.each([
    { capabilities: {} },
    { capabilities: { resources: {} }, serverInfo: { name: 'no version' } },
    { capabilities: { tools: true, prompts: null, logging: { level: null } }, instructions: null },
    { capabilities: { tools: { listChanged: null } } },
    {},
  ])('leads to the tools of a server that declares %j', async (declared) => {
    const intercept = (_request, response, { method, id }) =>
      method === 'initialize' && respond(response, id, { result: { protocolVersion: '2025-06-18', ...declared } });
    const rig = await start((await stopped(serveFaulty({ intercept }))).settings);
    expect(await rig.tools()).toEqual(['read', 'write']);
    expect(await rig.upstreams.list(rig.connection, 'prompts')).toEqual([]);
  });
});

test('a failed listing of a server that has undeclared tools is an error, not an empty list', async () => {
  const server = await stopped(serveFaulty({ capabilities: {}, list: () => undefined }));
  const rig = await start(server.settings);
  expect(await rig.tools()).toEqual([]);
  server.list = (cursor) => !cursor && { tools: [], nextCursor: 'second' };
  await expect(rig.tools()).rejects.toThrow(/Listing failed/);
  server.list = () => undefined;
  await expect(rig.tools()).rejects.toThrow(/Listing failed/);
});

test('an answer is found among other text on its line, and a logged copy does not replace it', async () => {
  const rig = await start(faultyStdio());
  for (const [before, after] of [
    ['Loading {cache}... ', ''],
    ['\u001b[2K\u001b[32m', '\u001b[0m'],
    ['{"level":"info","id":1}', 'done'],
    ['sending {"jsonrpc":"2.0","id":ID,"result":{"content":[]}}\n', ''],
  ])
    expect(await rig.text('read', { act: 'amid', before, after })).toBe('a "}" within');
  expect(rig.health().stderr).not.toContain('within');
});

describe("a tool's result", () => {
  const repair = (result) => JSON.parse(JSON.stringify(withContent(repairResult(result))));
  const text = (value) => ({ type: 'text', text: value });

  test.each([
    [{ content: [{ type: 'json', json: [1] }] }, { content: [text('[1]')] }],
    [{ toolResult: { content: [text('a')], isError: true } }, { content: [text('a')], isError: true }],
    [{ toolResult: { rows: 2 } }, { content: [text('{"rows":2}')] }],
    [
      { rows: [], isError: false },
      { content: [text('{"rows":[]}')], isError: false },
    ],
    [{ content: 'plain', structuredContent: null, isError: null }, { content: [text('plain')] }],
    [{ content: [{ ...text({ a: 1 }), annotations: null, _meta: null }] }, { content: [text('{"a":1}')] }],
    [
      { content: [{ type: 'image', data: 'data:image/png;base64,AAAA' }] },
      { content: [{ type: 'image', data: 'AAAA', mimeType: 'image/png' }] },
    ],
  ])('%j is repaired', (given, expected) => expect(repair(given)).toEqual(expected));

  test('is one that a strict client accepts, whatever its blocks', () => {
    const value = fc.constantFrom(null, 'AAAA', 7, [], {}, { uri: 'a:b', text: 'c', mimeType: null }, { priority: 7 });
    const type = fc.constantFrom('text', 'image', 'audio', 'resource', 'resource_link', 'json', null);
    const members = Object.fromEntries(
      ['text', 'data', 'uri', 'name', 'resource', 'annotations'].map((key) => [key, value]),
    );
    const block = fc.oneof(fc.record({ type, ...members }, { requiredKeys: [] }), value);
    const result = fc.record({ content: fc.oneof(fc.array(block), value), isError: value }, { requiredKeys: [] });
    fc.assert(
      fc.property(result, (given) => isSpecType.CallToolResult(repair(given))),
      { numRuns: 500, seed: 1 },
    );
  });
});
