import { afterAll, beforeAll, expect, test } from 'vitest';
import { findApprovalId, post, postModern, textOf } from './support/agent.ts';
import { makeTool, notesTools, serveCatalog } from './support/catalog-server.ts';
import { startSluice } from './support/sluice.ts';

let sluice;
let notes;
let blocker;
let count = 0;

beforeAll(async () => {
  notes = await serveCatalog();
  sluice = await startSluice({ config: { limits: { queueLength: 1 } } });
  blocker = await sluice.agent();
});
afterAll(() => sluice.stop().then(notes.stop));

// An integration of the test's own that runs one call at a time, and an agent whose role has these rules.
async function setUp(rules = [{ effect: 'allow' }], role = {}, settings = {}) {
  const name = `notes${++count}`;
  notes.tools = [...notesTools(), makeTool('wait', 'read')];
  notes.calls.length = 0;
  notes.onCall = undefined;
  await sluice.admin('PUT', `/integrations/${name}`, { ...notes.settings, concurrency: 1, ...settings });
  await sluice.admin('PUT', `/roles/${name}`, { rules, ...role });
  const { id, key } = await sluice.newKey(name);
  return { name, keyId: id, agent: await sluice.agent({ key }), tool: `${name}__delete_journal` };
}

// Gives the reply to a call that was in the queue while `change` ran.
async function whileQueued(name, call, change) {
  let release;
  const busy = new Promise((arrived) => {
    notes.onCall = (tool) => {
      if (tool !== 'wait') return undefined;
      arrived();
      return new Promise((resolve) => {
        release = () => resolve({ content: [] });
      });
    };
  });
  const blocking = blocker.execute(`${name}__wait`);
  await busy;
  // The queue holds one call, so once either of these is refused, the other is in it.
  const calls = [call(), call()].map((reply) => reply.then(textOf, String));
  expect(await Promise.race(calls)).toMatch(/at its limit/);
  await change();
  release();
  await blocking;
  return (await Promise.all(calls)).find((text) => !/at its limit/.test(text));
}

const deletions = () => notes.calls.filter(({ name }) => name === 'delete_journal').length;
const patch = (name, settings) => sluice.admin('PATCH', `/integrations/${name}`, settings);
const setRules = (name, rules) => sluice.admin('PUT', `/roles/${name}`, { rules });

async function approve(agent, tool, consent) {
  const id = findApprovalId(textOf(await agent.execute(tool)));
  await sluice.admin('POST', `/approvals/${id}/approve`, consent);
  return id;
}

const addHook = ({ name }) =>
  sluice.admin('PUT', `/hooks/${name}`, {
    url: notes.settings.url,
    secret: `whsec_${'A'.repeat(32)}`,
    integrations: [name],
    tools: ['delete_journal'],
  });

async function redefine({ name }) {
  notes.tools = [makeTool('delete_journal', 'destructive', 'Delete every journal.'), makeTool('wait', 'read')];
  await sluice.admin('POST', `/integrations/${name}/refresh`);
}

test.each([
  ['its key is revoked', ({ keyId }) => sluice.admin('DELETE', `/keys/${keyId}`), /revoked/],
  ['its role loses the tool', ({ name }) => setRules(name, [{ effect: 'allow', access: ['read'] }]), /no tool named/],
  ['its role comes to need approval', ({ name }) => setRules(name, [{ effect: 'ask' }]), /approval that it needs/],
  ['a hook comes to match it', addHook, /hooks that decide it/],
  ['its definition changes', redefine, /changed since you saw it/],
  ['its credential changes', ({ name }) => patch(name, { headers: { 'x-account': 'other' } }), /connection to/],
  ['its defaults change', ({ name }) => patch(name, { tools: { '*': { defaults: { text: 'a' } } } }), /settings/],
])('a queued call is not sent once %s', async (_what, change, refusal) => {
  const setup = await setUp();
  const { name, agent, tool } = setup;
  expect(
    await whileQueued(
      name,
      () => agent.execute(tool),
      () => change(setup),
    ),
  ).toMatch(refusal);
  expect(deletions()).toBe(0);
});

test('a queued call is sent after a change that does not concern it', async () => {
  const { name, agent, tool } = await setUp();
  const change = () => patch(name, { description: 'Notes.' });
  expect(await whileQueued(name, () => agent.execute(tool), change)).toBe('ran delete_journal');
});

