import { createHmac, randomBytes } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { findApprovalId, textOf } from './support/agent.ts';
import { makeTool, serveCatalog } from './support/catalog-server.ts';
import { runAgainst } from './support/command.ts';
import { json, serveRestApi } from './support/rest-api.ts';
import { SECRETS, startSluice } from './support/sluice.ts';

const KEY = randomBytes(32);
const SECRET = `whsec_${KEY.toString('base64')}`;
const CREDENTIAL = 'upstream-token-7f3a9c1e55';
const PLACEHOLDER = /MASKED_[a-z]{12}/;
const TEXT = { type: 'string' };

const textResult = (text) => ({ content: [{ type: 'text', text }] });
const staff = (length) =>
  Array.from({ length }, (_, id) => ({ id, contact: `p${id}@example.com`, salary: 710_000 + id }));
const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

let sluice;
let company;
let outside;

beforeAll(async () => {
  const ticket = makeTool('create_ticket', 'write', 'Open a ticket.', { project: TEXT, title: TEXT });
  company = await serveCatalog([
    makeTool('list_repositories', 'read', 'List repositories.', { owner: TEXT }),
    makeTool('create_refund', 'write', 'Refund a payment.', { cents: { type: 'integer' } }),
    { ...ticket, inputSchema: { ...ticket.inputSchema, required: ['project', 'title'], additionalProperties: false } },
    makeTool('create_export', 'write'),
    makeTool('restart', 'write'),
    { ...makeTool('list_staff', 'read'), outputSchema: { type: 'object', properties: { salary: { type: 'number' } } } },
  ]);
  outside = await serveRestApi();
  const tools = { create_ticket: { fixed: { project: 'OPS' }, description: 'Ask the platform team for help.' } };
  const config = {
    mcpServers: { co: { ...company.settings, headers: { Authorization: `Bearer ${CREDENTIAL}` }, tools } },
    roles: {
      finance: { rules: [] },
      support: {
        mask: { kinds: ['emails'], fields: ['salary'], patterns: ['today'] },
        rules: [
          { effect: 'allow', tools: ['list_repositories'], when: 'args.owner == "acme"' },
          { effect: 'allow', tools: ['create_*', 'list_staff', 'notes://*', 'summarise'] },
          { effect: 'allow', tools: ['restart'], when: '"sre" in caller.groups' },
          { effect: 'ask', tools: ['create_refund'], when: 'args.cents > 5000', approvers: ['finance'] },
        ],
      },
      team: { rules: [{ effect: 'allow' }], rateLimit: { calls: 3, seconds: 365 * 86_400, shared: true } },
    },
    hooks: {
      exports: { url: `${outside.origin}/decide`, secret: SECRET, tools: ['create_export'], approvers: ['finance'] },
    },
  };
  sluice = await startSluice({ config });
});
beforeEach(() => {
  company.calls.length = 0;
  company.onCall = undefined;
});
afterAll(() => sluice.stop().then(company.stop).then(outside.stop));

const run = async (agent, name, args = {}) => textOf(await agent.execute(`co__${name}`, args));
const requestsTo = (path) => outside.requests.filter(({ url }) => url === path);

function expectSigned({ headers, body }) {
  const content = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  expect(headers['webhook-signature']).toBe(`v1,${createHmac('sha256', KEY).update(content).digest('base64')}`);
}

describe('conditions', () => {
  test('a refusal quotes the condition, and only a tool that no arguments allow is hidden', async () => {
    const agent = await sluice.agent({ role: 'support' });
    expect(await run(agent, 'list_repositories', { owner: 'acme' })).toBe('ran list_repositories');
    expect(await run(agent, 'list_repositories', { owner: 'rival' })).toContain(
      'allowed only when `args.owner == "acme"`',
    );
    expect(await run(agent, 'list_repositories')).toContain('cannot be judged');
    expect(company.calls).toHaveLength(1);
    const found = textOf(await agent.call('search_tools', { integration: 'co' }));
    expect(found).toContain('co__list_repositories');
    expect(found).not.toContain('co__restart');
  });

  test('a call over a threshold runs once it is approved', async () => {
    const agent = await sluice.agent({ role: 'support' });
    expect(await run(agent, 'create_refund', { cents: 5000 })).toBe('ran create_refund');
    const pending = await run(agent, 'create_refund', { cents: 5001 });
    expect(pending).toContain('finance');
    await sluice.admin('POST', `/approvals/${findApprovalId(pending)}/approve`);
    expect(await run(agent, 'create_refund', { cents: 5001 })).toBe('ran create_refund');
  });

  test('a call can be tried from the command line, without running it', async () => {
    const { stdout } = await runAgainst(sluice, 'roles', 'test', '-r', 'support', '--group', 'sre', 'co__restart');
    expect(stdout).toMatch(/Decision +allow/);
    expect(company.calls).toEqual([]);
  });

  test.each([
    [
      '/roles/bad',
      { rules: [{ effect: 'deny', when: 'args.a == 1 && arg.b' }] },
      /Rule 1 .*unknown variable, arg, at character 16/,
    ],
    ['/roles/bad', { rules: [], mask: { patterns: ['ok', '(?<=a)b'] } }, /Pattern 2 in the mask/],
    [
      '/integrations/bad',
      { url: 'http://127.0.0.1:1', disabled: true, mask: { patterns: ['a*'] } },
      /matches empty text/,
    ],
    ['/hooks/bad', { url: 'https://example.com', integrations: ['cp'] }, /unknown integration/],
    ['/hooks/bad', { url: 'https://example.com', secret: 'whsec_short' }, /24 bytes/],
    ['/webhooks/bad', { url: 'https://example.com', events: ['approval.requestd'] }, /approval\.requested/],
  ])('a mistake is refused when %s is saved: %j', async (path, body, message) => {
    await expect(sluice.admin('PUT', path, body)).rejects.toThrow(message);
  });
});

