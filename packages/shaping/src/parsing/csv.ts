import { exactNumber, type Json, OrderedObject, plainNumber } from '@sluice/exact-json';
import { isBlank, isNumeric, looksNumeric, textOf } from '../values/cells.ts';
import { findHeader, type Header } from './csv-header.ts';
import { isEmptyField, readRows } from './csv-rows.ts';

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
  if (looksNumeric(field)) return exactNumber(field);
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

/** The records under the header; undefined unless each has a field for every name, and nothing more. */
function recordsOf(text: string, { start, names, width, isSpaced }: Header, delimiter: string) {
  const readers = names.map(columnReader);
  const records: OrderedObject[] = [];
  let isHeader = true;
  const isClean = readRows(text.slice(start), delimiter, (given) => {
    const fields = isSpaced ? given.map((field) => field.trimStart()) : given;
    if (!isHeader)
      records.push(
        new OrderedObject(
          names,
          readers.map((read, at) => read(fields[at] ?? '')),
        ),
      );
    isHeader = false;
    return (
      fields.length === names.length || (fields.length === width && fields.slice(names.length).every(isEmptyField))
    );
  });
  return isClean ? records : undefined;
}

/** Taken for a record, a spreadsheet's last row of totals would double every sum. */
function isTotals(record: OrderedObject | undefined): boolean {
  const [label, ...figures] = record?.values.filter((value) => !isBlank(value)) ?? [];
  return TOTAL.test(textOf(label)) && figures.length > 0 && figures.every(isNumeric);
}

/** The records under a header; undefined unless all of the text parses cleanly. */
export function parseCsv(text: string): Csv | undefined {
  const header = findHeader(text);
  if (!header) return undefined;
  const { delimiter, isSpaced, titles } = header;
  // A quote opens a field only right after the delimiter, so the space may have to count as part of that.
  const records = (isSpaced && recordsOf(text, header, `${delimiter} `)) || recordsOf(text, header, delimiter);
  if (!records || records.length < FEWEST_ROWS) return undefined;
  const totals = isTotals(records.at(-1)) ? records.pop()?.values.map(textOf).join(delimiter) : undefined;
  const after = totals ? `The last line, which is not counted as a row: ${totals}` : '';
  return { value: records, before: titles.join('\n'), after };
}
