import type { Json } from '@sluice/exact-json';
import { withDerived } from '../tables/derived.ts';
import type { FoundTable } from '../tables/find.ts';
import { flatten, flattenRareMember } from '../tables/flatten.ts';
import { builtLayout } from '../tables/layouts.ts';
import { createTable, type Table } from '../tables/table.ts';
import { estimateSize, isRecord } from '../values/cells.ts';
import { childPath } from '../values/paths.ts';
import type { ReadQuery } from './query.ts';

/** A longer list is never taken for a mere detail of a record. */
const MAX_DETAIL_ROWS = 100;

function hasColumns(table: Table, names: string[]): boolean {
  const columns = withDerived(table).columns.map(({ name }) => name.toLowerCase());
  const hasColumn = (name: string) => columns.some((column) => column === name || column.startsWith(`${name}.`));
  return names.every((name) => hasColumn(name.toLowerCase()) || flattenRareMember(table.columns, name).length > 0);
}

/**
 * A single record as a table of one row, if the query names its members. `main` is the largest table within it, such as
 * an issue's labels, which is meant instead if it has those columns too and is most of the record.
 */
export function recordTable(value: Json, path: string, query: ReadQuery, main?: FoundTable): FoundTable | undefined {
  const names = [...(query.columns ?? []), ...(query.where ?? []).map(({ column }) => column)]
    .filter((name) => name !== '*')
    .map((name) => name.replace(/\.\*$/, ''));
  if (!isRecord(value) || names.length === 0) return undefined;
  if (main && hasColumns(main.layout.table(), names)) {
    const limit = 2 * main.layout.size();
    if (main.layout.length > MAX_DETAIL_ROWS || estimateSize(value, limit) <= limit) return undefined;
  }
  const table = createTable(1, flatten([value]));
  if (hasColumns(table, names)) return { path, name: '', value, ancestors: [], layout: builtLayout(table) };
  // The record may be wrapped, as in `{"issue": {…}}`.
  const [[key, member] = []] = value.keys.length === 1 ? value.entries() : [];
  return key === undefined ? undefined : recordTable(member ?? null, childPath(path, key), query, main);
}
