import { type Json, stringifyOrdered } from '@sluice/exact-json';
import { type Column, cellAt, constantValue } from '../tables/column.ts';
import { type FoundTable, findTables } from '../tables/find.ts';
import type { Table } from '../tables/table.ts';
import { type Cell, estimateSize, isRecord } from '../values/cells.ts';
import { pluralize } from '../values/counts.ts';
import { CONSTANTS_LABEL, csvCell, csvHeader, csvLine, formatConstant } from '../values/csv.ts';
import { range, sum } from '../values/lists.ts';
import { ROOT } from '../values/paths.ts';

/** At best, CSV with constant columns reduces this many characters of JSON to one token. */
const MAX_SHRINKAGE = 30;

/** In a cell, a string that holds JSON cannot be told from that JSON. */
const looksLikeJson = (cell: Cell) => typeof cell === 'string' && /^[[{].*[\]}]$/s.test(cell);

/** The length of the table as JSON. It stops counting once past `limit`. */
function jsonLength({ value, layout: { members } }: FoundTable, limit: number): number {
  if (!members || !isRecord(value)) return estimateSize(value, limit);
  return sum(members.map((key) => key.length + estimateSize(value.get(key), limit)));
}

/** Finds the constant columns, if stating each once makes the text shorter. */
function findConstants({ length, columns }: Table): Map<Column, Json> {
  const rows = range(length);
  const constants = new Map<Column, Json>();
  let saving = 0;
  for (const column of length > 1 ? columns : []) {
    const value = constantValue(column, rows);
    if (value === undefined) continue;
    constants.set(column, value);
    saving += (csvCell(value).length + 1) * (length - 1);
  }
  return saving > 2 * CONSTANTS_LABEL.length && constants.size < columns.length ? constants : new Map();
}

/** The table as CSV; undefined unless that is shorter than its JSON and loses nothing. */
function toCsv(found: FoundTable, constants: Map<Column, Json>, varying: Column[]): string | undefined {
  const { length } = found.layout;
  const commas = varying.length * length;
  if (commas > jsonLength(found, commas) || varying.some(({ values }) => values.some(looksLikeJson))) return undefined;
  const lines = range(length).map((row) => csvLine(varying.map((column) => cellAt(column, row))));
  const stated = [...constants].map(([{ name }, value]) => formatConstant(name, value));
  const csv = [
    ...(found.path === ROOT ? [] : [`${found.path}: ${pluralize(length, 'row')}`]),
    ...(stated.length > 0 ? [CONSTANTS_LABEL + stated.join(', ')] : []),
    csvHeader(varying.map(({ name }) => name)),
    ...lines,
  ].join('\n');
  return csv.length < jsonLength(found, csv.length) && !lines.includes('') ? csv : undefined;
}

/** Whether the value is small enough that its lossless form could fit. One from a short text is not measured. */
export function mayFit(value: Json, tokens: number, textLength = Number.POSITIVE_INFINITY): boolean {
  const maxSize = tokens * MAX_SHRINKAGE;
  return textLength <= maxSize || estimateSize(value, maxSize) <= maxSize;
}

/**
 * Encodes a whole value compactly: minified JSON, followed by each table as CSV where that is shorter. Returns
 * undefined if the tables have more than `maxCells`.
 */
export function encodeLossless(
  value: Json,
  path: string,
  maxCells: number,
): { text: string; cells: number } | undefined {
  const sections: string[] = [];
  let cells = 0;
  const { envelope } = findTables(value, path, (found) => {
    if (cells > maxCells) return true;
    const table = found.layout.table();
    const constants = findConstants(table);
    const varying = table.columns.filter((column) => !constants.has(column));
    cells += sum(varying.map(({ filled }) => filled));
    const csv = cells > maxCells ? undefined : toCsv(found, constants, varying);
    if (csv) sections.push(csv);
    return csv !== undefined;
  });
  if (cells > maxCells) return undefined;
  return { text: (envelope === undefined ? sections : [stringifyOrdered(envelope), ...sections]).join('\n\n'), cells };
}
