import { hash } from 'node:crypto';
import type { Page, SearchMiss } from '@sluice/contracts';
import type { Queryable } from '@sluice/database';
import { isoTimestamp, type Paging, toPage, withoutNulls } from '../../platform/database/rows.ts';
import type { RecentSearch, SearchOutcome } from './attribution.ts';

const MAX_STORED_MISSES = 10_000;

const COLUMNS = `id::text, kind, query, roles, count, ${isoTimestamp('last_at')} as "lastAt", first,
  nullif(tool, '') as tool, rank`;

/** Adds rows of `key, kind, query, roles, tool, first, rank, count`. A miss keeps the last tool that was run for it. */
export const upsertMisses = (rows: string) =>
  `insert into gateway.misses (key, kind, query, roles, tool, first, rank, count) ${rows}
   on conflict (key) do update set count = misses.count + excluded.count, last_at = now(), first = excluded.first,
     kind = case when excluded.tool = '' and misses.tool <> '' then misses.kind else excluded.kind end,
     rank = case when excluded.tool = '' then misses.rank else excluded.rank end,
     tool = coalesce(nullif(excluded.tool, ''), misses.tool)`;

/** Case, spacing and punctuation make no other miss. */
export const computeMissKey = ({ query, roles }: Pick<RecentSearch, 'query' | 'roles'>) =>
  hash('md5', `${query.toLowerCase().match(/[^\s\p{P}]+/gu)}\n${roles.join()}`);

/** A search with its new outcome. `previous` is absent if it has not been counted yet. */
export interface MissChange {
  search: RecentSearch;
  outcome?: SearchOutcome;
  previous?: { outcome?: SearchOutcome };
}

const isMiss = ({ weak }: RecentSearch, outcome?: SearchOutcome) =>
  weak || (outcome !== undefined && outcome.rank !== 1);

const classify = (outcome?: SearchOutcome): SearchMiss['kind'] =>
  !outcome || outcome.rank === 1 ? 'weak' : outcome.rank ? 'lower_ranked' : 'reworded';

/** Each search counts at most once, however often its outcome changes. */
export async function countMisses(database: Queryable, changes: readonly MissChange[]) {
  const rows = new Map<string, { count: number; tool: string }>();
  for (const { search, outcome, previous } of changes) {
    const [was, is] = [previous !== undefined && isMiss(search, previous.outcome), isMiss(search, outcome)];
    if (!search.query || search.nextPage || !(was || is)) continue;
    const key = computeMissKey(search);
    const { query, roles, tools } = search;
    const count = (rows.get(key)?.count ?? 0) + Number(is) - Number(was);
    const tool = (is && outcome?.tool) || '';
    const row = { key, kind: classify(outcome), query, roles, tool, first: tools[0], rank: outcome?.rank, count };
    rows.set(key, row);
  }
  if (rows.size === 0) return;
  await database.query(
    upsertMisses(`select * from json_to_recordset($1)
      as (key text, kind text, query text, roles text[], tool text, first text, rank int, count int) order by key`),
    [JSON.stringify([...rows.values()])],
  );
  await database.query('delete from gateway.misses where key = any($1) and count <= 0', [[...rows.keys()]]);
}

/** The most frequent first. The cursor holds the count as it was, so a row that is counted again is not repeated. */
export async function listMisses(database: Queryable, paging: Paging): Promise<Page<SearchMiss>> {
  const [count, id] = paging.cursor?.split('.') ?? [];
  const { items, cursor } = await toPage(paging, (limit) =>
    database.query<SearchMiss>(
      `select ${COLUMNS} from gateway.misses m where $1::bigint is null or (count, m.id) < ($1, $2::bigint)
       order by count desc, m.id desc limit $3`,
      [count, id, limit],
    ),
  );
  return { items, cursor: cursor && `${items.at(-1)?.count}.${cursor}` };
}

export async function findMiss(database: Queryable, id: string): Promise<SearchMiss | undefined> {
  return withoutNulls(await database.query<SearchMiss>(`select ${COLUMNS} from gateway.misses where id = $1`, [id]))[0];
}

export const dismissMiss = (database: Queryable, id: string) =>
  database.query('delete from gateway.misses where id = $1', [id]);

/** Past the limit, misses that happened once and name no tool go first. */
export const sweepMisses = (database: Queryable, oldest: Date) =>
  database.query(
    `delete from gateway.misses where last_at < $1
     or id in (select id from gateway.misses order by count > 1 or tool <> '' desc, last_at desc offset $2)`,
    [oldest, MAX_STORED_MISSES],
  );
