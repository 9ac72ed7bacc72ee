import { stringifyOrdered } from '@sluice/exact-json';
import { withDerived } from '../tables/derived.ts';
import type { Found } from '../tables/find.ts';
import { upstreamOf } from '../tables/upstream.ts';
import { countTokens, fitsTokens } from '../tokens/fit.ts';
import { isRecord } from '../values/cells.ts';
import { counted, formatCount } from '../values/counts.ts';
import { range } from '../values/lists.ts';
import { columnsView, rowsView } from '../views/rows.ts';
import { countOf, titled, upstreamNote } from '../views/table.ts';
import type { Room, TableView, View } from '../views/view.ts';
import { aggregateRows } from './aggregate.ts';
import { invalid, type Query, rowArguments } from './query.ts';
import { columnFinder, filterRows, sortKeys, sortRows } from './select.ts';

/** Room for the count of shown rows, which is known last. */
const COUNT_TOKENS = 10;

/** A single row with more columns than this reads better as its own JSON. */
const WIDEST_SINGLE_ROW = 24;

function recordView({ value, shape }: Found, row: number, room: Room): TableView | undefined {
  const { length, columns } = shape.table();
  const record = Array.isArray(value) && value.length === length && value[row];
  if (columns.length <= WIDEST_SINGLE_ROW || columns.length > room.cells || !isRecord(record)) return undefined;
  const body = `Row ${row}: ${stringifyOrdered(record)}`;
  return fitsTokens(body, room.tokens)
    ? { body, rows: 1, columns: columns.length, cells: columns.length, caps: [] }
    : undefined;
}

/** Filters, aggregates, sorts and pages a table, in that order. */
export function readRows(found: Found, query: Query, room: Room, mostBuckets: number): View {
  const stored = withDerived(found.shape.table());
  const asked = rowArguments(query);
  const findStored = columnFinder(stored, room.tokens);
  const { rows: matching, notes } =
    stored.length === 0 ? { rows: [], notes: [] } : filterRows(stored, query, findStored);
  const aggregates = stored.length > 0 && asked.some((name) => ['group_by', 'aggregate', 'bucket'].includes(name));
  const computed = aggregates ? aggregateRows(stored, matching, query, findStored, mostBuckets) : undefined;
  const table = computed?.table ?? stored;
  const find = computed ? columnFinder(table, room.tokens) : findStored;
  const keys = table.length === 0 ? [] : sortKeys(query, table, find);
  const rows = sortRows(computed ? range(table.length) : matching, keys);
  const columns =
    computed?.table.columns ??
    (query.columns?.length && table.length > 0 ? [...new Set(query.columns.flatMap(find.many))] : undefined);

  const isFiltered = asked.includes('where') || asked.includes('search');
  const all = `${counted(stored.length, 'stored row')}${upstreamNote(found)}`;
  const source = isFiltered ? `${counted(matching.length, 'matching row')}, among ${all}` : all;
  const partial = upstreamOf(found).more ? ["so this covers only that part of the upstream's data"] : [];
  const offset = query.offset ?? 0;
  const heading = (shown: number) => {
    const from = offset > 0 ? `, from offset ${offset}` : '';
    if (!computed)
      return titled(found.path, [`showing ${formatCount(shown)} of ${source}${from}`, ...notes].join('; '));
    const part = shown < rows.length ? [`showing ${formatCount(shown)} of ${counted(rows.length, 'row')}${from}`] : [];
    return titled(
      found.path,
      [[`computed over ${source}`, ...partial].join(', '), ...notes, ...computed.notes, ...part].join('; '),
    );
  };

  const page = rows.slice(offset, offset + Math.min(query.limit ?? room.tokens, room.tokens));
  const inner = { ...room, tokens: room.tokens - countTokens(heading(0)) - COUNT_TOKENS };
  const selection = { table, rows, page, numbered: !columns && (isFiltered || keys.length > 0) };
  // What a query asks about is shown, whatever else is.
  const preferred = [
    ...room.preferred,
    ...(query.where ?? []).map(({ column }) => column),
    ...keys.map(({ column }) => column.name),
  ];
  const [only] = rows.length === 1 && !found.path.includes('[*]') ? rows : [];
  const asRecord = () => (only === undefined ? undefined : recordView(found, only, inner));
  const show = () =>
    columns
      ? columnsView(selection, columns, inner)
      : (asRecord() ?? rowsView(selection, { ...inner, preferred }, false));
  const view = page.length === 0 ? undefined : show();
  if (view?.rows === 0)
    throw invalid(
      `Not even the row at offset ${offset} fits the budget.`,
      'Raise max_tokens, pick other columns, or read with raw.',
    );
  const end = offset + (view?.rows ?? 0);
  return {
    text: [heading(view?.rows ?? 0), ...(view ? [view.body] : [])].join('\n'),
    cells: view?.cells ?? 0,
    caps: view?.caps ?? [],
    tables: [{ ...countOf(found, view), ...((isFiltered || computed) && { matched: rows.length }) }],
    ...(end < rows.length && { next: { offset: end } }),
  };
}
