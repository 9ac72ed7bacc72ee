import { inputRequired } from '@modelcontextprotocol/server';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { findApprovalId, GENERATIONS, post, postModern, textOf } from './support/agent.ts';
import { makeTool, notesTools, serveCatalog } from './support/catalog-server.ts';
import { startSluice } from './support/sluice.ts';

const DELETE = 'notes__delete_journal';

let sluice;
let notes;

beforeAll(async () => {
  notes = await serveCatalog([
    ...notesTools(),
    makeTool('delete_page', 'destructive'),
    makeTool('purge', 'destructive'),
  ]);
  const roles = {
    watched: {
      rules: [
        { effect: 'ask', access: ['destructive'] },
        { effect: 'ask', tools: ['purge'], approvers: ['lead@example.com'] },
      ],
    },
  };
  sluice = await startSluice({ config: { mcpServers: { notes: notes.settings }, roles } });
});
beforeEach(() => {
  notes.calls.length = 0;
  notes.onCall = undefined;
});
afterAll(() => sluice.stop().then(notes.stop));

async function pendingId(agent, name = DELETE, args = {}) {
  const text = textOf(await agent.execute(name, args));
  expect(text).toMatch(/approval is pending/);
  return findApprovalId(text);
}
const approve = (id, consent) => sluice.admin('POST', `/approvals/${id}/approve`, consent);

test('an approval is for one caller and its exact arguments, and is used once', async () => {
  const [agent, other] = [await sluice.agent({ role: 'standard' }), await sluice.agent({ role: 'standard' })];
  const id = await pendingId(agent, DELETE, { text: 'old', keep: 1 });
  expect(await pendingId(agent, DELETE, { keep: 1, text: 'old' })).toBe(id);
  expect(await approve(id)).toMatchObject({ status: 'approved', tool: DELETE, arguments: '{"text":"old","keep":1}' });

  await pendingId(other, DELETE, { text: 'old', keep: 1 });
  await pendingId(agent, DELETE, { text: 'new', keep: 1 });
  expect(notes.calls).toEqual([]);
  await Promise.all([1, 2, 3, 4].map(() => agent.execute(DELETE, { text: 'old', keep: 1 })));
  expect(notes.calls).toEqual([{ name: 'delete_journal', arguments: { text: 'old', keep: 1 } }]);
  expect(await sluice.admin('GET', `/approvals/${id}`)).toMatchObject({
    status: 'used',
    arguments: '{"text":"old","keep":1}',
  });
  await expect(approve(id)).rejects.toThrow(/already used/);
  expect((await sluice.admin('GET', '/audit?limit=1')).items).toMatchObject([
    { action: `POST /approvals/${id}/approve`, outcome: 'conflict' },
  ]);
});

test('a page of approvals ends early if their arguments are large', async () => {
  const agent = await sluice.agent({ role: 'standard' });
  const ids = [];
  for (const letter of 'abc') ids.unshift(await pendingId(agent, DELETE, { text: letter.repeat(2.2e6) }));
  const first = await sluice.admin('GET', '/approvals?status=pending');
  expect(first.items.map(({ id, arguments: args }) => [id, args[9]])).toEqual([
    [ids[0], 'c'],
    [ids[1], 'b'],
  ]);
  expect((await sluice.admin('GET', `/approvals?status=pending&cursor=${first.cursor}`)).items[0].id).toBe(ids[2]);
  await sluice.admin('POST', '/approvals/decide', { ids, decision: 'deny' });
});

test("the agent's own key cannot approve", async () => {
  const agent = await sluice.agent({ role: 'standard' });
  const id = await pendingId(agent);
  expect((await post(`${sluice.base}/api/v1/approvals/${id}/approve`, agent.key, {})).status).toBe(401);
  expect(await pendingId(agent)).toBe(id);
});

test('a denied call says so, and both the refusal and the decision are in the audit', async () => {
  const agent = await sluice.agent({ role: 'standard' });
  await sluice.admin('POST', `/approvals/${await pendingId(agent)}/deny`);
  expect(textOf(await agent.execute(DELETE))).toMatch(/was denied/);
  const { items } = await sluice.admin('GET', `/audit?tool=${DELETE}&limit=3`);
  expect(items.map(({ kind, outcome }) => `${kind} ${outcome}`)).toEqual([
    'call approval_denied',
    'approval denied',
    'call approval_pending',
  ]);
});

