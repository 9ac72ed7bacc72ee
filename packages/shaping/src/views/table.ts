import type { Column } from '../tables/column.ts';
import { withDerived } from '../tables/derived.ts';
import type { Found } from '../tables/find.ts';
import { seriesOf } from '../tables/series.ts';
import type { Table } from '../tables/table.ts';
import { upstreamOf } from '../tables/upstream.ts';
import { countTokens, fitsTokens } from '../tokens/fit.ts';
import { type Cell, isNested, isRecord, sizeOf } from '../values/cells.ts';
import { formatCount } from '../values/counts.ts';
import { range, sum } from '../values/lists.ts';
import { childPath, ROOT } from '../values/paths.ts';
import { rowsView } from './rows.ts';
import { seriesView } from './series.ts';
import type { Position, Room, TableCount, TableView, View } from './view.ts';

/** Room for the counts in a heading, beside its path and label. */
const HEADING_TOKENS = 36;
const FEWEST_CHILD_ROWS = 20;
const LEAST_TOKENS_PER_CELL = 3;
/** A table that comes out too long is drawn again in this share of the room. */
const RETRY_SHARE = 0.9;

export const titled = (path: string, text: string): string =>
  path === ROOT ? text.charAt(0).toUpperCase() + text.slice(1) : `${path}: ${text}`;

/** What the upstream has beyond the stored rows, to follow their count. */
export function upstreamNote(found: Found): string {
  const { total = 0, more } = upstreamOf(found);
  if (total > found.shape.length) return ` (the upstream has ${formatCount(total)})`;
  return more ? ' (the upstream may have more)' : '';
}

export function countOf(found: Found, view?: TableView): TableCount {
  const { total } = upstreamOf(found);
  return {
    path: found.path,
    shown: view?.rows ?? 0,
    stored: found.shape.length,
    ...(total !== undefined && { upstream: total }),
    ...(view?.buckets && { buckets: view.buckets }),
    ...(view && { columns: { shown: view.columns, stored: withDerived(found.shape.table()).columns.length } }),
  };
}

function bodyOf(table: Table, room: Room, numbered: boolean): TableView {
  const rows = range(table.length);
  const asRows = (overview: boolean) => rowsView({ table, rows, page: rows, numbered }, room, overview);
  const series = table.length > room.buckets ? seriesOf(table) : undefined;
  if (!series) return asRows(true);
  const mayFit =
    table.length * (series.measures.length + 1) <= Math.min(room.cells, room.tokens / LEAST_TOKENS_PER_CELL);
  const whole = mayFit ? asRows(false) : undefined;
  return whole?.caps.length === 0 ? whole : (seriesView(table, series, room) ?? asRows(true));
}

/** Where rows only label long lists, as streams label their lines, reading goes on with those lists as one table. */
function childRows({ path, value, shape }: Found): Position | undefined {
  const isLongList = (cell: Cell) => Array.isArray(cell) && cell.length >= FEWEST_CHILD_ROWS && isNested(cell[0]);
  const holdsMost = ({ values }: Column) => sum(values.map((cell) => sizeOf(cell, shape.size()))) * 2 > shape.size();
  const column = shape.table().columns.find((column) => column.values.some(isLongList) && holdsMost(column));
  if (!column || !Array.isArray(value) || !value.every(isRecord)) return undefined;
  return { path: column.keys.reduce<string>(childPath, `${path === ROOT ? '' : path}[*]`) };
}

/** A table under a heading that says how much of it is shown; undefined if the room is too small for any of it. */
export function tableView(found: Found, label: string, numbered: boolean, room: Room): View | undefined {
  const table = withDerived(found.shape.table());
  const title = label ? `${found.path} (${label})` : found.path;
  const tokens = room.tokens - HEADING_TOKENS - countTokens(title);
  if (tokens <= 0 || room.cells <= 0) return undefined;
  const view = bodyOf(table, { ...room, tokens }, numbered);
  if (view.cells === 0) return undefined;

  const stored = `${formatCount(table.length)} rows${upstreamNote(found)}`;
  const isCut = view.rows < table.length;
  const rowsHeading = isCut ? `showing ${formatCount(view.rows)} of ${stored}; more from offset ${view.rows}` : stored;
  const heading = view.buckets ? `${stored}, in buckets; rows from offset 0` : rowsHeading;
  const text = `${titled(title, heading)}\n${view.body}`;
  if (!fitsTokens(text, room.tokens))
    return tableView(found, label, numbered, { ...room, tokens: Math.floor(room.tokens * RETRY_SHARE) });
  const position = isCut ? { offset: view.rows } : (childRows(found) ?? (view.further && { columns: view.further }));
  const next = view.caps.length > 0 && position && { next: { path: found.path, ...position } };
  return { text, cells: view.cells, caps: view.caps, tables: [countOf(found, view)], ...next };
}
