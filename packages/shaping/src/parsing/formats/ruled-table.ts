// Tables with a rule under the header and bars between the cells: Markdown, psql, and the boxes of mysql or sqlite3.

import { OrderedObject } from '@sluice/exact-json';
import { areDistinct, type Line, leadingLines, type Match, parseField, readLines } from './format.ts';
import { endsInTotals, isDivider, mayContinue } from './special-rows.ts';

const HEADER_RULE = /^(?=.*[-=─━═])[ |+:=\u2500-\u257f-]{3,}$/;
/** The top or bottom of a box, or a rule between two of its rows. */
const BORDER = /^ *[+\u2500-\u257f][-=+\u2500-\u257f]+ *$/;
const BAR = /[|│┃]/;
const UNESCAPED_PIPE = /(?<!\\)\|/;
const ROW_COUNT = /^\((\d+) rows?\)$/m;
/** psql puts a mark in place of the space before a bar, or in the margin, if a cell goes on in the next line. */
const CONTINUATION = /[+.↵…][|│]| {2}[+↵]$/;
/** A program that wraps cells also pads them, so in Markdown only a blank cell of this width may be part of one. */
const PADDED_BLANK = /\| {3,}\|/;

/** Splits a line into its cells. Returns undefined if it does not have exactly one for each column. */
type Splitter = (line: string) => string[] | undefined;

function createMarkdownSplitter(rule: string): Splitter {
  const split = (line: string) => {
    const cells = line.trim().split(UNESCAPED_PIPE);
    if (cells[0] === '') cells.shift();
    if (cells.at(-1) === '') cells.pop();
    return cells.map((cell) => (cell.includes('\\|') ? cell.replaceAll('\\|', '|') : cell).trim());
  };
  const width = split(rule).length;
  return (line) => {
    const cells = split(line);
    return cells.length === width ? cells : undefined;
  };
}

function createBoxSplitter(header: string): Splitter {
  const bars = [...header.matchAll(new RegExp(BAR, 'g'))].map(({ index }) => index);
  const isFramed = bars[0] === header.search(/\S/) && bars.at(-1) === header.trimEnd().length - 1;
  // A cell may contain a bar. Then only the positions of the header's bars show where the cells end.
  const splitByPosition = (line: string) =>
    bars.every((index) => BAR.test(line.charAt(index)))
      ? [-1, ...bars].map((bar, index) => line.slice(bar + 1, bars[index]))
      : undefined;
  return (line) => {
    const pieces = line.split(BAR);
    const cells = pieces.length === bars.length + 1 ? pieces : splitByPosition(line);
    if (isFramed && (cells?.shift()?.trim() !== '' || cells.pop()?.trim() !== '')) return undefined;
    return cells?.map((cell) => cell.trim());
  };
}

/** psql's single column has no bars. Its text keeps its indentation, which is the structure of a query plan. */
const splitSingleColumn: Splitter = (line) => [/^ *-?\d/.test(line) ? line.trim() : line.slice(1).trimEnd()];

function parseUnder(text: string, header: Line, rule: Line, above: Line | undefined): Match | undefined {
  const isMarkdown = rule.text.includes('|') && !rule.text.includes('+');
  const split = isMarkdown ? createMarkdownSplitter(rule.text) : createBoxSplitter(header.text);
  const names = split(header.text);
  const hasTopBorder = above && BORDER.test(above.text);
  // Cells on the line above mean that the header has several lines.
  if (!names || !areDistinct(names) || (above && !hasTopBorder && names.length > 1 && split(above.text)))
    return undefined;

  const hasBars = BAR.test(header.text);
  const splitRow = hasBars ? split : splitSingleColumn;
  const rows: OrderedObject[] = [];
  let [end, borders] = [rule.end, 0];
  let lastRow = rule;
  let statedCount: string | undefined;
  let hasContinuation = false;
  for (const line of readLines(text, rule.end)) {
    if (hasTopBorder && BORDER.test(line.text)) borders++;
    else if (hasBars ? BAR.test(line.text) : line.text.startsWith(' ')) {
      const cells = splitRow(line.text);
      if (!cells || (hasBars && isDivider(cells))) return undefined;
      const row = new OrderedObject(names, cells.map(parseField));
      const previous = rows.at(-1);
      const continues = previous !== undefined && cells.includes('') && mayContinue(row, previous);
      hasContinuation ||= isMarkdown
        ? continues && PADDED_BLANK.test(line.text)
        : continues || cells[0] === '' || CONTINUATION.test(line.text);
      lastRow = line;
      rows.push(row);
    } else {
      statedCount = ROW_COUNT.exec(line.text)?.[1];
      if (statedCount) end = line.end;
      break;
    }
    end = line.end;
  }

  // A cell that spans several lines would otherwise be read as several rows.
  const hasWrappedCells = borders > 1 ? borders !== rows.length : hasContinuation;
  const isCertain = statedCount ? Number(statedCount) === rows.length : hasBars && !hasWrappedCells;
  const after = text.slice(end);
  if (!isCertain || BAR.test(after) || ROW_COUNT.test(after)) return undefined;
  const { start } = hasTopBorder ? above : header;
  return !statedCount && endsInTotals(rows)
    ? { value: rows.slice(0, -1), start, end: lastRow.start }
    : { value: rows, start, end };
}

export function parseRuledTable(text: string): Match | undefined {
  const lines = leadingLines(text, 2);
  for (const [index, rule] of lines.entries()) {
    const header = lines[index - 1];
    if (!header?.text.trim() || !HEADER_RULE.test(rule.text) || HEADER_RULE.test(header.text)) continue;
    // Only psql prints a single column without bars, and it indents the header.
    if (BAR.test(header.text) || (header.text.startsWith(' ') && /^-+$/.test(rule.text)))
      return parseUnder(text, header, rule, lines[index - 2]);
  }
  return undefined;
}
