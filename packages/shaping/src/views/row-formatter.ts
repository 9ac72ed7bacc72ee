import { type Column, cellAt } from '../tables/column.ts';
import { countTokens, MAX_CHARACTERS_PER_TOKEN } from '../tokens/fit.ts';
import { clip } from '../values/clip.ts';
import { csvHeader, csvLine } from '../values/csv.ts';
import type { Budget, LimitName } from './view.ts';

/** Which columns are shown, best first, and the length to which their cells are clipped. */
export interface RowFormat {
  columns: Column[];
  clipLength: number;
}

export interface FittedRows {
  /** The header and the leading rows that fit. */
  text: string;
  tokens: number;
  rows: number;
  /** The names of columns with a clipped cell. */
  clipped: string[];
  limitsHit: LimitName[];
}

interface Line {
  text: string;
  /** The name of a column whose cell is clipped. */
  clipped: string | undefined;
  /** With its line break. Set once the line has been counted. */
  tokens: number | undefined;
}

/** Writes a table's rows as CSV. Each line is written and counted once, though rows are fitted to several budgets. */
export class RowFormatter {
  readonly #positions: Map<Column, number>;
  readonly #linesByFormat = new Map<string, Map<number, Line>>();

  /** Columns are written in the order that they have in `order`. With `numbered`, a line starts with its row's number. */
  constructor(
    order: Column[],
    private readonly numbered: boolean,
  ) {
    this.#positions = new Map(order.map((column, position) => [column, position]));
  }

  /** One row, without its number. */
  line(format: RowFormat, row: number): string {
    return formatLine(this.#inOrder(format), row).text;
  }

  fit(given: RowFormat, page: readonly number[], budget: Pick<Budget, 'tokens' | 'cells'>): FittedRows {
    const format = this.#inOrder(given);
    const known = this.#linesOf(format);
    const maxRows = Math.floor(budget.cells / Math.max(format.columns.length, 1));
    const header = csvHeader([...(this.numbered ? ['#'] : []), ...format.columns.map(({ name }) => name)]);
    const texts = [header];
    const clipped = new Set<string>();
    let tokens = countTokens(`${header}\n`);
    for (const row of page) {
      if (texts.length > maxRows) break;
      const line = known.get(row) ?? formatLine(format, row, this.numbered ? `${row},` : '');
      known.set(row, line);
      if (line.text.length > (budget.tokens - tokens) * MAX_CHARACTERS_PER_TOKEN) break;
      line.tokens ??= countTokens(`${line.text}\n`);
      if (tokens + line.tokens > budget.tokens) break;
      tokens += line.tokens;
      texts.push(line.text);
      if (line.clipped !== undefined) clipped.add(line.clipped);
    }
    const rows = texts.length - 1;
    const cut: LimitName[] = rows === page.length ? [] : [rows === maxRows ? 'cells' : 'tokens'];
    const limitsHit: LimitName[] = clipped.size > 0 ? [...cut, 'tokens'] : cut;
    return { text: texts.join('\n'), tokens, rows, clipped: [...clipped], limitsHit };
  }

  #inOrder({ columns, clipLength }: RowFormat): RowFormat {
    const position = (column: Column) => this.#positions.get(column) ?? 0;
    return { columns: columns.toSorted((a, b) => position(a) - position(b)), clipLength };
  }

  #linesOf({ columns, clipLength }: RowFormat): Map<number, Line> {
    const key = `${clipLength} ${columns.map((column) => this.#positions.get(column))}`;
    const lines = this.#linesByFormat.get(key) ?? new Map<number, Line>();
    this.#linesByFormat.set(key, lines);
    return lines;
  }
}

function formatLine({ columns, clipLength }: RowFormat, row: number, prefix = ''): Line {
  let clipped: string | undefined;
  const cells = columns.map((column) => {
    const cell = cellAt(column, row);
    const shown = cell === undefined ? cell : clip(cell, clipLength, column.name);
    if (shown !== cell) clipped = column.name;
    return shown;
  });
  return { text: prefix + csvLine(cells), clipped, tokens: undefined };
}
