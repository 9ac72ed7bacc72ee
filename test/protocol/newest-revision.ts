import { describe, expect, test } from 'vitest';
import { post, postModern, textOf } from '../support/agent.ts';
import { LARGE_RESOURCE } from '../support/showcase-server.mjs';
import { connect, key, showcase, sluice } from './product.ts';

describe('in 2026-07-28', () => {
  const ask = (method, params, headers, path = '/show') => postModern(sluice.url + path, key, method, params, headers);

  test.each([
    'server/discover',
    'tools/list',
    'prompts/list',
    'resources/list',
    'resources/templates/list',
    'resources/read',
  ])('%s is private, whatever the upstream says', async (method) => {
    const { json } = await ask(method, method === 'resources/read' ? { uri: 'test://static-text' } : {});
    expect(json.result).toMatchObject({ resultType: 'complete', ttlMs: 0, cacheScope: 'private' });
  });

  test('a large resource is whole, and as private as a small one', async () => {
    const { json } = await ask('resources/read', { uri: LARGE_RESOURCE.uri });
    expect(json.result).toEqual({
      resultType: 'complete',
      ttlMs: 0,
      cacheScope: 'private',
      contents: [LARGE_RESOURCE],
    });
  });

  test('a mirrored argument must match its header, and gets one upstream on every route', async () => {
    const params = { name: 'test_header_parameter', arguments: { region: 'Zürich' } };
    const encoded = '=?base64?WsO8cmljaA==?=';
    const sent = () => showcase.requests.filter((headers) => headers['mcp-param-region'] === encoded).length;
    for (const wrong of [undefined, 'Bern', 'Zürich', '=?base64?WsO8cmljaA?=']) {
      const { status, json } = await ask('tools/call', params, wrong && { 'mcp-param-region': wrong });
      expect([status, json.error.code, sent()]).toEqual([400, -32020, 0]);
    }
    expect(textOf((await ask('tools/call', params, { 'mcp-param-region': encoded })).json.result)).toBe('In Zürich.');
    await (await connect()).execute(`show__${params.name}`, params.arguments);
    expect(sent()).toBe(2);
  });

  test.each([
    [-32042, 400, -32021, /open https:\/\/example.com\/in,/],
    [-32020, 200, -32603, /No/],
    [-32002, 200, -32602, /No/],
  ])("an upstream's error %i is put in this revision's terms", async (code, status, expected, message) => {
    const data = {
      elicitations: [{ mode: 'url', url: 'https://example.com/in', message: 'Sign in.', elicitationId: '1' }],
    };
    const reply = await ask(
      'tools/call',
      { name: 'read', arguments: { act: 'error', code, message: 'No.', data } },
      {},
      '/odd',
    );
    expect(reply).toMatchObject({
      status,
      json: { error: { code: expected, message: expect.stringMatching(message) } },
    });
  });
});

test('a disconnection cancels only in 2026-07-28', async () => {
  const { execute } = await connect();
  const cancelled = async () => Number(textOf(await execute('new-http__cancelled')));
  const before = await cancelled();
  async function hangUp(generation) {
    const line = new AbortController();
    let request;
    const fetch = (url, init) => {
      if (init.body?.includes('"hang"')) request = JSON.parse(init.body);
      return globalThis.fetch(url, { ...init, signal: line.signal });
    };
    const { call, client } = await connect('/new-http', { generation, fetch });
    const { sessionId } = client.transport;
    await new Promise((onprogress) => call('hang', {}, { onprogress }).catch(() => {}));
    line.abort();
    await client.close();
    return { sessionId, requestId: request.id };
  }
  const { sessionId, requestId } = await hangUp('2025-11-25');
  await hangUp('2026-07-28');
  await expect.poll(cancelled).toBe(before + 1);

  const cancellation = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } };
  expect(await cancelled()).toBe(before + 1);
  await post(`${sluice.url}/new-http`, key, cancellation, { 'mcp-session-id': sessionId });
  await expect.poll(cancelled).toBe(before + 2);
});
