import { displayName, splitName, type UsageDimension } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { DAY_MS, type Logger } from '@sluice/service';
import { type AuditEntry, classifyOutcome } from '../audit/record.ts';
import { createWriteBuffer } from '../database/write-buffer.ts';

const FLUSH_MS = 1000;
const MAX_UNWRITTEN_COUNTS = 200_000;
/** The item of a call that has no such thing: no person, no group, or no known tool. */
const NONE = '(none)';
/** In place of an integration's name, on the rows that count the calls to all integrations. */
export const ALL_INTEGRATIONS = '';

export const ZERO_COUNTS = { calls: 0, errors: 0, refusals: 0, durationMs: 0, tokensBefore: 0, tokensAfter: 0 };
type Counts = typeof ZERO_COUNTS;

export const toDay = (time: number) => new Date(time).toISOString().slice(0, 10);

/** The calls of one day with the same caller, person, roles and tool as `entry`. */
interface CallGroup extends Counts {
  entry: AuditEntry;
}

interface Row extends Counts {
  dimension: UsageDimension;
  integration: string;
  day: string;
  id: string;
  name: string;
}

function addCounts<Total extends Counts>(total: Total, more: Counts): Total {
  total.calls += more.calls;
  total.errors += more.errors;
  total.refusals += more.refusals;
  total.durationMs += more.durationMs;
  total.tokensBefore += more.tokensBefore;
  total.tokensAfter += more.tokensAfter;
  return total;
}

/** A caller can make up any name, so only those of tools that were found are counted by name. Nor are resources' URIs. */
function locateCall({ tool = '', access, action }: AuditEntry) {
  if (access === undefined) return { integration: NONE, tool: NONE };
  return { integration: splitName(tool)?.integration ?? NONE, tool: action === 'tools/call' ? tool : NONE };
}

function sumIntoRows(groups: CallGroup[]): Row[] {
  const rows = new Map<string, Row>();
  for (const group of groups) {
    const { at, callerId, caller, person, roles = [] } = group.entry;
    const place = locateCall(group.entry);
    const day = toDay(at);

    function add(dimension: UsageDimension, id = NONE, name = id) {
      for (const integration of [ALL_INTEGRATIONS, place.integration]) {
        const key = `${dimension} ${integration} ${day} ${id}`;
        rows.set(key, addCounts(rows.get(key) ?? { dimension, integration, day, id, name, ...ZERO_COUNTS }, group));
      }
    }
    add('caller', callerId, caller);
    add('person', person?.id, person && displayName(person));
    for (const name of new Set(person?.groups.length ? person.groups : [NONE])) add('group', name);
    for (const name of new Set(roles.length > 0 ? roles : [NONE])) add('role', name);
    add('integration', place.integration);
    add('tool', place.tool);
  }
  return [...rows.values()];
}

function storeGroups(database: Database, groups: CallGroup[]) {
  // Sorted, so that replicas lock the rows in the same order.
  return database.query(
    `insert into gateway.daily_usage as stored
     select * from json_to_recordset($1) as (dimension text, integration text, day date, id text, name text, calls bigint,
       errors bigint, refusals bigint, "durationMs" float8, "tokensBefore" bigint, "tokensAfter" bigint)
     order by 1, 2, 3, 4
     on conflict (dimension, integration, day, id) do update set name = excluded.name, calls = stored.calls + excluded.calls,
       errors = stored.errors + excluded.errors, refusals = stored.refusals + excluded.refusals,
       duration_ms = stored.duration_ms + excluded.duration_ms, tokens_before = stored.tokens_before + excluded.tokens_before,
       tokens_after = stored.tokens_after + excluded.tokens_after`,
    [JSON.stringify(sumIntoRows(groups))],
  );
}

export type DailyUsage = ReturnType<typeof createDailyUsage>;

/** Sums calls by day as they end, so that the cost of a report does not grow with the audit. */
export function createDailyUsage(database: Database, log: Logger) {
  const buffer = createWriteBuffer<CallGroup>({
    name: 'daily usage counts',
    log,
    intervalMs: FLUSH_MS,
    maxItems: MAX_UNWRITTEN_COUNTS,
    merge: addCounts,
    write: (groups) => storeGroups(database, groups),
  });
  let sweptDay: string | undefined;

  return {
    count(entry: AuditEntry) {
      if (entry.kind !== 'call') return;
      const { at, callerId, person, roles, outcome, durationMs = 0, tokensBefore = 0, tokensAfter = 0 } = entry;
      const { integration, tool } = locateCall(entry);
      const outcomeClass = classifyOutcome(outcome);
      const [errors, refusals] = [Number(outcomeClass === 'error'), Number(outcomeClass === 'refusal')];
      const key = `${Math.floor(at / DAY_MS)} ${callerId} ${roles} ${integration} ${tool} ${person?.groups}`;
      buffer.add({ entry, calls: 1, errors, refusals, durationMs, tokensBefore, tokensAfter }, key);
    },
    flush: buffer.flush,
    /** Usage names people, so it is kept as long as the audit is. */
    async sweep(oldest: Date) {
      const day = toDay(oldest.getTime());
      if (day !== sweptDay) await database.query('delete from gateway.daily_usage where day < $1', [day]);
      sweptDay = day;
    },
    close: buffer.close,
  };
}
