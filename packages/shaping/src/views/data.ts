import type { Json } from '@sluice/exact-json';
import { cellAt, constantOf } from '../tables/column.ts';
import { withDerived } from '../tables/derived.ts';
import { type Found, findTables, mainTable } from '../tables/find.ts';
import { seriesOf } from '../tables/series.ts';
import { countTokens, fitsTokens } from '../tokens/fit.ts';
import { isRecord, sameCell, sizeOf } from '../values/cells.ts';
import { clip } from '../values/clip.ts';
import { counted } from '../values/counts.ts';
import { constant } from '../values/csv.ts';
import { range, sum } from '../values/lists.ts';
import { isExactly } from '../values/names.ts';
import { childPath } from '../values/paths.ts';
import { listLine } from './column-notes.ts';
import { envelopeView } from './envelope.ts';
import { lossless, mayFit } from './lossless.ts';
import { type Section, shareOut } from './share.ts';
import { countOf } from './table.ts';
import type { Position, Room, View } from './view.ts';

/** While tables want the room, the most for the envelope, for its facts, and for naming the tables not shown. */
const SHARE = { envelope: 0.25, facts: 0.6, unseen: 0.1 };
/** Tokens that each of a list's series needs to be shown apart. */
const LEAST_SERIES_TOKENS = 230;
/** A table smaller than this, in characters, stays in the envelope. */
const SMALLEST_TABLE = 160;
/** The least room for naming tables that are not shown, and the most of them that the provenance counts. */
const UNSEEN = { leastTokens: 30, mostCounted: 20 };
/** The envelope is drawn again only if it would get this many times the room that it took. */
const WORTH_REDRAWING = 1.1;
const LABEL = { columns: 2, length: 60 };

