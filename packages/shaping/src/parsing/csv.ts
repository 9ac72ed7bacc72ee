import { exactNumber, type Json, OrderedObject, plainNumber } from '@sluice/exact-json';
import { NUMERIC } from '../values/cells.ts';
import { findHeader, type Header, isEmptyField, splitRows } from './csv-header.ts';

const FEWEST_ROWS = 3;
/** Distinct values in a column past which they are no longer looked up. */
const MOST_SHARED = 256;
const TOTAL = /^(?:grand )?totals?:?$/i;

const WORDS = new Map<string, Json>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

export interface Csv {
  value: OrderedObject[];
  /** The titles above the header, and a row of totals below the records. */
  before: string;
  after: string;
}

function fieldValue(field: string): Json {
  const plain = plainNumber(field);
  if (!Number.isNaN(plain)) return plain;
  // Most text is told from a number by its first character alone.
  if (field.charAt(0) <= '9' && NUMERIC.test(field)) return exactNumber(field);
  const word = field.length <= 'false'.length ? WORDS.get(field) : undefined;
  return word === undefined ? field : word;
}

/** Reads one column's fields. Its first few distinct values are kept once each, which spares memory and later hashing. */
function columnReader(): (field: string) => Json {
  const known = new Map<string, Json>();
  return (field) => {
    if (known.size >= MOST_SHARED) return fieldValue(field);
    let value = known.get(field);
    if (value === undefined) {
      value = fieldValue(field);
      known.set(field, value);
    }
    return value;
  };
}

/** The rows under the header; undefined unless each has a field for every name, and nothing more. */
function rowsUnder({ start, names, width, isSpaced }: Header, text: string, delimiter: string): string[][] | undefined {
  const { rows, isClean } = splitRows(text.slice(start), delimiter);
  const isComplete = (row: string[]) =>
    row.length === names.length || (row.length === width && row.slice(names.length).every(isEmptyField));
  if (!isClean || !rows.every(isComplete)) return undefined;
  return isSpaced ? rows.slice(1).map((row) => row.map((field) => field.trimStart())) : rows.slice(1);
}

/** Taken for a record, a spreadsheet's last row of totals would double every sum. */
function isTotals(row: string[]): boolean {
  const [label = '', ...figures] = row.filter((field) => !isEmptyField(field));
  return TOTAL.test(label) && figures.length > 0 && figures.every((figure) => NUMERIC.test(figure));
}

/** The records under a header; undefined unless all of the text parses cleanly. */
export function parseCsv(text: string): Csv | undefined {
  const header = findHeader(text);
  if (!header) return undefined;
  const { names, delimiter, isSpaced, titles } = header;
  // A quote opens a field only right after the delimiter, so the space may have to count as part of that.
  const rows = (isSpaced && rowsUnder(header, text, `${delimiter} `)) || rowsUnder(header, text, delimiter);
  if (!rows || rows.length < FEWEST_ROWS) return undefined;
  const totals = isTotals(rows.at(-1) ?? []) ? rows.pop() : undefined;
  const readers = names.map(columnReader);
  const recordOf = (fields: string[]) =>
    new OrderedObject(
      names,
      readers.map((read, at) => read(fields[at] ?? '')),
    );
  const after = totals ? `The last line, which is not counted as a row: ${totals.join(delimiter)}` : '';
  return { value: rows.map(recordOf), before: titles.join('\n'), after };
}
