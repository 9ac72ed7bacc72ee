import { type Column, cellAt } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { countTokens, takeFitting } from '../tokens/fit.ts';
import { clip } from '../values/clip.ts';
import { csvHeader, csvLine } from '../values/csv.ts';
import { mapLazily } from '../values/lists.ts';
import { chooseColumns } from './choose.ts';
import { columnNotes, nameColumns } from './column-notes.ts';
import { rankColumns } from './columns.ts';
import { notableLines, notableRows, summaryLine } from './overview.ts';
import type { Cap, Room, TableView } from './view.ts';
import { isOwnName } from './worth.ts';

/** The most of a table's tokens that goes to each thing beside its rows. */
const SHARE = { notes: 0.2, spareNotes: 0.4, summary: 0.12, notable: 0.16, notableCells: 0.2 };
/** Characters of a cell: beside a title or name, where text is all that a row has to say, and at the least. */
const CLIP = { titled: 120, untitled: 280, shortest: 30 };
/** While not even one row fits, its cells and then its columns shrink to this share at each try. */
const SHRINKING = { share: 0.7, charactersPerToken: 6 };
/** Clips grow by a factor that starts at the first of these, and is given up at the second. */
const GROWTH = { first: 2, least: 1.1 };
/** Columns are chosen from estimates, so for a little less than all of the room. */
const ESTIMATED_SHARE = 0.95;
const COLUMNS_SEARCHED_FOR_TITLE = 200;
const FURTHER = { columns: 4, nameLength: 60 };
/** A column that is not shown is still summed up if it scores this much. */
const SUMMARY_SCORE = 1.5;
const NOTABLE_HEADING = 'Notable later rows, each after its row number and the reason:';

export interface Selection {
  table: Table;
  /** Every row that is being paged through, and the ones wanted now. */
  rows: readonly number[];
  page: readonly number[];
  /** Whether each line starts with its row's number, for use in a path. */
  numbered: boolean;
}

const countLines = (lines: string[]) => countTokens([...lines, ''].join('\n'));

function layout(columns: Column[], length: number, numbered: boolean) {
  const clipped = new Map<number, string>();
  const line = (row: number) =>
    csvLine(
      columns.map((column) => {
        const { name } = column;
        const cell = cellAt(column, row);
        const shown = cell === undefined ? cell : clip(cell, length, name);
        if (shown !== cell) clipped.set(row, name);
        return shown;
      }),
    );
  const header = csvHeader([...(numbered ? ['#'] : []), ...columns.map(({ name }) => name)]);
  return {
    columns,
    line,
    /** The header and the leading rows that fit. */
    fit(page: readonly number[], tokens: number, cells: number) {
      const most = Math.floor(cells / Math.max(columns.length, 1));
      const wanted = page.slice(0, Math.min(most, Math.max(tokens, 0)));
      const lines = takeFitting(
        mapLazily(wanted, (row) => (numbered ? `${row},${line(row)}` : line(row))),
        tokens - countTokens(`${header}\n`),
        '\n',
      );
      const names = new Set(wanted.slice(0, lines.length).flatMap((row) => clipped.get(row) ?? []));
      const cut: Cap[] = lines.length === page.length ? [] : [lines.length === most ? 'cells' : 'tokens'];
      const caps: Cap[] = names.size > 0 ? [...cut, 'tokens'] : cut;
      return { text: [header, ...lines].join('\n'), rows: lines.length, clipped: [...names], caps };
    },
  };
}

type Layout = ReturnType<typeof layout>;

/** Shortens cells, then drops the last columns, until the first row fits. */
function layoutForOneRow(columns: Column[], length: number, selection: Selection, room: Room): Layout {
  const { page, numbered } = selection;
  const tried = layout(columns, length, numbered);
  if (page.length === 0 || tried.fit(page.slice(0, 1), room.tokens, room.cells).rows > 0) return tried;
  const shorter = Math.floor(Math.min(length, room.tokens * SHRINKING.charactersPerToken) * SHRINKING.share);
  const narrower = columns.slice(0, Math.min(room.cells, Math.floor(columns.length * SHRINKING.share)));
  if (shorter >= CLIP.shortest && columns.length <= room.cells)
    return layoutForOneRow(columns, shorter, selection, room);
  return narrower.length > 0 ? layoutForOneRow(narrower, length, selection, room) : tried;
}

/** Exactly these columns, whole, as long as one row of them fits. */
export function columnsView(selection: Selection, columns: Column[], room: Room): TableView {
  const tokens = room.tokens * (1 - SHARE.summary);
  const chosen = layoutForOneRow(columns, Number.POSITIVE_INFINITY, selection, { ...room, tokens });
  const dropped = columns.slice(chosen.columns.length);
  const { text, rows, caps } = chosen.fit(selection.page, dropped.length > 0 ? tokens : room.tokens, room.cells);
  const after = dropped.length > 0 ? [`Columns not shown: ${nameColumns(dropped, room.tokens - tokens)}`] : [];
  const { length } = chosen.columns;
  return {
    body: [text, ...after].join('\n'),
    rows,
    columns: length,
    cells: rows * length,
    caps: after[0] ? [...caps, 'tokens'] : caps,
  };
}