const isWorthATable = ({ path, shape }: Found) =>
  shape.size() >= SMALLEST_TABLE && !path.split(/[.[]/).some((key) => isExactly(key, 'upkeep'));

/** The tables of a value, as a view finds them. */
export const tablesIn = (value: Json, path: string): Found[] => findTables(value, path, isWorthATable).tables;

/** For a short list of series, such as a metrics query gives: each series as a table of its own, with its labels. */
function seriesWithin({ value, path, shape }: Found, room: Room): Section[] {
  if (!Array.isArray(value) || (value.length + 2) * LEAST_SERIES_TOKENS > room.tokens) return [];
  const { columns } = withDerived(shape.table());
  if (!columns.some(({ isFigure }) => isFigure)) return [];
  const labels = columns
    .filter(
      (column) =>
        !column.from && typeof cellAt(column, 0) === 'string' && constantOf(column, range(value.length)) === undefined,
    )
    .sort((a, b) => new Set(b.values).size - new Set(a.values).size)
    .slice(0, LABEL.columns);
  // A flat series is told in full by its parent's row.
  const [mins = [], maxes = []] = ['min', 'max'].map((fn) =>
    columns.filter(({ isFigure, keys }) => isFigure && keys[0] === fn),
  );
  const moving = range(value.length).filter((row) =>
    mins.some((min, at) => !sameCell(cellAt(min, row), cellAt(maxes[at] ?? min, row))),
  );
  return value.flatMap((item, row) => {
    if (moving.length > 0 && !moving.includes(row)) return [];
    const label = labels
      .map((column) =>
        constant(column.keys.at(-1) ?? column.name, clip(cellAt(column, row) ?? null, LABEL.length, column.name)),
      )
      .join(', ');
    return tablesIn(item, childPath(path, row))
      .filter((found) => found.shape.length > room.buckets && seriesOf(found.shape.table()))
      .map((found) => ({ found, label, numbered: false }));
  });
}

/** Where to read the one text that makes up most of an object, as a log does in a small envelope. */
function longText(
  value: Json,
  path: string,
  least = sizeOf(value, Number.POSITIVE_INFINITY) / 2,
): Position | undefined {
  if (typeof value === 'string') return value.length > least ? { path, raw: true } : undefined;
  for (const [key, member] of isRecord(value) ? value.entries() : []) {
    const position = longText(member, childPath(path, key), least);
    if (position) return position;
  }
  return undefined;
}

function unseenLine(unseen: Found[], tokens: number): string {
  const names = unseen.map(({ path, shape }) => `${path} (${counted(shape.length, 'row')})`);
  const lead = `${counted(unseen.length, 'table')} not shown`;
  return listLine(`${lead}: `, names, Math.max(UNSEEN.leastTokens, tokens))[0] ?? lead;
}

/** The next call goes on with the main table if there is more of it, and with more rows before more columns. */
function nextPosition(sections: Section[], views: Map<Section, View>, main: Found | undefined): Position | undefined {
  const positions = sections
    .toSorted((a, b) => Number(b.found === main) - Number(a.found === main))
    .flatMap((section): Position | Position[] =>
      views.has(section) ? (views.get(section)?.next ?? []) : { path: section.found.path, offset: 0 },
    );
  return positions.find(({ offset }) => offset !== undefined) ?? positions[0];
}

/** A value that does not fit whole: its envelope as JSON, then each of its tables. */
export function trimmedView(value: Json, path: string, room: Room): View {
  const { envelope, tables } = findTables(value, path, isWorthATable);
  const main = mainTable(tables);
  const sections = tables.flatMap((found) => {
    const within = seriesWithin(found, room);
    return [{ found, label: '', numbered: within.length > 0 }, ...within];
  });
  const outline = (tokens: number, factTokens: number) =>
    envelope === undefined
      ? { text: '', whole: true }
      : envelopeView(envelope, Math.floor(tokens), Math.floor(factTokens), room.preferred);
  // An envelope as large as its tables is a record with some lists in it, and is what the result is about.
  const tablesSize = sum(tables.map(({ shape }) => shape.size()));
  const share = sizeOf(envelope, tablesSize) * 2 > tablesSize ? SHARE.facts : SHARE.envelope;
  let outlined = main && outline(room.tokens * share, room.tokens * SHARE.facts);

  const unseenTokens = sections.length > 1 ? Math.max(UNSEEN.leastTokens, room.tokens * SHARE.unseen) : 0;
  const tokens = room.tokens - countTokens(outlined?.text ?? '') - 2;
  const views = main ? shareOut(sections, main, { ...room, tokens }, unseenTokens) : new Map<Section, View>();
  const unseen = sections.filter((section) => !views.has(section)).map(({ found }) => found);
  const shown = sections.flatMap((section) => views.get(section) ?? []);
  const body = [
    ...shown.map(({ text }) => text),
    ...(unseen.length > 0 ? [unseenLine(unseen, unseenTokens)] : []),
  ].join('\n\n');

  // What the tables left goes back to the envelope.
  const left = room.tokens - countTokens(body) - 2;
  if (!outlined || (!outlined.whole && left > countTokens(outlined.text) * WORTH_REDRAWING))
    outlined = outline(left, left);
  const next = nextPosition(sections, views, main) ?? longText(value, path);
  return {
    text: [outlined.text, body].filter(Boolean).join('\n\n'),
    cells: sum(shown.map(({ cells }) => cells)),
    caps: [
      ...shown.flatMap(({ caps }) => caps),
      ...(outlined.whole && unseen.length === 0 ? [] : (['tokens'] as const)),
    ],
    tables: [
      ...shown.flatMap(({ tables }) => tables),
      ...unseen.slice(0, UNSEEN.mostCounted).map((found) => countOf(found)),
    ],
    ...(next && { next }),
  };
}

/** As much of a value as fits. */
export function dataView(value: Json, path: string, room: Room): View {
  const whole = mayFit(value, room.tokens) ? lossless(value, path, room.cells) : undefined;
  return whole && fitsTokens(whole.text, room.tokens)
    ? { ...whole, caps: [], tables: [] }
    : trimmedView(value, path, room);
}