test('an approval does not outlive its definition', async () => {
  const agent = await sluice.agent({ role: 'standard' });
  await approve(await pendingId(agent));
  notes.tools[2].description = 'Delete every journal of every person.';
  await sluice.admin('POST', '/integrations/notes/refresh');
  await pendingId(agent);
  expect(notes.calls).toEqual([]);
});

test('a tool or an integration can be allowed for a time, until the grant is ended', async () => {
  const agent = await sluice.agent({ role: 'watched' });
  const id = await pendingId(agent);
  await approve(id, { scope: 'tool', minutes: 5 });
  for (const text of ['a', 'b']) expect(textOf(await agent.execute(DELETE, { text }))).toBe('ran delete_journal');
  const wider = await pendingId(agent, 'notes__delete_page');
  await approve(wider, { scope: 'integration', minutes: 5 });
  expect(textOf(await agent.execute('notes__delete_page'))).toBe('ran delete_page');
  // A grant that the caller's own person could give does not stand in for named approvers.
  await pendingId(agent, 'notes__purge');
  for (const grant of [id, wider]) await sluice.admin('DELETE', `/grants/${grant}`);
  await pendingId(agent);
});

test('an approval or a grant does not outlive the class that it was given for', async () => {
  await sluice.admin('PUT', '/roles/wary', { rules: [{ effect: 'ask' }] });
  await sluice.admin('PUT', '/integrations/shifting', notes.settings);
  const [once, granted] = [await sluice.agent({ role: 'wary' }), await sluice.agent({ role: 'wary' })];
  await approve(await pendingId(once, 'shifting__read_note'));
  await approve(await pendingId(granted, 'shifting__read_note'), { scope: 'tool' });
  await sluice.admin('PATCH', '/integrations/shifting', { tools: { read_note: { access: 'destructive' } } });
  for (const agent of [once, granted]) await pendingId(agent, 'shifting__read_note');
});

test("approvals and grants are purged with their integration, and do not pass to its name's next bearer", async () => {
  await sluice.admin('PUT', '/integrations/reborn', notes.settings);
  const [once, granted] = [await sluice.agent({ role: 'standard' }), await sluice.agent({ role: 'standard' })];
  await approve(await pendingId(once, 'reborn__purge'));
  await approve(await pendingId(granted, 'reborn__purge'), { scope: 'integration' });
  const undecided = await pendingId(once, 'reborn__delete_page');
  await sluice.admin('DELETE', '/integrations/reborn');
  await sluice.admin('PUT', '/integrations/reborn', notes.settings);
  for (const agent of [once, granted]) await pendingId(agent, 'reborn__purge');
  await expect(approve(undecided, { scope: 'integration' })).rejects.toThrow(/expired/);
});

