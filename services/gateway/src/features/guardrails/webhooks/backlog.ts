// Reports and trims the delivery queue. It can hold millions of events, so nothing here reads all of their rows. Event
// ids begin with their time, which makes the primary key an index by age.
import type { WebhookStatus } from '@sluice/contracts';
import type { Queryable } from '@sluice/database';
import { isoTimestamp, withoutNulls } from '../../../platform/database/rows.ts';

export const RETENTION_DAYS = 7;
/** Rows deleted by one statement, so that no statement runs for long. */
const DELETION_BATCH = 10_000;

/** The record of a write that is still running has been queued, but is not part of the backlog. */
const WAITING = 'from gateway.webhook_events where webhook = $1 and (attempts > 0 or due_at <= now())';

export async function readStatus(database: Queryable, webhook: string): Promise<WebhookStatus> {
  const [status] = withoutNulls(
    await database.query<WebhookStatus>(
      `select backlog, (select ${isoTimestamp('created_at')} ${WAITING} order by id limit 1) as "oldestAt",
         ${isoTimestamp('delivered_at')} as "deliveredAt", last_error as "lastError"
       from (select count(*) as backlog ${WAITING}) waiting left join gateway.webhook_states on webhook = $1`,
      [webhook],
    ),
  );
  return status ?? { backlog: 0 };
}

/** The webhooks that have events, found with one look into the index for each. */
const QUEUED_WEBHOOKS = `with recursive queued (webhook) as (
  select min(webhook) from gateway.webhook_events
  union all select (select min(webhook) from gateway.webhook_events where webhook > queued.webhook)
  from queued where queued.webhook is not null)
  select webhook from queued where webhook is not null`;

/** Deletes a webhook's events that meet a condition, oldest first, and counts them. */
async function deleteOldest(database: Queryable, webhook: string, condition: string): Promise<number> {
  for (let total = 0; ; ) {
    const [{ count = 0 } = {}] = await database.query<{ count: number }>(
      `with deleted as (
         delete from gateway.webhook_events where webhook = $1 and ${condition} and id = any(array(
           select id from gateway.webhook_events where webhook = $1 order by id limit ${DELETION_BATCH})) returning 1)
       select count(*) from deleted`,
      [webhook],
    );
    total += count;
    if (count < DELETION_BATCH / 2) return total;
  }
}

const IS_REMOVED = `webhook not in (select name from gateway.declarations where kind = 'webhook')`;

/** Deletes what is kept for webhooks that have been removed. */
export async function purgeRemoved(database: Queryable) {
  await database.query(`delete from gateway.webhook_states where ${IS_REMOVED}`);
  for (const { webhook } of await database.query<{ webhook: string }>(`${QUEUED_WEBHOOKS} and ${IS_REMOVED}`))
    await deleteOldest(database, webhook, IS_REMOVED);
}

/** Deletes the events that have waited too long, and counts them by webhook. */
export async function expireEvents(database: Queryable) {
  const expired: { webhook: string; count: number }[] = [];
  for (const { webhook } of await database.query<{ webhook: string }>(QUEUED_WEBHOOKS)) {
    const count = await deleteOldest(database, webhook, `created_at < now() - interval '${RETENTION_DAYS} days'`);
    if (count > 0) expired.push({ webhook, count });
  }
  return expired;
}
