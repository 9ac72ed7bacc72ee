// What keeps an admin's change from doing something else than it says: versions, checks of patterns, and partial edits.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ping } from './support/agent.ts';
import { notesTools, serveCatalog } from './support/catalog-server.ts';
import { runAgainst } from './support/command.ts';
import { startIdentityProvider } from './support/identity-provider.ts';
import { scratch } from './support/processes.ts';
import { SECRETS, startSluice } from './support/sluice.ts';

let sluice, notes, provider;

beforeAll(async () => {
  [notes, provider] = await Promise.all([serveCatalog(), startIdentityProvider({ ada: {} })]);
  sluice = await startSluice({
    config: {
      identity: {
        provider: provider.settings,
        defaultRoles: ['all-tools', 'no-deletes'],
        issuers: {
          ci: {
            issuer: provider.settings.issuer,
            audience: 'sluice',
            rules: [{ claims: { sub: 'ci' }, roles: ['no-deletes'] }],
          },
        },
      },
      mcpServers: { notes: notes.settings },
      roles: {
        'no-deletes': { rules: [{ effect: 'deny', tools: ['delete_*'] }] },
        'from-before': { rules: [{ effect: 'deny', access: [] }] },
      },
    },
  });
});
afterAll(() => Promise.all([sluice.stop(), notes.stop(), provider.stop()]));

