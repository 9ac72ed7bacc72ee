import type { Json } from '@sluice/exact-json';
import { cellAt, constantValue } from '../tables/column.ts';
import { withDerived } from '../tables/derived.ts';
import { type FoundTable, findTables, mainTable } from '../tables/find.ts';
import { detectSeries } from '../tables/series.ts';
import { countTokens, fitsTokens } from '../tokens/fit.ts';
import { estimateSize, sameCell } from '../values/cells.ts';
import { clip } from '../values/clip.ts';
import { pluralize } from '../values/counts.ts';
import { formatConstant } from '../values/csv.ts';
import { dominantString, stringPath } from '../values/dominant-string.ts';
import { range, sum } from '../values/lists.ts';
import { hasExactTopic } from '../values/names.ts';
import { childPath } from '../values/paths.ts';
import { allocateBudget, type Section } from './allocate.ts';
import { listLine } from './column-notes.ts';
import { envelopeView } from './envelope.ts';
import { envelopedTextView } from './enveloped-text.ts';
import { encodeLossless, mayFit } from './lossless.ts';
import { tableCount } from './table.ts';
import type { Budget, ReadPosition, View } from './view.ts';

/**
 * The maximum share of the budget for the envelope, for its totals and cursors, and for listing tables that are not
 * shown.
 */
const SHARE = { envelope: 0.25, facts: 0.6, hidden: 0.1 };
/** The tokens needed per series to show a list of series separately. */
const MIN_SERIES_TOKENS = 230;
/** A table smaller than this, in characters, stays in the envelope. */
const MIN_TABLE_SIZE = 160;
/** The minimum tokens for listing tables that are not shown, and how many of them the provenance includes. */
const HIDDEN_TABLES = { minTokens: 30, maxCounted: 20 };
/** The envelope is rendered again only if its budget would grow by this factor. */
const MIN_RERENDER_GAIN = 1.1;
const LABEL = { columns: 2, length: 60 };