/** With every row in, what is left goes to longer clips. */
function fitLongest(first: Layout, length: number, { page, numbered }: Selection, { tokens, cells }: Room) {
  let fitted = first.fit(page, tokens, cells);
  let [best, factor] = [length, GROWTH.first];
  while (fitted.clipped.length > 0 && fitted.rows === page.length && factor > GROWTH.least) {
    const longer = layout(first.columns, Math.floor(best * factor), numbered).fit(page, tokens, cells);
    if (longer.rows < page.length) factor = Math.sqrt(factor);
    else [fitted, best] = [longer, best * factor];
  }
  return fitted;
}

/** Fewer leading rows than `most`, to make room for notable later ones and for a summary of all. */
function fitWithOverview(chosen: Layout, ranked: Column[], { rows, page }: Selection, most: number, room: Room) {
  const summary = summaryLine(ranked, rows, room.tokens * SHARE.summary);
  const sure = Math.floor(most * (1 - SHARE.summary - SHARE.notable));
  const width = chosen.columns.length;
  const shown = ranked.filter((column) => chosen.columns.includes(column));
  const reasons = [...notableRows(ranked, shown, rows, rows.slice(sure))]
    .filter(([row]) => row >= sure)
    .slice(0, Math.floor((room.cells * SHARE.notableCells) / width));
  const notable = notableLines(reasons, chosen.line, room.tokens * SHARE.notable);
  const lines = () => [...(notable.size > 0 ? [NOTABLE_HEADING, ...notable.values()] : []), ...summary];
  const fitted = chosen.fit(page, room.tokens - countLines(lines()), room.cells - notable.size * width);
  for (const row of notable.keys()) if (row < fitted.rows) notable.delete(row);
  return { ...fitted, text: [fitted.text, ...lines()].join('\n'), notable: notable.size };
}

/** The best columns of the leading rows. With `overview`, also what the rows left out hold. */
export function rowsView(selection: Selection, room: Room, overview: boolean): TableView {
  const { table, rows, page } = selection;
  const isTitled = table.columns.slice(0, COLUMNS_SEARCHED_FOR_TITLE).some(({ keys }) => isOwnName(keys));
  const length = isTitled ? CLIP.titled : CLIP.untitled;
  const ranking = rankColumns(table, rows, length, room.preferred);
  const choose = (tokens: number) => chooseColumns(ranking.varying, page.length, tokens, room.cells);
  const notesFor = (shown: Iterable<Column>, tokens: number) => {
    const notes = columnNotes(ranking, new Set(shown), tokens);
    return { ...notes, tokens: countLines([...notes.before, ...notes.after]) };
  };

  // The notes take what they need of their share first, and the rows have the rest.
  const share = room.tokens * SHARE.notes;
  const inner = { ...room, tokens: room.tokens - notesFor(choose(room.tokens - share), share).tokens - 2 };
  const best = layoutForOneRow([...choose(inner.tokens * ESTIMATED_SHARE)], length, selection, inner).columns;
  const inOrder = table.columns.filter((column) => best.includes(column));
  const chosen = layoutForOneRow(inOrder, length, selection, inner);
  const leading = fitLongest(chosen, length, selection, inner);
  const ranked = [
    ...new Set([...best, ...ranking.varying.filter(({ score }) => score >= SUMMARY_SCORE).map(({ column }) => column)]),
  ];
  const fitted =
    overview && leading.rows > 0 && leading.rows < rows.length
      ? fitWithOverview(chosen, ranked, selection, leading.rows, inner)
      : { ...leading, notable: 0 };

  const left = room.tokens - countLines([fitted.text]);
  const ample = notesFor(chosen.columns, Math.max(share, Math.min(left, room.tokens * SHARE.spareNotes)));
  const notes = ample.tokens <= left ? ample : notesFor(chosen.columns, left);
  const isShort = ({ length }: string) => length <= FURTHER.nameLength;
  const further = [...fitted.clipped, ...notes.hidden.map(({ name }) => name)]
    .filter(isShort)
    .slice(0, FURTHER.columns);
  const names = [...new Set([best[0]?.name ?? '', ...further])].filter(isShort);
  return {
    body: [...notes.before, fitted.text, ...notes.after].join('\n'),
    rows: fitted.rows,
    columns: chosen.columns.length + notes.stated,
    cells: (fitted.rows + fitted.notable) * chosen.columns.length,
    caps: notes.whole ? fitted.caps : [...fitted.caps, 'tokens'],
    ...(further.length > 0 && { further: names }),
  };
}
