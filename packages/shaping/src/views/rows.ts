import type { Column } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { countTokens } from '../tokens/fit.ts';
import { chooseColumns } from './choose-columns.ts';
import { columnNotes, nameColumns } from './column-notes.ts';
import { CLIP, fillWidth, fitLongest, type Page, shrinkToOneRow } from './fit-rows.ts';
import { isOwnName } from './name-scores.ts';
import { notableLines, notableRows, summaryLine } from './overview.ts';
import { rankColumns } from './rank-columns.ts';
import { type RowFormat, RowFormatter } from './row-formatter.ts';
import type { Budget, TableView } from './view.ts';

/** The maximum share of a table's budget for each part other than its rows. */
const SHARE = { notes: 0.2, spareNotes: 0.4, summary: 0.12, notable: 0.16, notableCells: 0.2 };
/** Column costs are estimates, so columns are chosen for slightly less than the whole budget. */
const ESTIMATED_SHARE = 0.95;
const COLUMNS_SEARCHED_FOR_TITLE = 200;
const SUGGESTED = { columns: 4, nameLength: 60 };
/** A hidden column with at least this score still appears in the summary line. */
const SUMMARY_SCORE = 1.5;
const NOTABLE_HEADING = 'Notable later rows, each after its row number and the reason:';

interface Selection {
  table: Table;
  /** All selected rows, and those requested for this page. */
  rows: readonly number[];
  page: readonly number[];
  /** Whether each line starts with its row's number, for use in a path. */
  numbered: boolean;
}

const countLineTokens = (lines: string[]) => countTokens([...lines, ''].join('\n'));

/** Renders exactly these columns, unclipped, provided that one row of them fits. */
export function columnsView({ page, numbered }: Selection, columns: Column[], budget: Budget): TableView {
  const tokens = budget.tokens * (1 - SHARE.summary);
  const formatter = new RowFormatter(columns, numbered);
  const unclipped = { columns, clipLength: Number.POSITIVE_INFINITY };
  const chosen = shrinkToOneRow(unclipped, { formatter, rows: page, budget: { ...budget, tokens } });
  const dropped = columns.slice(chosen.columns.length);
  const { text, rows, limitsHit } = formatter.fit(chosen, page, dropped.length > 0 ? { ...budget, tokens } : budget);
  const after = dropped.length > 0 ? [`Columns not shown: ${nameColumns(dropped, budget.tokens - tokens)}`] : [];
  const { length } = chosen.columns;
  return {
    body: [text, ...after].join('\n'),
    rows,
    columns: length,
    cells: rows * length,
    limitsHit: after[0] ? [...limitsHit, 'tokens'] : limitsHit,
  };
}

/** Shows fewer leading rows, to leave tokens for notable later rows and for a summary line. */
function fitWithOverview(chosen: RowFormat, page: Page, ranked: Column[], rows: readonly number[], maxRows: number) {
  const { formatter, budget } = page;
  const summary = summaryLine(ranked, rows, budget.tokens * SHARE.summary);
  const certainRows = Math.floor(maxRows * (1 - SHARE.summary - SHARE.notable));
  const width = chosen.columns.length;
  const shown = ranked.filter((column) => chosen.columns.includes(column));
  const reasons = [...notableRows(ranked, shown, rows, rows.slice(certainRows))]
    .filter(([row]) => row >= certainRows)
    .slice(0, Math.floor((budget.cells * SHARE.notableCells) / width));
  const notable = notableLines(reasons, (row) => formatter.line(chosen, row), budget.tokens * SHARE.notable);
  const lines = () => [...(notable.size > 0 ? [NOTABLE_HEADING, ...notable.values()] : []), ...summary];
  const fitted = formatter.fit(chosen, page.rows, {
    tokens: budget.tokens - countLineTokens(lines()),
    cells: budget.cells - notable.size * width,
  });
  for (const row of notable.keys()) if (row < fitted.rows) notable.delete(row);
  const tokens = fitted.tokens + countLineTokens(lines());
  return { ...fitted, text: [fitted.text, ...lines()].join('\n'), tokens, notable: notable.size };
}

/** Renders the best columns of the leading rows. With `overview`, also summarises the rows that are left out. */
export function rowsView(selection: Selection, budget: Budget, overview: boolean): TableView {
  const { table, rows, numbered } = selection;
  const isTitled = table.columns.slice(0, COLUMNS_SEARCHED_FOR_TITLE).some(({ keys }) => isOwnName(keys));
  const clipLength = isTitled ? CLIP.titled : CLIP.untitled;
  const ranking = rankColumns(table, rows, clipLength, budget.preferred);
  const choose = (tokens: number) => chooseColumns(ranking.varying, selection.page.length, tokens, budget.cells);
  const notesFor = (shown: Iterable<Column>, tokens: number) => {
    const notes = columnNotes(ranking, new Set(shown), tokens);
    return { ...notes, tokens: countLineTokens([...notes.before, ...notes.after]) };
  };

  // The column notes are budgeted first, up to their share, and the rows get the rest.
  const share = budget.tokens * SHARE.notes;
  const inner = { ...budget, tokens: budget.tokens - notesFor(choose(budget.tokens - share), share).tokens - 2 };
  const page = { formatter: new RowFormatter(table.columns, numbered), rows: selection.page, budget: inner };
  const { columns } = shrinkToOneRow({ columns: [...choose(inner.tokens * ESTIMATED_SHARE)], clipLength }, page);
  const { isOutOfCells, ...widened } = fillWidth({ columns, clipLength }, ranking.varying, page);
  const best = widened.columns;
  const chosen = shrinkToOneRow(widened, page);
  const leading = fitLongest(chosen, page);
  const ranked = [
    ...new Set([...best, ...ranking.varying.filter(({ score }) => score >= SUMMARY_SCORE).map(({ column }) => column)]),
  ];
  const fitted =
    overview && leading.rows > 0 && leading.rows < rows.length
      ? fitWithOverview(chosen, page, ranked, rows, leading.rows)
      : { ...leading, notable: 0 };

  const left = budget.tokens - fitted.tokens;
  const generous = notesFor(chosen.columns, Math.max(share, Math.min(left, budget.tokens * SHARE.spareNotes)));
  const notes = generous.tokens <= left ? generous : notesFor(chosen.columns, left);
  const isShort = ({ length }: string) => length <= SUGGESTED.nameLength;
  const suggestedColumns = [...fitted.clipped, ...notes.hidden.map(({ name }) => name)]
    .filter(isShort)
    .slice(0, SUGGESTED.columns);
  const names = [...new Set([best[0]?.name ?? '', ...suggestedColumns])].filter(isShort);
  return {
    body: [...notes.before, fitted.text, ...notes.after].join('\n'),
    rows: fitted.rows,
    columns: chosen.columns.length + notes.stated,
    cells: (fitted.rows + fitted.notable) * chosen.columns.length,
    limitsHit: notes.whole ? fitted.limitsHit : [...fitted.limitsHit, isOutOfCells ? 'cells' : 'tokens'],
    ...(suggestedColumns.length > 0 && { suggestedColumns: names }),
  };
}
