// Keeps runs between requests. A run is `running` on one replica at a time, which renews its lease. If the lease ends,
// the run becomes `interrupted` for good: nobody takes it over, so no write can be sent twice.
import { promisify } from 'node:util';
import { deserialize, serialize } from 'node:v8';
import { brotliCompress, brotliDecompress, constants } from 'node:zlib';
import { type Settings, SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Secrets } from '../../platform/crypto/secrets.ts';
import { FairQueue } from '../../platform/workers/fair-queue.ts';

export const LEASE_SECONDS = 10;
/** The database driver decodes a piece of this size in a few milliseconds, so reading one does not stall other callers. */
const PIECE_BYTES = 512 * 1024;
/** What a run counts against its caller's quota at least, which bounds their number too. */
const MIN_STORED_BYTES = 64 * 1024;
/** A run is in memory twice while it is stored or loaded. */
const TRANSFERS = { concurrency: 2, maxWaiting: 4096, maxWaitingPerCaller: 1024 };

export const runPiecePurpose = (run: string, piece: number | string, pieces: number | string) =>
  `script run ${run} ${piece}/${pieces}`;
export const runWritePurpose = (run: string, call: number | string) => `script write ${run} ${call}`;

/** A call that is not a read. It is `unknown` from just before it is sent until it is answered. */
export interface Write {
  call: number;
  tool: string;
  /** Its arguments, with long values clipped. */
  summary: string;
  outcome: 'unknown' | 'done' | 'failed' | 'unsent';
}

export type RunStatus = 'running' | 'paused' | 'ended' | 'interrupted';

const interrupted = () =>
  new SluiceError('state_lost', 'The run was taken for interrupted while this gateway replica was not responding.', '');

