// What search has learned from use, in the database.
import { type LearnedPhrase, type Lesson, SluiceError } from '@sluice/contracts';
import type { Database, Queryable } from '@sluice/database';
import { DAY_MS } from '@sluice/service';

/** A phrase's weight falls evenly to zero over this time, unless it is used again. */
export const LIFE_MS = 90 * DAY_MS;
const MAX_PER_LEARNER = 200;
const MAX_ROWS = 20_000;

const ID = `md5(phrase || chr(10) || tool)`;

const computeExpiry = () => new Date(Date.now() - LIFE_MS);

export interface LearnedRow {
  phrase: string;
  tool: string;
  learner: string;
  usedAt: number;
}

function write(database: Database, change: (transaction: Queryable) => Promise<unknown>): Promise<void> {
  return database.transaction(async (transaction) => {
    await transaction.query('update catalog.learned_state set version = version + 1');
    await change(transaction);
  });
}

/** A retracted row expires instead of being deleted, since a deletion makes every replica read all rows again. */
export function storeLessons(database: Database, lessons: readonly Lesson[]) {
  const latest = new Map(
    lessons.map((lesson) => [JSON.stringify([lesson.phrase, lesson.tool, lesson.learner]), lesson]),
  );
  return write(database, (transaction) =>
    transaction.query(
      `insert into catalog.learned
       select phrase, tool, learner, case when retract then 'epoch' else now() end, version
       from json_to_recordset($1) as (phrase text, tool text, learner text, retract boolean), catalog.learned_state
       on conflict (phrase, tool, learner) do update set used_at = excluded.used_at, version = excluded.version`,
      [JSON.stringify([...latest.values()])],
    ),
  );
}

/** Without an id, it forgets everything. */
export const forget = (database: Database, id: string | undefined) =>
  write(database, async (transaction) => {
    if (id === undefined) return transaction.query('delete from catalog.learned');
    const deleted = await transaction.query(`delete from catalog.learned where ${ID} = $1 returning 1`, [id]);
    if (deleted.length === 0)
      throw new SluiceError('not_found', `There is no learned phrase ${id}.`, 'It may have expired.');
  });

/** Deletes what has expired, and the oldest rows beyond the limits. */
export const sweepLearned = (database: Database) =>
  write(database, (transaction) =>
    transaction.query(
      `with ranked as (
         select phrase, tool, learner, used_at, row_number() over (partition by learner order by used_at desc) as place
         from catalog.learned),
       kept as (
         select phrase, tool, learner from ranked where place <= $1 and used_at > $2 order by used_at desc limit $3)
       delete from catalog.learned
       where (phrase, tool, learner) in (select phrase, tool, learner from catalog.learned except select * from kept)`,
      [MAX_PER_LEARNER, computeExpiry(), MAX_ROWS],
    ),
  );

/** The rows written after `version`, and the number of all rows. Undefined if nothing has changed. */
export async function readChanges(database: Queryable, version: number) {
  const [changes] = await database.query<{ version: number; total: number; rows: LearnedRow[] }>(
    `select version, (select count(*) from catalog.learned) as total,
       (select coalesce(json_agg(changed), '[]') from (
          select phrase, tool, learner, extract(epoch from used_at) * 1000 as "usedAt"
          from catalog.learned where version > $1) changed) as rows
     from catalog.learned_state where version <> $1`,
    [version],
  );
  return changes;
}

/** The phrases with the most callers first. The cursor is `CALLERS.ID` of the previous page's last item. */
export async function listLearned(database: Queryable, cursor: string | undefined, count: number) {
  const [callers, id] = cursor?.split('.') ?? [];
  const rows = await database.query<Omit<LearnedPhrase, 'shared' | 'lastAt'> & { usedAt: number }>(
    `select ${ID} as id, phrase, tool, count(*) as callers, (extract(epoch from max(used_at)) * 1000)::float8 as "usedAt"
     from catalog.learned where used_at > $4 group by phrase, tool
     having $1::bigint is null or (count(*), ${ID}) < ($1, $2)
     order by callers desc, id desc limit $3`,
    [callers, id, count, computeExpiry()],
  );
  return rows.map(({ usedAt, ...row }) => ({ ...row, lastAt: new Date(usedAt).toISOString() }));
}
