import { looksNumeric } from '../values/cells.ts';
import { isEmptyField, readRows } from './csv-rows.ts';

const DELIMITERS = [',', '\t', ';'];
/** Prose also has a space after its commas, so that form needs names of one word. */
const SPACED_HEADER = /^\w+(?:, \w+)+$/;
/** How much of the text a header is compared with. */
const COMPARED = { rows: 20, characters: 4000 };
/** Titles and details of an export may stand above the header. */
const ABOVE = { lines: 8, characters: 1000 };
/** A few words, as a column's name is and a line of a log or of prose is not. */
const COLUMN_NAME = /^(?=.{0,64}$)(?:[^\s:{}=]+(?: [^\s:{}=]+){0,5})?$/;
const BEGINS_WITH_NAME = /^[^,;\t\r\n:{}=]{0,66}[,;\t]/m;
/** Excel's first line, which only names the delimiter. */
const EXCEL_HINT = /^\s*sep=$/;
const YEAR = /^(?:19|20)\d\d$/;

export interface Header {
  /** Where its line begins. */
  start: number;
  names: string[];
  /** The fields of a line, which may end in some that have no name. */
  width: number;
  delimiter: string;
  /** Whether a space follows each delimiter. */
  isSpaced: boolean;
  /** The lines above it, without the delimiters that pad them. */
  titles: string[];
}

/** False for most text that has no header. */
export const mayHaveHeader = (text: string): boolean => BEGINS_WITH_NAME.test(text.slice(0, ABOVE.characters));

const withoutDigits = (text = '') => text.trim().replace(/\d+/g, '0');

/** A line that looks like those after it is a row, as in a log or a listing, and no header. */
function isHeader(names: string[], rows: string[][]): boolean {
  const isName = (name: string, at: number) => {
    if (looksNumeric(name)) return YEAR.test(name);
    const pattern = withoutDigits(name);
    return COLUMN_NAME.test(name) && (name === '' || rows.every((row) => withoutDigits(row[at]) !== pattern));
  };
  const isComplete = names.length > 1 && new Set(names).size === names.length;
  return isComplete && !/^[\d#/-]/.test(names[0] ?? '') && names.every(isName);
}

function headerAt(text: string, start: number, line: string, delimiter: string, above: string[]): Header | undefined {
  const isSpaced = SPACED_HEADER.test(line);
  const isProse = !isSpaced && line.includes(`${delimiter} `) && !line.includes('"');
  if (!line.includes(delimiter) || isProse) return undefined;
  const opening: string[][] = [];
  readRows(
    text.slice(start, start + line.length + COMPARED.characters),
    delimiter,
    (row) => (opening.length > 0 && row.every(isEmptyField)) || opening.push(row) < COMPARED.rows,
  );
  const [fields = [], ...rows] = opening;
  const names = fields.slice(0, fields.findLastIndex((field) => !isEmptyField(field)) + 1).map((name) => name.trim());
  // A line above that fills most columns is a row, so this one is no header either.
  const filledAbove = above.map((title) => title.split(delimiter).filter((field) => !isEmptyField(field)).length);
  if (filledAbove.some((filled) => filled * 2 > names.length)) return undefined;
  // Nor is the first item of an indented list, under its heading.
  if (above.length > 0 && names.filter(Boolean).length < 2) return undefined;
  if (!isHeader(names, rows)) return undefined;
  const titles = above
    .map((title) => title.replace(/[\s,;]+$/, ''))
    .filter((title) => title && !EXCEL_HINT.test(title));
  return { start, names, width: fields.length, delimiter, isSpaced, titles };
}

/** The first line near the start of the text that names columns. */
export function findHeader(text: string): Header | undefined {
  const above: string[] = [];
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    if (above.length > ABOVE.lines || index > ABOVE.characters || index + line.length === text.length) break;
    for (const delimiter of DELIMITERS) {
      const header = headerAt(text, index, line, delimiter, above);
      if (header) return header;
    }
    above.push(line);
  }
  return undefined;
}
