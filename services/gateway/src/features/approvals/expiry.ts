// When approvals and grants end.
import type { Queryable } from '@sluice/database';
import type { OnAccessEnded } from '../../access/callers/access-ended.ts';

/** An approval's status as SQL, taking its expiry into account. */
export const STATUS = `case when status in ('pending', 'approved') and expires_at <= now() then 'expired' else status end`;

/** SQL for an approval's arguments being kept: until it expires undecided, or for a day after that if it was decided. */
export const KEEPS_ARGUMENTS = `expires_at > now() - case when status = 'pending' then interval '0' else interval '1 day' end`;

/** SQL for the time `seconds` from now, or for the expiry of the caller's key if that is sooner. Both are SQL expressions. */
export const expiryAfter = (seconds: string, callerId: string) =>
  `least(now() + make_interval(secs => ${seconds}),
     (select keys.expires_at from gateway.keys where starts_with(${callerId}, 'key:') and keys.id = substr(${callerId}, 5)))`;

/** Deletes the grants that meet a condition, and gives how many there were. Commit it with the topic `grants`. */
export async function endGrants(transaction: Queryable, condition: string, values: unknown[]): Promise<number> {
  const ended = await transaction.query<{ id: string }>(
    `delete from gateway.grants where ${condition} returning id`,
    values,
  );
  await transaction.query(
    'update gateway.approvals set grant_expires_at = least(grant_expires_at, now()) where grant_id = any($1)',
    [ended.map(({ id }) => id)],
  );
  return ended.length;
}

async function endApprovals(transaction: Queryable, condition: string, value: string) {
  await transaction.query(`update gateway.approvals set expires_at = now() where expires_at > now() and ${condition}`, [
    value,
  ]);
}

/** Ends a removed integration's approvals and grants, so that a new integration of the same name inherits none. */
export async function purgeApprovals(transaction: Queryable, integration: string) {
  await endGrants(transaction, 'integration = $1', [integration]);
  await endApprovals(transaction, `split_part(tool, '__', 1) = $1`, integration);
}

/** Ends the approvals and grants of a key that was revoked, or of a person who lost access. */
export const endApprovalsOf: OnAccessEnded = async (transaction, whose) => {
  const [condition, id] = 'callerId' in whose ? ['caller_id = $1', whose.callerId] : ['person_id = $1', whose.personId];
  await endGrants(transaction, condition, [id]);
  await endApprovals(transaction, condition, id);
};

/** `oldest` is the start of the audit's retention, for which approvals are kept too. */
export async function sweepApprovals(database: Queryable, oldest: Date) {
  await database.query(`delete from gateway.spent_rounds where expires_at < now() - interval '1 hour'`);
  await database.query(
    `update gateway.approvals set arguments = null where arguments is not null and not ${KEEPS_ARGUMENTS}`,
  );
  await database.query('delete from gateway.approvals where expires_at < $1', [oldest]);
}
