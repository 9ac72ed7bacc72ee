import { SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Logger } from '@sluice/service';
import { createWriteBuffer } from '../database/write-buffer.ts';
import type { Outbox } from '../events/outbox.ts';
import { createGroupCommit } from './group-commit.ts';
import { createPersonSnapshots } from './person-snapshots.ts';
import { type AuditEntry, newId } from './record.ts';

const FLUSH_MS = 100;
const MAX_BATCH_RECORDS = 2000;
/** Stored arguments can be megabytes each, and a batch must fit in one JavaScript string. */
const MAX_BATCH_ARGUMENTS_LENGTH = 2 ** 24;
/** Kept in memory while the database is unavailable. Calls stop 30 s into an outage, so later records are refusals. */
const MAX_UNWRITTEN_RECORDS = 500_000;

function batchLength(entries: AuditEntry[]): number {
  const batch = entries.slice(0, MAX_BATCH_RECORDS);
  let length = 0;
  for (const [at, entry] of batch.entries()) {
    length += entry.arguments?.length ?? 0;
    if (length > MAX_BATCH_ARGUMENTS_LENGTH) return at + 1;
  }
  return batch.length;
}

const notRecorded = () =>
  new SluiceError('database_unavailable', 'The action could not be recorded in the audit, so nothing was done.');

export type Audit = ReturnType<typeof createAudit>;

/** Writes audit records in batches. `listeners` are called with each finished record. */
export function createAudit(
  database: Database,
  log: Logger,
  outbox: Pick<Outbox, 'eventsForAudit'>,
  listeners: ((entry: AuditEntry) => void)[],
) {
  const personSnapshots = createPersonSnapshots(database);

  const toRow = (entry: AuditEntry) =>
    entry.person
      ? { ...entry, person: undefined, personId: entry.person.id, personDigest: personSnapshots.digest(entry.person) }
      : entry;

  async function write(batch: AuditEntry[]) {
    await personSnapshots.save(batch.map(({ person }) => person).filter((person) => person !== undefined));
    const [records, events] = [JSON.stringify(batch.map(toRow)), outbox.eventsForAudit(batch)];
    // One statement, so that no record is stored without its events.
    if (events) await database.query('select gateway.write_audit($1), gateway.enqueue_events($2)', [records, events]);
    else await database.query('select gateway.write_audit($1)', [records]);
  }

  // An entry that is added twice before a flush is written once, in its latest state.
  const buffer = createWriteBuffer<AuditEntry>({
    name: 'audit records',
    log,
    intervalMs: FLUSH_MS,
    maxItems: MAX_UNWRITTEN_RECORDS,
    batchLength,
    write,
  });

  const commitTogether = createGroupCommit(() => buffer.flush().catch(() => Promise.reject(notRecorded())));

  return {
    /** Starts a record in memory. Text from outside must have passed through `toStorableText`. */
    begin(fields: Omit<AuditEntry, 'id' | 'at' | 'outcome'>): AuditEntry {
      const at = Date.now();
      return { id: newId(at), at, outcome: 'sent', ...fields };
    },

    /** Resolves once the record is in the database, for an action that must be recorded before it is done. */
    async commit(entry: AuditEntry) {
      if (!buffer.add(entry)) throw notRecorded();
      await commitTogether();
    },

    finish(entry: AuditEntry, outcome: string) {
      entry.outcome = outcome;
      buffer.add(entry);
      for (const onFinished of listeners) onFinished(entry);
    },

    flush: () => buffer.flush().catch(() => {}),
    close: buffer.close,
  };
}
