import { Readable } from 'node:stream';
import { SluiceError, type UsageCounts, type UsageQuery, type UsageReport } from '@sluice/contracts';
import type { Queryable } from '@sluice/database';
import { DAY_MS } from '@sluice/service';
import { ALL_INTEGRATIONS, toDay, ZERO_COUNTS } from './daily-usage.ts';

const DEFAULT_DAYS = 30;
const MAX_DAYS = 3660;
const EXPORT_BATCH = 2000;

const NO_CALLS: UsageCounts = { ...ZERO_COUNTS, tokensSaved: 0 };
const COUNT_NAMES = Object.keys(NO_CALLS);

const SUMS = `sum(calls::float8)::bigint as calls, sum(errors::float8)::bigint as errors, sum(refusals::float8)::bigint as refusals,
  sum(duration_ms)::bigint as "durationMs", sum(tokens_before::float8)::bigint as "tokensBefore",
  sum(tokens_after::float8)::bigint as "tokensAfter", sum((tokens_before - tokens_after)::float8)::bigint as "tokensSaved"`;
const MATCHING = `from gateway.daily_usage where dimension = $1 and integration = $2 and day between $3 and $4
  and ($5::text is null or id = $5 or name = $5)`;

function resolveQuery({ by = 'integration', since, until, integration, name }: UsageQuery) {
  const last = Date.parse(until ?? toDay(Date.now()));
  const first = since ? Date.parse(since) : last - (DEFAULT_DAYS - 1) * DAY_MS;
  const length = (last - first) / DAY_MS + 1;
  if (!(length >= 1 && length <= MAX_DAYS && first >= 0))
    throw new SluiceError('request_invalid', `The period from since to until must be 1 to ${MAX_DAYS} days long.`);
  const period = { since: toDay(first), until: toDay(last) };
  return {
    by,
    period,
    days: Array.from({ length }, (_, index) => toDay(first + index * DAY_MS)),
    valuesFor: (dimension: string) => [dimension, integration ?? ALL_INTEGRATIONS, period.since, period.until, name],
  };
}

export async function readUsage(database: Queryable, query: UsageQuery): Promise<UsageReport> {
  const { by, period, days, valuesFor } = resolveQuery(query);
  const [items, totals] = await Promise.all([
    // The day before the name makes `max` choose the latest name.
    database.query<UsageReport['items'][number]>(
      `select id, substr(max((day - date '0001-01-01')::text || name), 7) as name, ${SUMS} ${MATCHING}
       group by id order by calls desc, id`,
      valuesFor(by),
    ),
    // Each call has exactly one integration, so those rows add up to all calls.
    database.query<UsageReport['days'][number]>(
      `select to_char(day, 'YYYY-MM-DD') as day, ${SUMS} ${MATCHING} group by daily_usage.day`,
      valuesFor(query.name === undefined ? 'integration' : by),
    ),
  ]);
  const byDay = new Map(totals.map((row) => [row.day, row]));
  return { by, ...period, items, days: days.map((day) => byDay.get(day) ?? { day, ...NO_CALLS }) };
}

/** A spreadsheet runs a cell that begins like a formula, and people choose their keys' names. */
function toCsvCell(value: unknown): string {
  if (typeof value !== 'string') return String(value);
  const inert = /^[\s=+\-@＝＋－＠]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

const toCsvLine = (cells: unknown[]) => `${cells.map(toCsvCell).join(',')}\r\n`;

/**
 * A row for each day and item, as RFC 4180 has it. The byte order mark makes Excel read it as UTF-8. A year can have
 * millions of rows, so they are read as the client takes them. The first are read now, so that a failure has a status.
 */
export async function exportUsage(database: Queryable, query: UsageQuery): Promise<Readable> {
  const { by, period, valuesFor } = resolveQuery(query);
  const readAfter = ({ day, id }: { day: string; id: string }) =>
    database.query<{ day: string; id: string }>(
      `select to_char(day, 'YYYY-MM-DD') as day, name, id, calls, errors, refusals, duration_ms::bigint, tokens_before,
         tokens_after, tokens_before - tokens_after as saved ${MATCHING} and day >= $6 and (day, id) > ($6, $7)
       order by daily_usage.day, id limit ${EXPORT_BATCH}`,
      [...valuesFor(by), day, id],
    );
  let rows = await readAfter({ day: period.since, id: '' });
  async function* writeLines() {
    yield `\ufeff${toCsvLine(['day', by, 'id', ...COUNT_NAMES])}`;
    for (let last = rows.at(-1); last; last = rows.at(-1)) {
      yield rows.map((row) => toCsvLine(Object.values(row))).join('');
      rows = rows.length < EXPORT_BATCH ? [] : await readAfter(last);
    }
  }
  return Readable.from(writeLines(), { objectMode: false });
}
