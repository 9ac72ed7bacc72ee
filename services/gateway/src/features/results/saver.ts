import type { Settings } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { LRUCache } from 'lru-cache';
import { TOOL_SEPARATOR } from './store.ts';

interface StoredResult {
  handle: string;
  callerId: string;
  connectionId: string;
  /** Reading the result needs the right to each of these. */
  tools: string[];
  /** The size of the upstream's message. */
  messageBytes: number;
}

/** The values of one row of `gateway.results`, in the order of `INSERT`. */
type Row = unknown[];

const MAX_MS_PER_PIECE = 5000;
/** While more results are expected, rows wait up to these limits to share one statement and one commit. */
const BATCH = { ms: 40, rows: 32, bytes: 256 * 1024 };
/**
 * Enforcing the quota reads all of a caller's results. So each time, it frees this share of the quota too, and then is
 * skipped until this replica has stored that much again.
 */
const HEADROOM_SHARE = 1 / 128;
const MAX_TRACKED_CALLERS = 10_000;

const INSERT = `
  insert into gateway.results
    (handle, piece, pieces, caller_id, connection_id, tool, message_bytes, stored_bytes, sealed, expires_at)
  values `;

// Rows that another statement is deleting are skipped, so that two results stored at once cannot deadlock.
const EVICT = `
  with kept as (
    select handle, sum(stored_bytes) over (order by stored_at desc, handle) as bytes
    from gateway.results where caller_id = $1 and piece = 0
  )
  delete from gateway.results where (handle, piece) in (
    select handle, piece from gateway.results
    where handle = any (array(select handle from kept where bytes > $2::bigint and handle <> $3))
    for update skip locked)`;

/** Each value is a parameter of its own, because the driver would send an array of `bytea` as hexadecimal text. */
function insertRows(database: Database, rows: Row[]) {
  let parameter = 0;
  const tuples = rows.map((row) => {
    const values = row.slice(0, -1).map(() => `$${++parameter}`);
    return `(${values}, now() + make_interval(secs => $${++parameter}))`;
  });
  return database.query(INSERT + tuples.join(), rows.flat());
}

/** Returns a function that resolves once its row is committed. */
function createRowWriter(database: Database, expectsMore: () => boolean) {
  let waiting: { row: Row; resolve(written: Promise<unknown>): void }[] = [];
  let waitingBytes = 0;
  let timer: NodeJS.Timeout | undefined;

  function flush() {
    const rows = waiting.map(({ row }) => row);
    const written = insertRows(database, rows);
    for (const { resolve } of waiting) resolve(written);
    clearTimeout(timer);
    [waiting, waitingBytes, timer] = [[], 0, undefined];
  }

  return (row: Row, bytes: number) =>
    new Promise((resolve) => {
      waiting.push({ row, resolve });
      waitingBytes += bytes;
      if (expectsMore() && waiting.length < BATCH.rows && waitingBytes < BATCH.bytes)
        timer ??= setTimeout(flush, BATCH.ms);
      else flush();
    });
}

export type ResultSaver = ReturnType<typeof createResultSaver>;

/**
 * Returns a function that stores a result, and deletes the caller's oldest ones to keep within the quota. It rejects if
 * that takes too long. `expectsMore` says whether further results are about to be stored.
 */
export function createResultSaver(database: Database, expectsMore = () => false) {
  const writeRow = createRowWriter(database, expectsMore);
  const headroomByCaller = new LRUCache<string, number>({ max: MAX_TRACKED_CALLERS });

  async function enforceQuota({ callerId, handle }: StoredResult, bytes: number, quotaBytes: number) {
    const headroom = Math.floor(quotaBytes * HEADROOM_SHARE);
    const left = Math.min(headroom, headroomByCaller.get(callerId) ?? 0) - bytes;
    headroomByCaller.set(callerId, left < 0 ? headroom : left);
    if (left < 0) await database.query(EVICT, [callerId, quotaBytes - headroom, handle]);
  }

  async function save(stored: StoredResult, pieces: Uint8Array[], { lifeSeconds, quotaBytes }: Settings['results']) {
    const { handle, callerId, connectionId, messageBytes } = stored;
    const tool = stored.tools.join(TOOL_SEPARATOR);
    const bytes = pieces.reduce((total, { length }) => total + length, 0);
    if (bytes > quotaBytes) throw new RangeError(`its ${bytes} compressed bytes are more than results.quotaBytes`);
    // A result is found by its first piece, so that is written last.
    for (const [piece, sealed] of [...pieces.entries()].reverse()) {
      const row = [
        handle,
        piece,
        pieces.length,
        callerId,
        connectionId,
        tool,
        messageBytes,
        bytes,
        sealed,
        lifeSeconds,
      ];
      await writeRow(row, sealed.length);
    }
    await enforceQuota(stored, bytes, quotaBytes);
  }

  return (stored: StoredResult, pieces: Uint8Array[], settings: Settings['results']) =>
    new Promise<void>((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('the database is too slow')), MAX_MS_PER_PIECE * pieces.length);
      save(stored, pieces, settings)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
}