test("a fixed argument is hidden and always sent, and search reads the description that replaces the tool's own", async () => {
  const agent = await sluice.agent();
  const found = textOf(await agent.call('search_tools', { query: 'ask the platform team for help' }));
  expect(JSON.parse(found).tools[0]).toMatchObject({ name: 'co__create_ticket', inputSchema: { required: ['title'] } });
  expect(await run(agent, 'create_ticket')).not.toContain('project');
  expect(await run(agent, 'create_ticket', { title: 'a' })).toBe('ran create_ticket');
  expect(await run(agent, 'create_ticket', { title: 'b', project: 'HR', Project: 'HR' })).toContain(
    'project was not used',
  );
  expect(company.calls.map((call) => call.arguments)).toEqual(['a', 'b'].map((title) => ({ title, project: 'OPS' })));
});

describe('masking', () => {
  test('a large result is masked before it is shaped, stored, passed on whole or handed to a script', async () => {
    company.onCall = () => textResult(JSON.stringify([...staff(6000), { id: -1, contact: CREDENTIAL }]));
    const { key } = await sluice.newKey('support');
    const [agent, unshaped] = [await sluice.agent({ key }), await sluice.agent({ key, path: '?shape=off' })];
    const { handle } = (await agent.execute('co__list_staff', {}))._meta['sluice/provenance'];
    const whole = await run(unshaped, 'list_staff');
    expect(whole).not.toMatch(/@example|71\d{4}\b|upstream-token/);
    const [first] = JSON.parse(whole);
    expect(first).toEqual({
      id: 0,
      contact: expect.stringMatching(PLACEHOLDER),
      salary: expect.stringMatching(PLACEHOLDER),
    });

    const where = [{ column: 'contact', op: '=', value: first.contact }];
    expect(textOf(await agent.execute('sluice__read_result', { handle, where }))).toContain(first.salary);
    const code = 'return (await tools.co__list_staff({}))[0].contact.toLowerCase()';
    expect(textOf(await agent.execute('sluice__run_script', { code }))).toContain(first.contact.toLowerCase());
    expect(await run(await sluice.agent({ role: 'support' }), 'list_staff')).not.toContain(first.contact);
    expect(await run(await sluice.agent(), 'list_staff')).toContain('p0@example.com');
  });

  test('structured content, progress, errors and resources are masked too', async () => {
    const { client, call } = await sluice.agent({ role: 'support', path: '/co?shape=off' });
    company.onCall = async (_name, _args, request) => {
      const params = { progressToken: request._meta.progressToken, progress: 1, message: 'at a@example.com' };
      await request.notify({ method: 'notifications/progress', params });
      return { content: [], structuredContent: { salary: 1 } };
    };
    const progress = [];
    await client.listTools();
    const result = await call('list_staff', {}, { onprogress: ({ message }) => progress.push(message) });
    expect(result.structuredContent.salary).toMatch(PLACEHOLDER);
    expect(progress).toEqual([expect.stringMatching(PLACEHOLDER)]);

    company.onCall = () => Promise.reject(new Error('no a@example.com'));
    await expect(call('list_staff', {})).rejects.toThrow(PLACEHOLDER);
    expect(JSON.stringify(await client.readResource({ uri: 'notes://today' }))).toMatch(/text of notes:\/\/MASKED_/);
    expect(JSON.stringify(await client.listResources())).not.toContain('today');
  });

  test('a small result is masked alike when its patterns are slow enough for a worker thread', async () => {
    const patterns = Array.from({ length: 100 }, (_, kind) => `(?:acct|case)-${kind}-\\d+`);
    await sluice.admin('PUT', '/roles/thorough', { mask: { patterns }, rules: [{ effect: 'allow' }] });
    const agent = await sluice.agent({ role: 'thorough' });
    company.onCall = () => textResult('acct-7-1234');
    const short = await run(agent, 'restart');
    company.onCall = () => ({ ...textResult(`acct-7-1234 ${'and more '.repeat(100)}`), isError: true });
    const long = await agent.execute('co__restart', {});
    expect(short).toMatch(PLACEHOLDER);
    expect(long).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(`${short} and more`) }] });
  });

  test('a placeholder is never written back', async () => {
    company.onCall = () => textResult(`a@example.com ${CREDENTIAL}`);
    const agent = await sluice.agent({ role: 'support' });
    const placeholders = (await run(agent, 'list_staff')).split(' ');
    expect(placeholders).toHaveLength(2);
    for (const title of placeholders) expect(await run(agent, 'create_ticket', { title })).toContain('hidden from you');
    expect(company.calls).toHaveLength(1);
  });
});

