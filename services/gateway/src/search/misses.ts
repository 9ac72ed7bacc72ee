import type { Miss, SearchReply } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { every, type Logger } from '@sluice/service';
import { iso, type Paging, pageOf, storable } from '../state/rows.ts';

const FLUSH_MS = 1000;
const MAX_QUERY_LENGTH = 300;
/** Feedback is a sample under load: this many events of each kind a flush, on each replica. */
const MAX_EVENTS = 200;
const MAX_MISSES_KEPT = 10_000;
/** A run this long after a search is no longer taken as its consequence. */
const FOLLOW_UP = `interval '10 minutes'`;

const COUNT_MISSES = `on conflict (kind, query, tool) do update
  set count = misses.count + excluded.count, last_at = now(), first = excluded.first, rank = excluded.rank`;

export type Misses = ReturnType<typeof createMisses>;

/** Records searches that found nothing fitting, and those after which the agent ran a tool that was not the first. */
export function createMisses(database: Database, log: Logger) {
  const searches: { reader: string; at: number; query: string; tools: string[]; weak: boolean }[] = [];
  const runs: { reader: string; at: number; tool: string }[] = [];
  /** Readers whose next run says nothing, since they have run a tool since their last search here. */
  const running = new Set<string>();
  let dueRuns: typeof runs = [];

  const storeSearches = (batch: typeof searches) =>
    database.query(
      `with batch as (select * from json_to_recordset($1) as (reader text, at float8, query text, tools text[], weak boolean)),
       kept as (insert into gateway.recent_searches select reader, to_timestamp(at / 1000), query, tools from batch)
       insert into gateway.misses (kind, query, first, count)
       select 'weak', query, min(tools[1]), count(*) from batch where weak group by query order by query ${COUNT_MISSES}`,
      [JSON.stringify(batch)],
    );

  // Each search is judged by the first run of one of its tools, and is then forgotten.
  const matchRuns = (batch: typeof runs) =>
    database.query(
      `with followed as (
         select distinct on (search.ctid) search.ctid as row, query, tools[1] as first, tool, array_position(tools, tool) as rank
         from json_to_recordset($1) as run (reader text, at float8, tool text), lateral (
           select ctid, query, tools from gateway.recent_searches s
           where s.reader = run.reader and s.at <= to_timestamp(run.at / 1000) and s.at > now() - ${FOLLOW_UP} and run.tool = any(tools)
           order by s.at desc limit 1) search
         order by search.ctid, run.at),
       forgotten as (delete from gateway.recent_searches where ctid in (select row from followed))
       insert into gateway.misses (kind, query, tool, first, rank, count)
       select 'lower_ranked', query, tool, min(first), min(rank), count(*) from followed where rank > 1
       group by query, tool order by query, tool ${COUNT_MISSES}`,
      [JSON.stringify(batch)],
    );

  const writer = every(FLUSH_MS, 'Recording search misses', log, async () => {
    // Runs wait one round, so that a search that another replica served has been stored.
    const [newSearches, oldRuns] = [searches.splice(0), dueRuns];
    dueRuns = runs.splice(0);
    running.clear();
    if (newSearches.length > 0) await storeSearches(newSearches);
    if (oldRuns.length > 0) await matchRuns(oldRuns);
  });

  return {
    searched(reader: string, query: string, { shown, ranked, weak }: SearchReply) {
      running.delete(reader);
      // A look-up by name is a step of the search before it.
      if (searches.length >= MAX_EVENTS || shown[0]?.name === query) return;
      const tools = shown.slice(0, ranked).map(({ name }) => name);
      searches.push({ reader, at: Date.now(), query: storable(query, MAX_QUERY_LENGTH), tools, weak });
    },

    ran(reader: string, tool: string) {
      if (runs.length >= MAX_EVENTS || running.has(reader)) return;
      running.add(reader);
      runs.push({ reader, at: Date.now(), tool });
    },

    /** The most frequent first. */
    list: (paging: Paging) =>
      pageOf(paging, (count) =>
        database.query<Miss>(
          `select id::text, kind, query, count, ${iso('last_at')} as "lastAt", first, nullif(tool, '') as tool, rank from gateway.misses m
           where $1::bigint is null or (count, m.id) < (select count, id from gateway.misses where id = $1)
           order by count desc, m.id desc limit $2`,
          [paging.cursor, count],
        ),
      ),

    dismiss: (id: string) => database.query('delete from gateway.misses where id = $1', [id]),

    async sweep(oldest: Date) {
      await database.query(`delete from gateway.recent_searches where at < now() - ${FOLLOW_UP}`);
      await database.query(
        `delete from gateway.misses where last_at < $1
         or id in (select id from gateway.misses order by count > 1 desc, last_at desc offset $2)`,
        [oldest, MAX_MISSES_KEPT],
      );
    },

    /** Two rounds, as the latest runs wait for one. */
    close: () => writer.now().then(writer.finish, writer.stop),
  };
}