describe.each(GENERATIONS)('a %s client that can ask its person', (generation) => {
  const agentAnswering = (onElicit, role = 'standard') => sluice.agent({ role, generation, onElicit });

  test('shows the exact arguments, and runs the call once they accept', async () => {
    const asked = [];
    const agent = await agentAnswering(({ message }) => asked.push(message) && { action: 'accept', content: {} });
    expect(textOf(await agent.execute(DELETE, { text: 'a\u202eb' }))).toBe('ran delete_journal');
    expect(asked).toEqual([expect.stringContaining('{"text":"a\\u{202e}b"}')]);
    await agent.execute(DELETE, { text: 'a\u202eb' });
    expect(asked).toHaveLength(2);
  });

  test('runs nothing when they decline, and offers the link when they dismiss the question', async () => {
    const answers = ['decline', 'cancel'];
    const agent = await agentAnswering(() => ({ action: answers.shift() }));
    expect(textOf(await agent.execute(DELETE))).toMatch(/declined/);
    await pendingId(agent);
    expect(notes.calls).toEqual([]);
  });

  test('runs nothing when they decline, even if an admin has approved meanwhile', async () => {
    const agent = await agentAnswering(async () => {
      await approve((await sluice.admin('GET', '/approvals?limit=1')).items[0].id);
      return { action: 'decline' };
    });
    expect(textOf(await agent.execute(DELETE))).toMatch(/declined/);
    expect(notes.calls).toEqual([]);
  });

  test('asks once when they allow the integration for an hour', async () => {
    let asked = 0;
    const agent = await agentAnswering(
      () => ++asked && { action: 'accept', content: { allow: 'this integration for 1 hour' } },
    );
    await agent.execute(DELETE);
    await agent.execute('notes__delete_page');
    expect([asked, notes.calls.length]).toEqual([1, 2]);
  });

  test('is not asked when the rule names other approvers', async () => {
    const agent = await agentAnswering(() => ({ action: 'accept', content: {} }), 'watched');
    expect(textOf(await agent.execute('notes__purge'))).toMatch(/pending.*lead@example.com/);
  });

  test("needs one approval for a call that goes on to ask the upstream's own question", async () => {
    const sure = {
      method: 'elicitation/create',
      params: { message: 'Sure?', requestedSchema: { type: 'object', properties: {} } },
    };
    notes.onCall = (_name, _args, { inputResponses }) =>
      inputResponses?.sure ? undefined : inputRequired({ inputRequests: { sure } });
    const asked = [];
    const agent = await agentAnswering(({ message }) => asked.push(message) && { action: 'accept', content: {} });
    expect(textOf(await agent.execute(DELETE))).toBe('ran delete_journal');
    expect(asked).toEqual([expect.stringContaining(DELETE), 'Sure?']);
  });
});

// A 2026-07-28 client whose rounds the test sends by hand.
async function senderWith(role) {
  const { key } = await sluice.newKey(role);
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': { elicitation: {} },
  };
  return async (text, more) => {
    const params = { name: 'execute_tool', arguments: { name: DELETE, arguments: { text } }, _meta, ...more };
    return (await postModern(sluice.url, key, 'tools/call', params)).json;
  };
}

test('an accepted question cannot be replayed, or moved to other arguments', async () => {
  const send = await senderWith('standard');
  const { requestState, inputRequests } = (await send('a')).result;
  const inputResponses = { [Object.keys(inputRequests)[0]]: { action: 'accept' } };
  expect((await send('b', { requestState, inputResponses })).error.code).toBe(-32602);
  expect((await send('a', { inputResponses })).result.resultType).toBe('input_required');
  expect(textOf((await send('a', { requestState, inputResponses })).result)).toBe('ran delete_journal');
  expect(textOf((await send('a', { requestState, inputResponses })).result)).toMatch(/pending/);
  expect(notes.calls).toHaveLength(1);
});

test('a call and its answered question count once against a rate limit, and each replay counts again', async () => {
  await sluice.admin('PUT', '/roles/slow', { rules: [{ effect: 'ask' }], rateLimit: { calls: 1, seconds: 2e9 } });
  const send = await senderWith('slow');
  const { requestState, inputRequests } = (await send('a')).result;
  const answer = { action: 'accept', content: { allow: 'this tool for 1 hour' } };
  const round = { requestState, inputResponses: { [Object.keys(inputRequests)[0]]: answer } };
  expect(textOf((await send('a', round)).result)).toBe('ran delete_journal');
  expect(textOf((await send('a', round)).result)).toMatch(/limited to 1 calls/);
});

test("an older client's question stays open when approvals last longer than a timer can", async () => {
  await sluice.admin('PUT', '/settings/limits', { approvalLifeSeconds: 30 * 86_400 });
  const onElicit = () => ({ action: 'accept', content: { allow: 'this call' } });
  const agent = await sluice.agent({ role: 'standard', onElicit });
  expect(textOf(await agent.execute(DELETE))).toBe('ran delete_journal');
});

test('an approval that has expired runs nothing', async () => {
  const agent = await sluice.agent({ role: 'standard' });
  const id = await pendingId(agent);
  await sluice.admin('PUT', '/settings/limits', { approvalLifeSeconds: 1 });
  await approve(id);
  await expect.poll(async () => (await sluice.admin('GET', `/approvals/${id}`)).status).toBe('expired');
  expect(await pendingId(agent)).not.toBe(id);
  expect(notes.calls).toEqual([]);
});