async function refusal(method, path, body) {
  const headers = { authorization: `Bearer ${SECRETS.SLUICE_ADMIN_TOKEN}`, 'content-type': 'application/json' };
  const response = await fetch(`${sluice.base}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  return (await response.json()).error;
}

describe('a version', () => {
  const bodies = () => ({
    '/integrations/versioned': [notes.settings, { ...notes.settings, disabled: true }],
    '/roles/versioned': [{ rules: [] }, { rules: [{ effect: 'deny' }] }],
    '/toolsets/versioned-set': [{ tools: [] }, { tools: ['notes__*'] }],
    '/settings/audit': [{ retentionDays: 5 }, { retentionDays: 6 }],
  });

  test.each(['/integrations/versioned', '/roles/versioned', '/toolsets/versioned-set', '/settings/audit'])(
    'of %s lets one of two writers through',
    async (path) => {
      const [first, second] = bodies()[path];
      const { version } = await sluice.admin('PUT', path, first);
      expect((await sluice.admin('PUT', path, first)).version).toBe(version);
      const writes = [1, 2].map(() => sluice.admin('PUT', path, second, { 'if-match': `"${version}"` }));
      const outcomes = (await Promise.allSettled(writes)).map(({ reason }) => reason?.code ?? 'saved');
      expect(outcomes.sort()).toEqual(['saved', 'version_conflict']);
    },
  );
});

describe('a rule', () => {
  const deny = (members) => ({ rules: [{ effect: 'allow' }, { effect: 'deny', ...members }] });

  test.each([
    [{ access: [] }, 'access', 'empty'],
    [{ tools: [] }, 'tools', 'empty'],
    [{ tools: ['apend_note'] }, 'tools', 'Did you mean "append_note"'],
    [{ tools: ['Append_*'] }, 'tools', 'exactly as in "append_note"'],
    [{ tools: ['append_note delete_journal'] }, 'tools', 'separately'],
    [{ integrations: ['Not*'] }, 'integrations', 'no capitals'],
  ])('with %j is refused at its member', async (members, member, words) => {
    expect(await refusal('PUT', '/roles/void', deny({ integrations: ['notes'], ...members }))).toMatchObject({
      field: `rules.1.${member}`,
      detail: expect.stringContaining(words),
    });
  });

  test('may name a tool that does not exist yet, with a warning', async () => {
    const { warnings } = await sluice.admin('PUT', '/roles/ahead', deny({ tools: ['drop_database', 'append_notes*'] }));
    expect(warnings.map(({ neverMatches }) => neverMatches)).toEqual([false, false]);
  });

  test('is flagged if it leaves out the class of a tool that it names', async () => {
    const { warnings } = await sluice.admin('PUT', '/roles/narrow', deny({ tools: ['append_note'], access: ['read'] }));
    expect(warnings).toMatchObject([{ field: 'rules.1.access', message: expect.stringContaining('class write') }]);
  });

  test('from the file that can never match still loads, and is flagged', async () => {
    expect((await runAgainst(sluice, 'roles', 'list')).stdout).toContain('Warning: from-before, rules.0.access');
  });

  test("of a person's other role counts in the preview of their key", async () => {
    await provider.signIn(sluice.base, 'ada');
    const allowed = async (person) =>
      (await sluice.admin('POST', '/roles/reach', { roles: ['all-tools'], person })).items.find(
        ({ integration }) => integration === 'notes',
      ).allow;
    expect(await allowed()).toContain('delete_journal');
    expect(await allowed('ada@example.com')).toEqual(['read_note', 'append_note']);
  });
});

test('a misspelt tool is refused in a toolset and in a hook too', async () => {
  const hook = {
    url: notes.settings.url,
    secret: `whsec_${'A'.repeat(32)}`,
    integrations: ['notes'],
    tools: ['apend_note'],
  };
  expect(await refusal('PUT', '/hooks/typo', hook)).toMatchObject({ field: 'tools' });
  expect(await refusal('PUT', '/toolsets/typo', { tools: ['notes__Read_note'] })).toMatchObject({ field: 'tools' });
});

test('removing an integration names all that use it', async () => {
  await sluice.admin('PUT', '/integrations/used', notes.settings);
  await sluice.admin('PUT', '/roles/user', { rules: [{ effect: 'allow', integrations: ['used'] }] });
  await sluice.admin('PUT', '/toolsets/using', { tools: ['used__*'] });
  expect((await refusal('DELETE', '/integrations/used', {})).message).toContain(
    'the role "user" and the toolset "using"',
  );
});

test('removing a role names the platforms whose tokens get it', async () => {
  const { items } = await sluice.admin('GET', '/roles/no-deletes/dependants');
  expect(items.map(({ name }) => name)).toEqual(['identity.defaultRoles', 'identity.issuers.ci']);
});

test('the playground asks to confirm a destructive tool that the call itself is the first to list', async () => {
  const late = await serveCatalog('not a list');
  onTestFinished(late.stop);
  expect(await sluice.admin('PUT', '/integrations/late', late.settings)).toMatchObject({ state: 'down' });
  late.tools = notesTools();
  const call = { roles: ['all-tools'], name: 'late__delete_journal', arguments: '{}', allowDestructive: false };
  expect(await refusal('POST', '/playground/call', call)).toMatchObject({ field: 'allowDestructive' });
  expect(late.calls).toEqual([]);
});

test('an integration that becomes personal shows no tools until somebody connects', async () => {
  await sluice.admin('PUT', '/integrations/now-personal', notes.settings);
  const changed = await sluice.admin('PATCH', '/integrations/now-personal', { auth: { type: 'token' } });
  expect(changed).toMatchObject({ state: 'personal', toolCount: 0 });
});

test('a second rotation leaves the grace of the first, and one without grace ends both', async () => {
  const first = await sluice.newKey();
  const rotate = (graceSeconds) => sluice.admin('POST', `/keys/${first.id}/rotate`, { graceSeconds });
  const keys = [first, await rotate(7200), await rotate(3600)];
  const statuses = () => Promise.all(keys.map(async ({ key }) => (await ping(sluice.url, key)).status));
  expect(await statuses()).toEqual([200, 200, 200]);
  expect(keys[2].graceUntil).toBe(keys[1].graceUntil);
  keys.push(await rotate(0));
  expect(await statuses()).toEqual([401, 401, 401, 200]);
});

test('an expired key is not rotated', async () => {
  const expiresAt = new Date(Date.now() + 1500);
  const { id, key } = await sluice.admin('POST', '/keys', { name: 'brief', roles: ['standard'], expiresAt });
  await expect.poll(async () => (await ping(sluice.url, key)).status).toBe(401);
  expect((await refusal('POST', `/keys/${id}/rotate`, {})).message).toContain('expired');
});

test('the audit takes a bare date, and gives the reason of a refused change', async () => {
  await refusal('DELETE', '/roles/standard', {});
  const { items } = await sluice.admin('GET', '/audit?kind=admin&failed=true&since=2020-01-01&caller=ADMIN');
  expect(items[0]).toMatchObject({ outcome: 'read_only', reason: 'standard is a built-in role.' });
  expect((await sluice.admin('GET', '/audit?until=2020-01-01')).items).toEqual([]);
});

test('the command line imports what works, then disables a tool and removes a header', async () => {
  const file = join(scratch(), 'servers.json');
  const good = { ...notes.settings, headers: { 'X-Team': 'ops' } };
  const mcpServers = { good, absent: { command: 'no-such-program' }, malformed: { url: 'nowhere' } };
  writeFileSync(file, JSON.stringify({ mcpServers }));
  const { stdout, stderr } = await runAgainst(sluice, 'import', file, '--test', '--partial');
  expect(stdout).toMatch(/its command was not found.*Imported 1 integration/s);
  expect(stderr).toContain('Left out malformed');

  await runAgainst(sluice, 'tools', 'disable', 'good__read_note');
  await runAgainst(sluice, 'integrations', 'edit', 'good', '--unset', 'X-Team');
  expect(await sluice.admin('GET', '/tools/good__read_note')).toMatchObject({ disabled: true });
  expect(await sluice.admin('GET', '/integrations/good')).toMatchObject({ toolCount: 2, secretNames: [] });
});

test('the command line removes a client secret that is named like a header', async () => {
  const auth = { type: 'oauth', clientId: 'sluice', clientSecret: 'a-client-secret' };
  await sluice.admin('PUT', '/integrations/signing-in', { ...notes.settings, auth });
  const settings = '{"headers": {"X-One": "1"}}';
  const flags = ['--unset', 'auth.clientSecret', '--header', 'X-Two: 2', '--settings', settings];
  await runAgainst(sluice, 'integrations', 'edit', 'signing-in', ...flags);
  expect((await sluice.admin('GET', '/integrations/signing-in')).secretNames).toEqual(['X-One', 'X-Two']);
});
