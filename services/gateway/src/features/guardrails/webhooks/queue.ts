// The delivery queue in Postgres.
import type { Queryable } from '@sluice/database';

const BATCH_SIZE = 1000;
export const LEASE_SECONDS = 20;

/** An event is retried after 1 s, doubling to 16 s. Once it is an hour old, every 5 minutes. */
const RETRY_DELAY = `case when created_at > now() - interval '1 hour' then 2 ^ least(attempts, 4) else 300 end * interval '1 s'`;

export interface QueuedEvent {
  id: string;
  body: string;
  hasArguments: boolean;
  attempts: number;
  /** Batches in a row of which the receiver has accepted nothing. */
  failures: number;
}

/** SQL for whether the replica `$2` must leave a webhook alone: it is paused, or leased to another. */
const isBlocked = (webhook: string) => `exists (select from gateway.webhook_states
  where webhook = ${webhook} and (paused_until > now() or (replica <> $2 and leased_until > now())))`;

/** Those of the webhooks that have events, and that this replica may deliver to now. */
export async function listDeliverable(database: Queryable, webhooks: string[], replica: string): Promise<string[]> {
  const rows = await database.query<{ name: string }>(
    `select name from unnest($1::text[]) name,
       lateral (select from gateway.webhook_events where webhook = name order by id limit 1) queued
     where not ${isBlocked('name')}`,
    [webhooks, replica],
  );
  return rows.map(({ name }) => name);
}

/** The events that are due, new ones first. Empty while the webhook is paused, or leased to another replica. */
export const claimEvents = (database: Queryable, webhook: string, replica: string) =>
  database.query<QueuedEvent>(
    `with due as (
       select id, body, attempts, arguments is not null as "hasArguments" from gateway.webhook_events
       where webhook = $1 and due_at <= now() and not ${isBlocked('$1')}
       order by attempts, due_at limit ${BATCH_SIZE}),
     lease as (
       insert into gateway.webhook_states as state (webhook, replica, leased_until)
       select $1, $2, now() + interval '${LEASE_SECONDS} s' where exists (select from due)
       on conflict (webhook) do update set replica = $2, leased_until = excluded.leased_until
       where state.replica = $2 or state.leased_until <= now() returning failures)
     select due.*, failures from due, lease`,
    [webhook, replica],
  );

export async function readArguments(database: Queryable, webhook: string, id: string) {
  const sql = 'select arguments from gateway.webhook_events where webhook = $1 and id = $2';
  return (await database.query<{ arguments: Buffer | null }>(sql, [webhook, id]))[0]?.arguments;
}

export interface BatchOutcome {
  delivered: string[];
  failed: string[];
  error?: string;
  /** How long to send nothing to this receiver. */
  pauseSeconds: number;
}

export const settleBatch = (
  database: Queryable,
  webhook: string,
  { delivered, failed, error, pauseSeconds }: BatchOutcome,
) =>
  database.query(
    `with deleted as (delete from gateway.webhook_events where webhook = $1 and id = any($2)),
     postponed as (
       update gateway.webhook_events set attempts = attempts + 1, due_at = now() + ${RETRY_DELAY}
       where webhook = $1 and id = any($3))
     update gateway.webhook_states set last_error = $4, paused_until = now() + $5 * interval '1 s',
       failures = case when $6 then 0 else failures + 1 end, delivered_at = case when $6 then now() else delivered_at end
     where webhook = $1`,
    [webhook, delivered, failed, error, pauseSeconds, delivered.length > 0],
  );

export const releaseLeases = (database: Queryable, replica: string) =>
  database.query('update gateway.webhook_states set leased_until = now() where replica = $1', [replica]);
