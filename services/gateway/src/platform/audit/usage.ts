import type { Overview } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Logger } from '@sluice/service';
import { createWriteBuffer } from '../database/write-buffer.ts';
import { type AuditEntry, classifyOutcome } from './record.ts';

const FLUSH_MS = 5000;
const MINUTE_MS = 60_000;
const CHART_POINTS = 60;
const MAX_UNWRITTEN_COUNTS = 100_000;
export const USAGE_RETENTION_HOURS = 31 * 24;
/** Durations are counted in histogram bands, two for each doubling from 0.25 ms, so a percentile is within 19% of the truth. */
const toBand = (ms: number) => Math.max(0, Math.round(2 * Math.log2(ms * 4)));
const toDuration = (band: number) => Number((2 ** (band / 2) / 4).toPrecision(2));

/** The calls of one minute, or of one step of a chart, whose duration falls in one band. */
interface CallCounts {
  at: number;
  band: number;
  calls: number;
  errors: number;
  refusals: number;
  tokensBefore: number;
  tokensAfter: number;
}

function addCounts(total: CallCounts, more: CallCounts): CallCounts {
  total.calls += more.calls;
  total.errors += more.errors;
  total.refusals += more.refusals;
  total.tokensBefore += more.tokensBefore;
  total.tokensAfter += more.tokensAfter;
  return total;
}

/** Totals and percentiles of counts that are sorted by band. */
function summarize(rows: CallCounts[]): Overview['totals'] {
  const sum = (of: (row: CallCounts) => number) => rows.reduce((total, row) => total + of(row), 0);
  const sent = ({ calls, refusals }: CallCounts) => calls - refusals;
  function percentile(share: number) {
    let left = sum(sent) * share;
    for (const row of rows) {
      left -= sent(row);
      if (left <= 0 && sent(row) > 0) return toDuration(row.band);
    }
    return undefined;
  }
  return {
    calls: sum((row) => row.calls),
    errors: sum((row) => row.errors),
    refusals: sum((row) => row.refusals),
    p50Ms: percentile(0.5),
    p95Ms: percentile(0.95),
    tokensBefore: sum((row) => row.tokensBefore),
    tokensAfter: sum((row) => row.tokensAfter),
  };
}

export type Usage = ReturnType<typeof createUsage>;

/** Counts calls by the minute, so that the overview's cost does not grow with the audit. */
export function createUsage(database: Database, log: Logger) {
  const write = (batch: CallCounts[]) =>
    database.query(
      `insert into gateway.usage select to_timestamp(at / 1000), band, calls, errors, refusals, "tokensBefore", "tokensAfter"
       from json_to_recordset($1) as (at float8, band int, calls int, errors int, refusals int, "tokensBefore" bigint, "tokensAfter" bigint)
       order by at, band
       on conflict (minute, band) do update set calls = usage.calls + excluded.calls, errors = usage.errors + excluded.errors,
         refusals = usage.refusals + excluded.refusals, tokens_before = usage.tokens_before + excluded.tokens_before,
         tokens_after = usage.tokens_after + excluded.tokens_after`,
      [JSON.stringify(batch)],
    );
  const buffer = createWriteBuffer({
    name: 'usage counts',
    log,
    intervalMs: FLUSH_MS,
    maxItems: MAX_UNWRITTEN_COUNTS,
    merge: addCounts,
    write,
  });

  return {
    count({ kind, at, outcome, durationMs = 0, tokensBefore = 0, tokensAfter = 0 }: AuditEntry) {
      if (kind !== 'call') return;
      const [minute, band] = [at - (at % MINUTE_MS), toBand(durationMs)];
      const verdict = classifyOutcome(outcome);
      const [errors, refusals] = [Number(verdict === 'error'), Number(verdict === 'refusal')];
      buffer.add({ at: minute, band, calls: 1, errors, refusals, tokensBefore, tokensAfter }, minute + band);
    },

    async overview(hours: number): Promise<Overview> {
      await buffer.flush();
      const stepMs = (hours * 60 * MINUTE_MS) / CHART_POINTS;
      const start = (Math.floor(Date.now() / stepMs) + 1 - CHART_POINTS) * stepMs;
      const rows = await database.query<CallCounts>(
        `select (floor(extract(epoch from minute) * 1000 / $2::bigint) * $2::bigint)::bigint as at, band, sum(calls) as calls, sum(errors) as errors,
           sum(refusals) as refusals, sum(tokens_before)::bigint as "tokensBefore", sum(tokens_after)::bigint as "tokensAfter"
         from gateway.usage where minute >= $1 group by 1, 2 order by band`,
        [new Date(start), stepMs],
      );
      const points = Array.from({ length: CHART_POINTS }, (_, index) => start + index * stepMs).map((at) => ({
        at: new Date(at).toISOString(),
        ...summarize(rows.filter((row) => row.at === at)),
      }));
      return { totals: summarize(rows), stepSeconds: stepMs / 1000, points };
    },

    sweep: () =>
      database.query('delete from gateway.usage where minute < now() - make_interval(hours => $1)', [
        USAGE_RETENTION_HOURS,
      ]),
    close: buffer.close,
  };
}
