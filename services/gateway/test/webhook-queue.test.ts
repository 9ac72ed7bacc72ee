import { randomBytes } from 'node:crypto';
import { migrate } from '@sluice/database';
import { createLogger } from '@sluice/service';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { newDatabase } from '../../../test/support/database.ts';
import { expireEvents, purgeRemoved, readStatus } from '../src/features/guardrails/webhooks/backlog.ts';
import { claimEvents, listDeliverable, releaseLeases } from '../src/features/guardrails/webhooks/queue.ts';
import { createAudit } from '../src/platform/audit/audit.ts';
import { firstIdAt } from '../src/platform/audit/record.ts';
import { buildSnapshot } from '../src/platform/configuration/snapshot.ts';
import { createSecrets } from '../src/platform/crypto/secrets.ts';
import { MIGRATIONS } from '../src/platform/database/migrations/index.ts';
import { createOutbox } from '../src/platform/events/outbox.ts';
import { exportUsage, readUsage } from '../src/platform/usage/report.ts';
import { gatewayDatabase } from './gateway-database.ts';

const database = await gatewayDatabase();
const snapshot = buildSnapshot([
  { kind: 'webhook', name: 'siem', value: { url: 'https://example.com', events: ['*'] } },
]);
const secrets = createSecrets([randomBytes(32).toString('base64')]);
const outbox = createOutbox({ configStore: { snapshot }, secrets, baseUrl: () => 'https://sluice.example.com' });

const outcomesFor = async (replica) =>
  (await claimEvents(database, 'siem', replica)).map(({ body }) => JSON.parse(body).data.outcome);
const publish = () => outbox.publish(database, { type: 'integration.up', page: '', data: { outcome: 'up' } });
const passTime = (interval) =>
  database.query(
    'update gateway.webhook_events set due_at = due_at - $1::interval, created_at = created_at - $1::interval',
    [interval],
  );

beforeEach(() => database.query('truncate gateway.webhook_events, gateway.webhook_states'));

test('a write is one event, with its outcome, or with `sent` if its replica died', async () => {
  const audit = createAudit(database, createLogger('silent'), outbox, []);
  const [finished, abandoned] = [1, 2].map(() =>
    audit.begin({ kind: 'call', callerId: 'key:1', caller: 'ci', action: 'tools/call' }),
  );
  await Promise.all([audit.commit(finished), audit.commit(abandoned)]);
  expect(await readStatus(database, 'siem')).toMatchObject({ backlog: 0 });
  audit.finish(finished, 'ok');
  await audit.close();
  expect(await outcomesFor('a')).toEqual(['ok']);
  await passTime('12 minutes');
  expect(await outcomesFor('a')).toEqual(['ok', 'sent']);
});

test('one replica at a time is given the events', async () => {
  await publish();
  const claims = await Promise.all(['a', 'b'].map(outcomesFor));
  expect(claims.flat()).toEqual(['up']);
  const [holder, other] = claims[0].length > 0 ? ['a', 'b'] : ['b', 'a'];
  await releaseLeases(database, holder);
  expect(await outcomesFor(other)).toEqual(['up']);
});

test('an event outlasts six days without delivery, and not eight', async () => {
  await publish();
  await passTime('6 days');
  expect(await expireEvents(database)).toEqual([]);
  await passTime('2 days');
  expect(await expireEvents(database)).toEqual([{ webhook: 'siem', count: 1 }]);
});

test('a long backlog expires from its oldest end, and is deleted with its webhook', async () => {
  await database.query(
    `insert into gateway.webhook_events (webhook, id, body, created_at, due_at)
     select webhook, to_char(n, '000000'), '{}', now() - case when n <= size - 5 then interval '8 days' else '0' end, now()
     from (values ('siem', 10100), ('chat', 6)) sizes (webhook, size), generate_series(1, size) n`,
  );
  expect(await expireEvents(database)).toEqual([
    { webhook: 'chat', count: 1 },
    { webhook: 'siem', count: 10_095 },
  ]);
  expect(await readStatus(database, 'siem')).toMatchObject({ backlog: 5 });
  expect(await listDeliverable(database, ['siem', 'quiet'], 'a')).toEqual(['siem']);
  await purgeRemoved(database);
  expect(await listDeliverable(database, ['siem', 'chat'], 'a')).toEqual([]);
});

test('a long export of usage has each row once, in order', async () => {
  await database.query(
    `insert into gateway.daily_usage select 'tool', '', date '2027-01-01' + day, n, n, 1, 0, 0, 1.5, 9, 2
     from generate_series(0, 2) day, generate_series(1000, 2499) n`,
  );
  const csv = await exportUsage(database, { by: 'tool', since: '2027-01-01', until: '2027-01-03' });
  const [, ...lines] = (await csv.toArray()).join('').trim().split('\r\n');
  expect(lines).toEqual([...new Set(lines)].sort());
  expect([lines.length, lines[0]]).toEqual([4500, '2027-01-01,1000,1000,1,0,0,2,9,2,7']);
});

test('the calls of an earlier version count towards usage after the upgrade', async () => {
  const earlier = await newDatabase();
  onTestFinished(() => earlier.close());
  await migrate(
    earlier,
    'gateway',
    MIGRATIONS.slice(
      0,
      MIGRATIONS.findIndex(([name]) => name === 'guardrails'),
    ),
  );
  for (const [at, outcome] of ['ok', 'upstream_down', 'rate_limited'].entries()) {
    await earlier.query(
      `insert into gateway.audit (id, at, kind, caller_id, caller, action, tool, access, outcome, tokens_before, tokens_after)
       values ($1, now(), 'call', 'key:1', 'ci', 'tools/call', 'git__log', 'read', $2, 10, 4)`,
      [firstIdAt(at), outcome],
    );
  }
  await migrate(earlier, 'gateway', MIGRATIONS);
  const counts = { calls: 3, errors: 1, refusals: 1, tokensSaved: 18 };
  expect((await readUsage(earlier, { by: 'caller', integration: 'git' })).items).toMatchObject([
    { name: 'ci', ...counts },
  ]);
  expect((await readUsage(earlier, { by: 'tool' })).items).toMatchObject([{ name: 'git__log', ...counts }]);
});
