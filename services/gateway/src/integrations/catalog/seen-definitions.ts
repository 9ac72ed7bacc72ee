import { type Database, isUnavailable } from '@sluice/database';
import { DAY_MS, type Logger } from '@sluice/service';
import { LRUCache } from 'lru-cache';
import { computeDigest } from '../../platform/crypto/digest.ts';
import { createWriteBuffer } from '../../platform/database/write-buffer.ts';
import type { Tool } from './tool.ts';

const FLUSH_MS = 500;
/** How long the definitions that a client saw are kept, and so how long a change counts as recent. */
const RETENTION_MS = 7 * DAY_MS;
const MAX_UNWRITTEN_CLIENTS = 50_000;

type ToolVersion = Pick<Tool, 'name' | 'digest' | 'changedAt'>;

interface Seen {
  clientKey: string;
  /** By full tool name. */
  digests: Map<string, string>;
}

const changedRecently = (tool: ToolVersion) => tool.changedAt > 0 && Date.now() - tool.changedAt < RETENTION_MS;

// The time of the change is part of the key, so that an entry does not cover a later change.
const cacheKey = (clientKey: string, tool: ToolVersion) => `${clientKey} ${tool.changedAt} ${tool.name}`;

function storeSeen(database: Database, batch: Seen[]) {
  const rows = batch.map(({ clientKey, digests }) => ({
    reader: clientKey,
    batch: computeDigest(JSON.stringify([...digests])),
    digests: Object.fromEntries(digests),
  }));
  // Some clients list thousands of tools on every turn, so a repeated set only moves its existing row to the end.
  return database.query(
    `insert into gateway.shown (reader, batch, digests)
     select * from json_to_recordset($1) as (reader text, batch text, digests json) order by reader
     on conflict (reader, batch) do update set id = default, at = now()`,
    [JSON.stringify(rows)],
  );
}

export type SeenDefinitions = ReturnType<typeof createSeenDefinitions>;

/** Which definition of a tool each client last saw. A client is identified by its session if it has one, else its caller. */
export function createSeenDefinitions(database: Database, log: Logger) {
  const upToDate = new LRUCache<string, true>({ max: 20_000 });
  const buffer = createWriteBuffer<Seen>({
    name: 'records of seen definitions',
    log,
    intervalMs: FLUSH_MS,
    maxItems: MAX_UNWRITTEN_CLIENTS,
    write: (batch) => storeSeen(database, batch),
    merge(older, newer) {
      for (const [name, digest] of newer.digests) older.digests.set(name, digest);
      return older;
    },
  });

  /** Waits for the database only if a tool changed recently, since the next call may go to another replica. */
  async function record(clientKey: string, tools: ToolVersion[]): Promise<void> {
    if (tools.length === 0) return;
    buffer.add({ clientKey, digests: new Map(tools.map(({ name, digest }) => [name, digest])) }, clientKey);
    const changed = tools.filter((tool) => changedRecently(tool) && !upToDate.has(cacheKey(clientKey, tool)));
    for (const tool of changed) upToDate.set(cacheKey(clientKey, tool), true);
    if (changed.length > 0) await buffer.flush().catch(() => {});
  }

  async function readLastSeen(clientKey: string, name: string): Promise<string | undefined> {
    try {
      await buffer.flush();
      const [row] = await database.query<{ digest: string }>(
        'select digests ->> $2::text as digest from gateway.shown where reader = $1 and digests ->> $2::text is not null order by id desc limit 1',
        [clientKey, name],
      );
      return row?.digest;
    } catch (error) {
      // This matches no digest, so the client is shown the definition again, which is safe.
      if (isUnavailable(error)) return 'unknown';
      throw error;
    }
  }

  return {
    record,
    /** Whether `isOutdated` needs asking. It is false for nearly every call, which then costs no query. */
    needsCheck: (clientKey: string, tool: Tool) => changedRecently(tool) && !upToDate.get(cacheKey(clientKey, tool)),

    /** Whether the client last saw another definition. If so, this one is recorded as seen, and must be shown to it. */
    async isOutdated(clientKey: string, tool: Tool): Promise<boolean> {
      const outdated = ((await readLastSeen(clientKey, tool.name)) ?? tool.digest) !== tool.digest;
      if (outdated) await record(clientKey, [tool]);
      upToDate.set(cacheKey(clientKey, tool), true);
      return outdated;
    },

    sweep: () => database.query('delete from gateway.shown where at < $1', [new Date(Date.now() - RETENTION_MS)]),
    close: buffer.close,
  };
}