describe('a hook', () => {
  test('is sent the signed call, and can allow it or ask for approval', async () => {
    const agent = await sluice.agent();
    outside.routes['/decide'] = json({ decision: 'allow', reason: null });
    expect(await run(agent, 'create_export', { text: 'stock' })).toBe('ran create_export');
    const request = requestsTo('/decide').at(-1);
    expectSigned(request);
    expect(JSON.parse(request.body)).toMatchObject({
      caller: { roles: ['all-tools'] },
      tool: { name: 'create_export', integration: 'co', access: 'write' },
      arguments: { text: 'stock' },
    });

    outside.routes['/decide'] = json({ decision: 'ask' });
    await sluice.admin('POST', `/approvals/${findApprovalId(await run(agent, 'create_export'))}/approve`);
    expect(await run(agent, 'create_export')).toBe('ran create_export');
  });

  test.each([
    [json({ decision: 'deny', reason: 'Payroll stays inside' }), 'denied it: "Payroll stays inside"'],
    [json({ decision: 'allow' }, 500), 'answered with status 500'],
    [json({ decision: 'allow' }, 307, { location: '/elsewhere' }), 'answered with status 307'],
    [json({ allow: true }), 'without a decision'],
    [json('<html>'), 'other than JSON'],
  ])('refuses the call with the answer %j', async (answer, message) => {
    outside.routes['/decide'] = answer;
    expect(await run(await sluice.agent(), 'create_export')).toContain(message);
    expect(company.calls).toEqual([]);
  });

  test('refuses the call if it is silent, and is not asked about a call that the rules deny', async () => {
    outside.routes['/silent'] = () => undefined;
    await sluice.admin('PUT', '/hooks/silent', { url: `${outside.origin}/silent`, access: ['read'], timeoutMs: 50 });
    const agent = await sluice.agent({ role: 'support' });
    expect(await run(agent, 'list_repositories', { owner: 'rival' })).toContain('allowed only when');
    expect(requestsTo('/silent')).toEqual([]);
    expect(await run(agent, 'list_repositories', { owner: 'acme' })).toContain('did not answer within 50 ms');
    await sluice.admin('DELETE', '/hooks/silent');
  });
});

