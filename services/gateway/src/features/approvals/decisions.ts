// What approvers see of approvals, and their decisions.
import {
  type Approval,
  type ApprovalScope,
  type BulkDecision,
  type BulkDecisionResult,
  describeCaller,
  type Page,
  type Principal,
  SluiceError,
} from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Caller } from '../../access/callers/caller.ts';
import type { Audit } from '../../platform/audit/audit.ts';
import { type Actor, type AuditEntry, actorFields } from '../../platform/audit/record.ts';
import type { Secrets } from '../../platform/crypto/secrets.ts';
import { isoTimestamp, type Paging, toPage } from '../../platform/database/rows.ts';
import type { SnapshotSync } from '../../platform/database/snapshot-sync.ts';
import { MB } from '../../platform/memory/process-memory.ts';
import { deciderParameters, MAY_DECIDE } from './deciders.ts';
import { expiryAfter, KEEPS_ARGUMENTS, STATUS } from './expiry.ts';
import { createGrant } from './grants.ts';
import { assertScopeFits } from './script-approval.ts';

export const APPROVAL_PURPOSE = 'approval arguments';
const DEFAULT_GRANT_MINUTES = 60;
/** A page ends early, after the approval with which its arguments pass this size. */
const MAX_PAGE_BYTES = 4 * MB;

const COLUMNS = `id, caller, person, tool, access, run, ${STATUS} as status, case when status <> 'denied' then scope end as scope,
  ${isoTimestamp('created_at')} as "createdAt", ${isoTimestamp('expires_at')} as "expiresAt", decided_by as "decidedBy",
  grant_id as "grantId", ${isoTimestamp('grant_expires_at')} as "grantExpiresAt"`;

type Decided = Pick<AuditEntry, 'digest' | 'access' | 'run'> & { id: string; tool: string };

type ApprovalFilter = Paging & { status?: Approval['status']; person?: string; id?: string };

function takeWithinPageSize<Row extends { bytes?: number }>(rows: Row[]): Row[] {
  let total = 0;
  for (const [at, { bytes = 0 }] of rows.entries()) {
    total += bytes;
    if (total > MAX_PAGE_BYTES) return rows.slice(0, at + 1);
  }
  return rows;
}

export interface DecisionParts {
  database: Database;
  secrets: Secrets;
  snapshotSync: Pick<SnapshotSync, 'commit'>;
  audit: Audit;
}

export function createDecisions({ database, secrets, snapshotSync, audit }: DecisionParts, lifeSeconds: () => number) {
  /** A list has the arguments only of approvals that can still be used. */
  async function list(principal: Principal, filter: ApprovalFilter): Promise<Page<Approval>> {
    const hasArguments = filter.id ? KEEPS_ARGUMENTS : `${STATUS} in ('pending', 'approved')`;
    const { items, cursor } = await toPage(filter, (count) =>
      database.query<Approval & { bytes?: number }>(
        `select ${COLUMNS}, case when ${hasArguments} then octet_length(arguments) end as bytes
         from gateway.approvals where ${MAY_DECIDE} and ($4::text is null or ${STATUS} = $4) and ($5::text is null or id = $5)
           and ($6::text is null or (created_at, id) < (select created_at, id from gateway.approvals where id = $6))
           and ($8::text is null or person_id = $8)
         order by created_at desc, id desc limit $7`,
        [...deciderParameters(principal), filter.status, filter.id, filter.cursor, count, filter.person],
      ),
    );
    const shown = takeWithinPageSize(items);
    const argumentsById = await loadArguments(shown.flatMap(({ id, bytes }) => (bytes ? id : [])));
    return {
      items: shown.map(({ bytes: _bytes, ...approval }) => ({
        ...approval,
        arguments: argumentsById.get(approval.id),
      })),
      cursor: shown.length < items.length ? shown.at(-1)?.id : cursor,
    };
  }

  async function loadArguments(ids: string[]): Promise<Map<string, string>> {
    const rows = await database.query<{ id: string; arguments: Buffer }>(
      'select id, arguments from gateway.approvals where id = any($1) and arguments is not null',
      [ids],
    );
    return new Map(rows.map((row) => [row.id, secrets.open(APPROVAL_PURPOSE, row.arguments).toString()]));
  }

  async function get(principal: Principal, id: string): Promise<Approval> {
    const [approval] = (await list(principal, { id })).items;
    if (!approval)
      throw new SluiceError(
        'not_found',
        'There is no such approval, or it is not yours to decide.',
        'Check the link, and who is signed in.',
      );
    return approval;
  }

  /** Approves with `consent`, or denies without. `by` may decide all of `ids`. Gives those that were still pending. */
  async function recordDecision(ids: string[], by: Actor, consent: ApprovalScope | undefined): Promise<string[]> {
    const status = consent ? 'approved' : 'denied';
    const { scope = 'call', minutes = DEFAULT_GRANT_MINUTES } = consent ?? {};
    const grant = scope === 'tool' || scope === 'integration' ? scope : undefined;
    const decided = await snapshotSync.commit(grant ? ['grants'] : [], async (transaction) => {
      const rows = await transaction.query<Decided>(
        `update gateway.approvals set status = $2, decided_by = $3, scope = $5, expires_at = ${expiryAfter('$4', 'caller_id')}
         where id = any($1) and status = 'pending' and expires_at > clock_timestamp() returning id, tool, digest, access, run`,
        [ids, status, by.name, lifeSeconds(), scope],
      );
      for (const row of rows) {
        assertScopeFits(row, scope);
        if (grant) await createGrant(transaction, row.id, grant, minutes);
      }
      return rows;
    });
    const extent = grant ? `, for the ${grant} for ${minutes} minutes` : scope === 'run' ? ', for the run' : '';
    for (const { id, ...call } of decided) {
      const entry = audit.begin({ kind: 'approval', ...actorFields(by), action: `approval ${id}${extent}`, ...call });
      audit.finish(entry, status);
    }
    await audit.flush();
    return decided.map(({ id }) => id);
  }

  return {
    list,
    get,

    /** Approves with `consent`, or denies without. */
    async decide(principal: Principal, id: string, consent: ApprovalScope | undefined): Promise<Approval> {
      await get(principal, id);
      const decided = await recordDecision([id], principal, consent);
      const approval = await get(principal, id);
      if (decided.length === 0)
        throw new SluiceError('conflict', `This approval is already ${approval.status}.`, 'The agent can ask again.');
      return approval;
    },

    /** Approves each call once, or denies it. One that is not pending, or not the principal's to decide, is skipped. */
    async decideMany(principal: Principal, { ids, decision }: BulkDecision): Promise<BulkDecisionResult> {
      const rows = await database.query<{ id: string }>(
        `select id from gateway.approvals where ${MAY_DECIDE} and id = any($4)`,
        [...deciderParameters(principal), ids],
      );
      const permitted = rows.map(({ id }) => id);
      const decided = await recordDecision(permitted, principal, decision === 'approve' ? {} : undefined);
      return { decided, skipped: ids.filter((id) => !decided.includes(id)) };
    },

    /** Records the answer that a caller's client got from its person: approves with `consent`, or declines without. */
    async answerInClient(id: string, { id: callerId, name, person }: Caller, consent: ApprovalScope | undefined) {
      const by = { id: callerId, name: `${describeCaller({ caller: name, person })}, asked in the client`, person };
      const decided = await recordDecision([id], by, consent);
      // Unlike a denial on the page, this one ends at once, so that the person can be asked again.
      if (decided.length > 0 && !consent)
        await database.query('update gateway.approvals set expires_at = now() where id = $1', [id]);
    },
  };
}