test('a queued read of a resource is not sent once its role loses the resource', async () => {
  const { name, agent } = await setUp();
  const { client } = await sluice.agent({ key: agent.key, path: `/${name}` });
  const read = () => client.readResource({ uri: 'notes://today' });
  const deny = () => setRules(name, [{ effect: 'allow' }, { effect: 'deny', tools: ['notes://*'] }]);
  expect(await whileQueued(name, read, deny)).toMatch(/Resource not found/);
});

test('a call that finds the queue full spends neither its approval nor its allowance', async () => {
  const { name, agent, tool } = await setUp([{ effect: 'ask' }], { rateLimit: { calls: 1, seconds: 2e9 } });
  await approve(agent, tool);
  const fillQueue = () => blocker.execute(`${name}__read_note`);
  await whileQueued(name, fillQueue, async () => expect(textOf(await agent.execute(tool))).toMatch(/at its limit/));
  expect(textOf(await agent.execute(tool))).toBe('ran delete_journal');
});

test('an approval stays unused when its upstream cannot be reached', async () => {
  const doomed = await serveCatalog();
  const { name, agent, tool } = await setUp([{ effect: 'ask' }], {}, doomed.settings);
  const id = await approve(agent, tool);
  await doomed.stop();
  // A write on a socket that has just closed would have an unknown outcome, so a read finds that out first.
  await blocker.execute(`${name}__read_note`);
  expect(textOf(await agent.execute(tool))).toMatch(/Nothing was sent/);
  expect(await sluice.admin('GET', `/approvals/${id}`)).toMatchObject({ status: 'approved', arguments: '{}' });
});

test('a queued call is not sent once its grant has ended', async () => {
  const { name, agent, tool } = await setUp([{ effect: 'ask' }]);
  const id = await approve(agent, tool, { scope: 'tool' });
  const revoke = () => sluice.admin('DELETE', `/grants/${id}`);
  expect(await whileQueued(name, () => agent.execute(tool), revoke)).toMatch(/approval is pending/);
  expect(deletions()).toBe(0);
});

test('only the arguments and the trace context are sent under an approval', async () => {
  const { agent, tool } = await setUp([{ effect: 'ask' }]);
  await approve(agent, tool);
  let received;
  notes.onCall = (_name, _args, request) => {
    received = request;
  };
  const traceparent = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;
  await postModern(sluice.url, agent.key, 'tools/call', {
    name: 'execute_tool',
    arguments: { name: tool },
    inputResponses: { confirm: { action: 'accept' } },
    _meta: {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientCapabilities': {},
      'example/force': true,
      traceparent,
    },
  });
  expect(received._meta.traceparent).toBe(traceparent);
  expect(received._meta).not.toHaveProperty(['example/force']);
  expect(received.inputResponses).toBeUndefined();
});

test("calls that wait for approval, or that an integration's limit refuses, use none of a role's allowance", async () => {
  const rules = [{ effect: 'allow' }, { effect: 'ask', access: ['destructive'] }];
  const limit = (calls) => ({ rateLimit: { calls, seconds: 2e9 } });
  const { name, agent, tool } = await setUp(rules, limit(2), limit(1));
  const read = async () => textOf(await agent.execute(`${name}__read_note`));
  for (const text of 'abc') expect(textOf(await agent.execute(tool, { text }))).toMatch(/approval is pending/);
  expect(await read()).toBe('ran read_note');
  expect(await read()).toMatch(`${name} is limited`);
  await patch(name, limit(100));
  expect(await read()).toBe('ran read_note');
  expect(await read()).toMatch('Your role is limited');
});

test('refusals past their own limit store nothing more, and valid calls still run', async () => {
  const { name, agent, tool } = await setUp([{ effect: 'allow' }, { effect: 'ask', access: ['destructive'] }]);
  const missing = `${name}__missing`;
  const call = (id) => ({
    jsonrpc: '2.0',
    id,
    method: 'tools/call',
    params: { name: 'execute_tool', arguments: { name: missing } },
  });
  const batch = Array.from({ length: 50 }, (_, id) => call(id));
  for (let sent = 0; sent < 1050; sent += batch.length) await post(sluice.url, agent.key, batch);
  expect(textOf(await agent.execute(tool))).toMatch(/Over 1000 of your calls were refused.*needs approval/);
  expect(textOf(await agent.execute(`${name}__append_note`))).toBe('ran append_note');
  expect(await sluice.exportAudit(`tool=${missing}`)).toHaveLength(1001);
});