describe('a webhook', () => {
  const webhook = async (name) => (await sluice.admin('GET', '/webhooks')).items.find((each) => each.name === name);

  test('tells Slack of an approval in plain text, with arguments only if it asks for them', async () => {
    const settings = { url: `${outside.origin}/slack/T0SECRET`, format: 'slack', events: ['approval.*'] };
    expect(JSON.stringify(await sluice.admin('PUT', '/webhooks/slack', settings))).not.toContain('T0SECRET');
    const { key } = await sluice.admin('POST', '/keys', {
      name: '<!channel> & <https://example.com|approve>',
      roles: ['support'],
    });
    const agent = await sluice.agent({ key });
    const messages = () => requestsTo('/slack/T0SECRET').map(({ body }) => String(body));

    const id = findApprovalId(await run(agent, 'create_refund', { cents: 123_456_789 }));
    await eventually(() => expect(messages()).toHaveLength(1));
    expect(messages()[0]).toContain(`<${sluice.base}/console/approvals/${id}|`);
    expect(messages()[0]).not.toMatch(/<!channel|<https:\/\/example|123456789/);
    expect(JSON.parse(messages()[0]).blocks[1].text).toMatchObject({
      type: 'plain_text',
      text: expect.stringContaining('&lt;!channel&gt; &amp;'),
    });

    await sluice.admin('PATCH', '/webhooks/slack', { arguments: true });
    await run(agent, 'create_refund', { cents: 987_654_321 });
    await eventually(() => expect(messages()[1]).toContain('987654321'));
    await sluice.admin('DELETE', '/webhooks/slack');
  });

  test('can take its events in batches', async () => {
    await sluice.admin('PUT', '/webhooks/bulk', { url: `${outside.origin}/bulk`, events: ['audit.call'], batch: 100 });
    const code = 'await Promise.all([1, 2, 3].map(() => tools.co__list_staff({})))';
    await (await sluice.agent()).execute('sluice__run_script', { code });
    const events = () => requestsTo('/bulk').flatMap(({ body }) => JSON.parse(body).data.events);
    await eventually(() => expect(events().filter(({ data }) => data.tool === 'co__list_staff')).toHaveLength(3));
    await sluice.admin('DELETE', '/webhooks/bulk');
  });

  test('tries a receiver that is down with one event, and sends it the backlog in batches', async () => {
    outside.routes['/later'] = json({}, 503);
    await sluice.admin('PUT', '/webhooks/later', { url: `${outside.origin}/later`, events: ['audit.call'], batch: 50 });
    const code = 'await Promise.all(Array.from({ length: 20 }, () => tools.co__list_staff({})))';
    await (await sluice.agent()).execute('sluice__run_script', { code });
    await eventually(async () => expect(await webhook('later')).toMatchObject({ lastError: expect.any(String) }));
    const sizes = [];
    outside.routes['/later'] = ({ body }) => json(sizes.push(JSON.parse(body).data.events.length));
    await eventually(() => expect(sizes.reduce((total, size) => total + size, 0)).toBe(21));
    expect(sizes[0]).toBe(1);
    expect(sizes.length).toBeLessThan(6);
    await sluice.admin('DELETE', '/webhooks/later');
  });

  test('keeps its events through an outage and a restart, and one that is refused holds up no other', async () => {
    outside.routes['/siem'] = json({}, 503);
    await sluice.admin('PUT', '/webhooks/siem', {
      url: `${outside.origin}/siem`,
      secret: SECRET,
      events: ['audit.call'],
    });
    const agent = await sluice.agent();
    for (const tool of ['list_repositories', 'restart', 'list_staff']) await run(agent, tool);
    await eventually(async () =>
      expect(await webhook('siem')).toMatchObject({ backlog: 3, lastError: expect.stringContaining('503') }),
    );

    sluice = await sluice.restart();
    const accepted = [];
    outside.routes['/siem'] = (request) =>
      request.body.includes('co__list_repositories') ? json({}, 400) : json(accepted.push(request));
    await eventually(async () => expect((await webhook('siem')).backlog).toBe(1));
    for (const request of accepted) expectSigned(request);
    const [record] = (await sluice.admin('GET', '/audit?tool=co__restart&limit=1')).items;
    expect(accepted.map(({ body }) => JSON.parse(body))).toContainEqual({
      id: record.id,
      type: 'audit.call',
      timestamp: record.at,
      data: expect.objectContaining({ id: record.id, outcome: 'ok' }),
    });
    await sluice.admin('DELETE', '/webhooks/siem');
  });
});

test('a shared limit counts all callers of a role, and usage sums their calls by role, tool and day', async () => {
  const { key } = await sluice.admin('POST', '/keys', { name: '=SUM(A1), "x"', roles: ['team'] });
  const agents = [await sluice.agent({ key }), await sluice.agent({ role: 'team' })];
  for (const agent of [...agents, agents[0]]) expect(await run(agent, 'restart')).toBe('ran restart');
  expect(await run(agents[1], 'restart')).toContain('for all of its callers together');
  await run(agents[1], 'made_up');

  const { items, days } = await sluice.admin('GET', '/usage?by=role&name=team');
  expect(items).toMatchObject([{ name: 'team', calls: 5, errors: 0, refusals: 2 }]);
  expect(days).toHaveLength(30);
  expect(days.reduce((total, { calls }) => total + calls, 0)).toBe(5);
  expect((await sluice.admin('GET', '/usage?by=role&name=team&integration=co')).items[0].calls).toBe(4);
  expect((await sluice.admin('GET', '/usage?by=tool')).items.map(({ name }) => name)).not.toContain('co__made_up');

  const headers = { authorization: `Bearer ${SECRETS.SLUICE_ADMIN_TOKEN}` };
  const csv = await (await fetch(`${sluice.base}/api/v1/usage/export?by=caller`, { headers })).text();
  expect(csv).toMatch(/^day,caller,id,calls,/);
  expect(csv).toContain(`,"'=SUM(A1), ""x""",key:`);
  expect((await runAgainst(sluice, 'usage', '--by', 'role')).stdout).toMatch(/^team +5 +0 +2 /m);
});
