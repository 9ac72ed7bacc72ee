import { randomBytes, randomUUID } from 'node:crypto';
import { type Approval, type ApprovalScope, SluiceError } from '@sluice/contracts';
import type { Caller } from '../../access/callers/caller.ts';
import type { Tool } from '../../integrations/catalog/tool.ts';
import { actorFields } from '../../platform/audit/record.ts';
import type { ConfigStore } from '../../platform/configuration/config-store.ts';
import type { Outbox } from '../../platform/events/outbox.ts';
import { MB } from '../../platform/memory/process-memory.ts';
import { APPROVAL_PURPOSE, createDecisions, type DecisionParts } from './decisions.ts';
import { expiryAfter, STATUS, sweepApprovals } from './expiry.ts';
import { settleCoveredApprovals } from './grants.ts';
import { describeScriptCalls, type ScriptApproval, summariseTools } from './script-approval.ts';

const MAX_PENDING_PER_CALLER = 100;
/** Their arguments together, which the database keeps. */
const MAX_PENDING_BYTES_PER_CALLER = 16 * MB;

interface ApprovalRequest {
  /** A digest of the caller, the definition, its class, the exact arguments and who must approve. */
  binding: string;
  caller: Caller;
  tool: Pick<Tool, 'name' | 'digest' | 'access'>;
  argumentsJson: string;
  approvers: string[];
  /** When the call was first made, which is what its relative times were resolved against. */
  at: number;
  /** The script run that makes the calls. */
  run?: string;
}

interface ApprovedCall {
  id: string;
  /** When the call was first made. */
  at: number;
}

export type Approvals = ReturnType<typeof createApprovals>;

/** Asks for approvals on behalf of calls, and spends them. */
export function createApprovals(parts: DecisionParts & { configStore: Pick<ConfigStore, 'snapshot'>; outbox: Outbox }) {
  const { database, secrets, configStore, outbox } = parts;
  const lifeSeconds = () => configStore.snapshot.settings.limits.approvalLifeSeconds;

  /** Gives the pending or denied approval of this call, and creates a pending one if there is neither. */
  async function request({ binding, caller, tool, argumentsJson, approvers, at, run }: ApprovalRequest) {
    return database.transaction(async (transaction) => {
      await transaction.query('select pg_advisory_xact_lock(hashtext($1))', [`sluice approvals ${caller.id}`]);
      const open = await transaction.query<{ id: string; status: string; binding: string; bytes: number }>(
        `select id, status, binding, octet_length(arguments) as bytes from gateway.approvals
           where caller_id = $1 and expires_at > now() and (status = 'pending' or (binding = $2 and status in ('approved', 'denied')))`,
        [caller.id, binding],
      );
      const same = open.find((row) => row.binding === binding);
      if (same) return { id: same.id, denied: same.status === 'denied' };
      const bytes = open.reduce((total, row) => total + row.bytes, 0);
      if (open.length >= MAX_PENDING_PER_CALLER || bytes >= MAX_PENDING_BYTES_PER_CALLER) {
        throw new SluiceError(
          'rate_limited',
          `${open.length} of your calls already wait for approval.`,
          'Have those decided first.',
        );
      }
      const id = randomBytes(12).toString('hex');
      await transaction.query(
        `insert into gateway.approvals (id, binding, caller_id, caller, person_id, tool, digest, access, arguments, approvers, created_at, expires_at, run, person, roles)
           values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, ${expiryAfter('$12', '$3')}, $13, $14, $15)`,
        [
          id,
          binding,
          caller.id,
          caller.name,
          caller.personId,
          tool.name,
          tool.digest,
          tool.access,
          secrets.seal(APPROVAL_PURPOSE, argumentsJson),
          approvers,
          new Date(at),
          lifeSeconds(),
          run,
          caller.person && JSON.stringify(caller.person),
          caller.roles,
        ],
      );
      // This replica may not have loaded a grant that was given a moment ago.
      await settleCoveredApprovals(transaction, caller.id);
      const [stored] = await transaction.query<{ status: string }>(
        'select status from gateway.approvals where id = $1',
        [id],
      );
      if (stored?.status === 'pending') {
        const data = { id, ...actorFields(caller), tool: tool.name, access: tool.access, approvers };
        await outbox.publish(transaction, { type: 'approval.requested', page: `approvals/${id}`, data, argumentsJson });
      }
      return { id, denied: false };
    });
  }

  /** Returns false if another call has used the approval, or it has expired. */
  async function spend(id: string): Promise<boolean> {
    const rows = await database.query(
      `update gateway.approvals set status = 'used'
         where id = $1 and status = 'approved' and expires_at > now() returning id`,
      [id],
    );
    return rows.length > 0;
  }

  return {
    ...createDecisions(parts, lifeSeconds),
    request,
    spend,

    async findApproved(binding: string): Promise<ApprovedCall | undefined> {
      const [row] = await database.query<Omit<ApprovedCall, 'at'> & { at: Date }>(
        `select id, created_at as at from gateway.approvals
         where binding = $1 and status = 'approved' and expires_at > now()`,
        [binding],
      );
      return row && { ...row, at: row.at.getTime() };
    },

    /** Undoes `spend`. */
    restore: ({ id }: ApprovedCall) =>
      database.query(`update gateway.approvals set status = 'approved' where id = $1`, [id]),

    /** One approval for all the calls that a run waits on. Gives its id. */
    async requestForScript(script: ScriptApproval & Pick<ApprovalRequest, 'caller' | 'approvers'>): Promise<string> {
      const { run, caller, approvers } = script;
      const argumentsJson = describeScriptCalls(script);
      if (argumentsJson.length > MAX_PENDING_BYTES_PER_CALLER)
        throw new SluiceError(
          'request_too_large',
          'The calls that need approval are too large to show.',
          'Make fewer at once.',
        );
      const binding = `${run} ${randomUUID()}`;
      const tool = summariseTools(script);
      return (await request({ binding, caller, tool, argumentsJson, approvers, at: Date.now(), run })).id;
    },

    /**
     * Gives the decision on a run's approval, and uses the approval up. `ended` means that it has expired or has become a
     * grant, so that the calls must be tried again.
     */
    async takeDecision(id: string): Promise<'pending' | 'denied' | 'approved' | 'approved for the run' | 'ended'> {
      const [row] = await database.query<{ status: Approval['status']; scope: ApprovalScope['scope'] }>(
        `select ${STATUS} as status, scope from gateway.approvals where id = $1`,
        [id],
      );
      if (row?.status === 'pending' || row?.status === 'denied') return row.status;
      if (row?.status !== 'approved' || !(await spend(id))) return 'ended';
      return row.scope === 'run' ? 'approved for the run' : 'approved';
    },

    /** True only the first time for a `requestState`'s nonce, so that an approved call cannot be continued twice. */
    async spendNonce(nonce: string, expiresAt: number): Promise<boolean> {
      const rows = await database.query(
        'insert into gateway.spent_rounds values ($1, $2) on conflict do nothing returning nonce',
        [nonce, new Date(expiresAt)],
      );
      return rows.length > 0;
    },

    restoreNonce: (nonce: string) => database.query('delete from gateway.spent_rounds where nonce = $1', [nonce]),

    async countPending(): Promise<number> {
      const [row] = await database.query<{ count: number }>(
        `select count(*) from gateway.approvals where status = 'pending' and expires_at > now()`,
      );
      return row?.count ?? 0;
    },

    sweep: (oldest: Date) => sweepApprovals(database, oldest),
  };
}