export function createRunStore<Payload>(database: Database, secrets: Secrets, settings: () => Settings) {
  const lifeSeconds = () => settings().scripting.pausedLifeSeconds;
  const RENEW = `update gateway.script_runs set lease_until = now() + make_interval(secs => ${LEASE_SECONDS})
    where id = $1 and status = 'running' returning id`;

  const transfers = new FairQueue(TRANSFERS);

  async function replacePieces(run: string, callerId: string, payload: Payload): Promise<number> {
    const params = { [constants.BROTLI_PARAM_QUALITY]: 1 };
    const bytes = await promisify(brotliCompress)(serialize(payload), { params, chunkSize: PIECE_BYTES });
    const [others] = await database.query<{ bytes: number }>(
      `select coalesce(sum(stored_bytes), 0)::float8 as bytes from gateway.script_runs
       where caller_id = $2 and id <> $1 and expires_at > now()`,
      [run, callerId],
    );
    if ((others?.bytes ?? 0) + bytes.length > settings().results.quotaBytes)
      throw new SluiceError('result_too_large', 'Your stored runs would exceed results.quotaBytes.', '');
    await database.query('delete from gateway.script_pieces where run = $1', [run]);
    const pieces = Math.ceil(bytes.length / PIECE_BYTES);
    for (let piece = 0; piece < pieces; piece++) {
      const plain = bytes.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES);
      const encrypted = secrets.seal(runPiecePurpose(run, piece, pieces), plain);
      await database.query('insert into gateway.script_pieces values ($1, $2, $3, $4)', [
        run,
        piece,
        pieces,
        encrypted,
      ]);
    }
    return Math.max(MIN_STORED_BYTES, bytes.length);
  }

  async function loadPieces(run: string): Promise<Payload> {
    const parts: Buffer[] = [];
    for (let pieces = 1; parts.length < pieces; ) {
      const [row] = await database.query<{ pieces: number; sealed: Buffer }>(
        'select pieces, sealed from gateway.script_pieces where run = $1 and piece = $2',
        [run, parts.length],
      );
      if (!row) throw new SluiceError('not_found', 'The run has expired.');
      pieces = row.pieces;
      parts.push(secrets.open(runPiecePurpose(run, parts.length, pieces), row.sealed));
    }
    return deserialize(await promisify(brotliDecompress)(Buffer.concat(parts), { chunkSize: PIECE_BYTES }));
  }

  return {
    /** Stores a run as running on this replica. */
    create: (run: string, callerId: string, program: string) =>
      database.query(
        `insert into gateway.script_runs (id, caller_id, status, lease_until, expires_at, program)
         values ($1, $2, 'running', now() + make_interval(secs => ${LEASE_SECONDS}), now() + make_interval(secs => $3), $4)`,
        [run, callerId, lifeSeconds(), program],
      ),

    /**
     * Takes a paused run for this replica, or else gives its status. Undefined alike for a run that never was, has
     * expired, or is another caller's.
     */
    async claim(run: string, callerId: string): Promise<'claimed' | RunStatus | undefined> {
      const [changed] = await database.query<{ status: RunStatus }>(
        `update gateway.script_runs set status = case status when 'paused' then 'running' else 'interrupted' end,
           lease_until = now() + make_interval(secs => ${LEASE_SECONDS}), expires_at = now() + make_interval(secs => $3)
         where id = $1 and caller_id = $2 and expires_at > now()
           and (status = 'paused' or (status = 'running' and lease_until < now())) returning status`,
        [run, callerId, lifeSeconds()],
      );
      if (changed) return changed.status === 'running' ? 'claimed' : 'interrupted';
      const [row] = await database.query<{ status: RunStatus }>(
        `select status from gateway.script_runs where id = $1 and caller_id = $2
           and (expires_at > now() or (status = 'running' and lease_until > now()))`,
        [run, callerId],
      );
      return row?.status;
    },

    /** Marks as interrupted those of a caller's runs whose lease has ended. */
    expireLeases: (callerId: string) =>
      database.query(
        `update gateway.script_runs set status = 'interrupted' where caller_id = $1 and status = 'running' and lease_until < now()`,
        [callerId],
      ),

    /** The same caller's earlier runs of the same program that have not ended, unless it has been told of them. */
    listUnreported: (run: string) =>
      database.query<{ id: string; status: RunStatus; leaseUntil: Date }>(
        `select earlier.id, earlier.lease_until as "leaseUntil",
           earlier.status
         from gateway.script_runs own join gateway.script_runs earlier using (caller_id, program)
         where own.id = $1 and earlier.started_at < own.started_at and earlier.expires_at > now()
           and earlier.status <> 'ended'`,
        [run],
      ),

    markReported: (run: string) => database.query('update gateway.script_runs set program = null where id = $1', [run]),

    delete: (run: string) => database.query('delete from gateway.script_runs where id = $1', [run]),

    renewLease: (run: string) => database.query(RENEW, [run]),

    /** Throws if the run has been interrupted, and then the write must not be sent. */
    async recordWrite(run: string, { call, outcome, tool, summary }: Write) {
      const recorded = await database.query(
        `with held as (${RENEW})
         insert into gateway.script_writes select id, $2::int, $3::text, $4::bytea from held
         on conflict (run, call) do update set outcome = excluded.outcome returning call`,
        [run, call, outcome, secrets.seal(runWritePurpose(run, call), JSON.stringify({ tool, summary }))],
      );
      if (recorded.length === 0) throw interrupted();
    },

    async listWrites(run: string): Promise<Write[]> {
      const rows = await database.query<Pick<Write, 'call' | 'outcome'> & { sealed: Buffer }>(
        'select call, outcome, sealed from gateway.script_writes where run = $1 order by call',
        [run],
      );
      return rows.map(({ call, outcome, sealed }) => ({
        call,
        outcome,
        ...JSON.parse(secrets.open(runWritePurpose(run, call), sealed).toString()),
      }));
    },

    /** Lets go of a running run. Without `payload`, what was stored before is kept. */
    async release(run: string, callerId: string, status: Exclude<RunStatus, 'running'>, payload?: Payload) {
      const bytes = payload && (await transfers.run(callerId, () => replacePieces(run, callerId, payload)));
      const released = await database.query(
        `update gateway.script_runs set status = $2, stored_bytes = coalesce($3, stored_bytes),
           expires_at = now() + make_interval(secs => $4) where id = $1 and status = 'running' returning id`,
        [run, status, bytes, lifeSeconds()],
      );
      if (released.length === 0) throw interrupted();
    },

    load: (run: string, callerId: string) => transfers.run(callerId, () => loadPieces(run)),

    sweep: () => database.query('delete from gateway.script_runs where expires_at < now() and lease_until < now()'),
  };
}