const isWorthATable = ({ path, layout }: FoundTable) =>
  layout.size() >= MIN_TABLE_SIZE && !path.split(/[.[]/).some((key) => hasExactTopic(key, 'bookkeeping'));

/** The tables that a view of this value would show. */
export const listTables = (value: Json, path: string): FoundTable[] => findTables(value, path, isWorthATable).tables;

/** Splits a short list of series, as a metrics query returns, into one labelled table per series. */
function seriesWithin({ value, path, layout }: FoundTable, budget: Budget): Section[] {
  if (!Array.isArray(value) || (value.length + 2) * MIN_SERIES_TOKENS > budget.tokens) return [];
  const { columns } = withDerived(layout.table());
  if (!columns.some(({ isStatistic }) => isStatistic)) return [];
  const labels = columns
    .filter(
      (column) =>
        !column.from &&
        typeof cellAt(column, 0) === 'string' &&
        constantValue(column, range(value.length)) === undefined,
    )
    .sort((a, b) => new Set(b.values).size - new Set(a.values).size)
    .slice(0, LABEL.columns);
  // A constant series is fully described by its parent's row.
  const [mins = [], maxes = []] = ['min', 'max'].map((fn) =>
    columns.filter(({ isStatistic, keys }) => isStatistic && keys[0] === fn),
  );
  const varyingRows = range(value.length).filter((row) =>
    mins.some((min, index) => !sameCell(cellAt(min, row), cellAt(maxes[index] ?? min, row))),
  );
  return value.flatMap((item, row) => {
    if (varyingRows.length > 0 && !varyingRows.includes(row)) return [];
    const label = labels
      .map((column) =>
        formatConstant(column.keys.at(-1) ?? column.name, clip(cellAt(column, row) ?? null, LABEL.length, column.name)),
      )
      .join(', ');
    return listTables(item, childPath(path, row))
      .filter((found) => found.layout.length > budget.buckets && detectSeries(found.layout.table()))
      .map((found) => ({ found, label, numbered: false }));
  });
}

function hiddenTablesLine(hidden: FoundTable[], tokens: number): string {
  const names = hidden.map(({ path, layout }) => `${path} (${pluralize(layout.length, 'row')})`);
  const lead = `${pluralize(hidden.length, 'table')} not shown`;
  return listLine(`${lead}: `, names, Math.max(HIDDEN_TABLES.minTokens, tokens))[0] ?? lead;
}

/** The next call continues the main table if possible, and prefers more rows to more columns. */
function nextPosition(
  sections: Section[],
  views: Map<Section, View>,
  main: FoundTable | undefined,
): ReadPosition | undefined {
  const positions = sections
    .toSorted((a, b) => Number(b.found === main) - Number(a.found === main))
    .flatMap((section): ReadPosition | ReadPosition[] =>
      views.has(section) ? (views.get(section)?.next ?? []) : { path: section.found.path, offset: 0 },
    );
  return positions.find(({ offset }) => offset !== undefined) ?? positions[0];
}

/** Renders a value that does not fit: its envelope as JSON, then each of its tables. */
export function trimmedView(value: Json, path: string, budget: Budget): View {
  const text = envelopedTextView(value, path, budget);
  if (text) return text;
  const { envelope, tables } = findTables(value, path, isWorthATable);
  const main = mainTable(tables);
  const sections = tables.flatMap((found) => {
    const within = seriesWithin(found, budget);
    return [{ found, label: '', numbered: within.length > 0 }, ...within];
  });
  const renderEnvelope = (tokens: number, factTokens: number) =>
    envelope === undefined
      ? { text: '', whole: true }
      : envelopeView(envelope, Math.floor(tokens), Math.floor(factTokens), budget.preferred);
  // An envelope about as large as its tables is the main content, and gets a larger share.
  const tablesSize = sum(tables.map(({ layout }) => layout.size()));
  const share = estimateSize(envelope, tablesSize) * 2 > tablesSize ? SHARE.facts : SHARE.envelope;
  let shownEnvelope = main && renderEnvelope(budget.tokens * share, budget.tokens * SHARE.facts);

  const hiddenTokens = sections.length > 1 ? Math.max(HIDDEN_TABLES.minTokens, budget.tokens * SHARE.hidden) : 0;
  const tokens = budget.tokens - countTokens(shownEnvelope?.text ?? '') - 2;
  const views = main ? allocateBudget(sections, main, { ...budget, tokens }, hiddenTokens) : new Map<Section, View>();
  const hidden = sections.filter((section) => !views.has(section)).map(({ found }) => found);
  const shown = sections.flatMap((section) => views.get(section) ?? []);
  const body = [
    ...shown.map(({ text }) => text),
    ...(hidden.length > 0 ? [hiddenTablesLine(hidden, hiddenTokens)] : []),
  ].join('\n\n');

  // Tokens that the tables did not use go to the envelope.
  if (!shownEnvelope?.whole) {
    const left = budget.tokens - countTokens(body) - 2;
    if (!shownEnvelope || left > countTokens(shownEnvelope.text) * MIN_RERENDER_GAIN)
      shownEnvelope = renderEnvelope(left, left);
  }
  const string = dominantString(value);
  const next = nextPosition(sections, views, main) ?? (string && { path: stringPath(string, path), raw: true });
  return {
    text: [shownEnvelope.text, body].filter(Boolean).join('\n\n'),
    cells: sum(shown.map(({ cells }) => cells)),
    limitsHit: [
      ...shown.flatMap(({ limitsHit }) => limitsHit),
      ...(shownEnvelope.whole && hidden.length === 0 ? [] : (['tokens'] as const)),
    ],
    tables: [
      ...shown.flatMap(({ tables }) => tables),
      ...hidden.slice(0, HIDDEN_TABLES.maxCounted).map((found) => tableCount(found)),
    ],
    ...(next && { next }),
  };
}

/** Renders a value whole if it fits, and trimmed otherwise. */
export function dataView(value: Json, path: string, budget: Budget): View {
  const whole = mayFit(value, budget.tokens) ? encodeLossless(value, path, budget.cells) : undefined;
  return whole && fitsTokens(whole.text, budget.tokens)
    ? { ...whole, limitsHit: [], tables: [] }
    : trimmedView(value, path, budget);
}
