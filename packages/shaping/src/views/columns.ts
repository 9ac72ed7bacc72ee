import type { Json } from '@sluice/exact-json';
import { type Column, cellsAt, constantOf, filledAmong } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { countTokens } from '../tokens/fit.ts';
import { isBlank, isNested } from '../values/cells.ts';
import { clip } from '../values/clip.ts';
import { csvCell } from '../values/csv.ts';
import { sample, sum } from '../values/lists.ts';
import { isNamed } from '../values/names.ts';
import { isoTimeOf, isTime } from '../values/times.ts';
import { isUrl, nameWorth, reportsErrors, subjectWorth, tellingKeys } from './worth.ts';

/** What counts for a column beside its name. A cost is in tokens for each row. */
const WORTH = {
  present: 1,
  variety: 1,
  promise: 3,
  first: 1,
  seriesFigure: 3,
  token: -0.035,
  url: -1.5,
  nested: -1,
  restated: -3,
  repeat: -3,
  sibling: -0.35,
  furtherTime: -0.7,
};
/** A column that few rows fill keeps this share of its worth; more if it reports errors. */
const RARE_SHARE = { any: 0.1, error: 0.7 };
/** Times under an unknown name have this share of the worth of a well-known one. */
const ISO_TIME_SHARE = 0.4;
const MINOR_WORTH = -2;
const SAMPLE = { rows: 40, costs: 4, characters: 2000 };
/** Tokens of a cell that says nothing. */
const BLANK_COST = { null: 1.5, absent: 0.7 };
/** Fewer rows than this agree by chance as often as not. */
const FEWEST_FOR_CONSTANTS = 3;
/** Of thousands of columns, only the fullest are ranked by name, and only the best of those are measured. */
const MOST = { named: 4000, measured: 160, measuredCells: 1600 };

export interface Candidate {
  column: Column;
  score: number;
  /** Tokens for each row, and for its name. */
  cost: number;
  nameCost: number;
  /** The share of rows that have a value. */
  fill: number;
  /** How well it says what its row is. */
  subject: number;
  isTime: boolean;
}

export interface Ranking {
  /** Best first. */
  varying: Candidate[];
  /** A minor one, such as a link within an API, is stated only where that leaves no column hidden. */
  constants: { column: Column; value: Json; isMinor?: boolean }[];
  /** Every column, by what its name and its fill promise. */
  named: Column[];
}

function measure(column: Column, worth: number, rows: readonly number[], length: number) {
  const cells = cellsAt(column, rows);
  const texts = cells.map((cell) => (cell === undefined ? '' : csvCell(clip(cell, length, column.name))));
  const filled = texts.filter((_, at) => !isBlank(cells[at]));
  const fill = filled.length / rows.length;
  const costs = sample(filled, SAMPLE.costs).map((text) => countTokens(`,${text.slice(0, SAMPLE.characters)}`));
  const cost =
    (sum(costs) / Math.max(costs.length, 1)) * fill +
    (1 - fill) * (cells.includes(null) ? BLANK_COST.null : BLANK_COST.absent);
  const first = cells.find((cell) => !isBlank(cell));
  const isIso = !Number.isNaN(isoTimeOf(first));
  const variety = Math.log(Math.max(new Set(texts).size, 1)) / Math.log(Math.max(rows.length, 2));
  const rareShare = reportsErrors(column) ? RARE_SHARE.error : fill > 0 ? RARE_SHARE.any : 0;
  const merit =
    (isIso ? Math.max(worth, nameWorth([...column.keys.slice(0, -1), 'time'], []) * ISO_TIME_SHARE) : worth) +
    WORTH.present +
    WORTH.variety * variety +
    (column.isFigure ? WORTH.seriesFigure : 0) +
    (isUrl(first) ? WORTH.url : 0) +
    (isNested(first) && !column.from ? WORTH.nested : 0);
  const nameCost = countTokens(`,${column.name}`);
  const score =
    Math.min(merit, merit * (rareShare + (1 - rareShare) * fill)) + WORTH.token * (cost + nameCost / rows.length);
  // Two columns of flags or zeros can agree on a sample by chance.
  const content = new Set(filled).size > 2 ? texts.join('\n').replaceAll('"', '') : undefined;
  return {
    column,
    score,
    cost,
    nameCost,
    fill,
    subject: subjectWorth(column.keys, cells),
    content,
    isTime: fill > 0.5 && isTime(first) && (isIso || isNamed(column.name, 'time')),
  };
}

/** Each further time or column of one nested object, and each that repeats another, is worth less. */
function discountRepeats(measured: ReturnType<typeof measure>[]): Candidate[] {
  const contents = new Set<string | undefined>();
  const siblings = new Map<string, number>();
  let times = 0;
  for (const candidate of measured.sort((a, b) => b.score - a.score)) {
    const parent = tellingKeys(candidate.column.keys).slice(0, -1).join('.');
    const earlier = siblings.get(parent) ?? 0;
    if (parent) siblings.set(parent, earlier + 1);
    candidate.score +=
      WORTH.sibling * earlier + (candidate.content && contents.has(candidate.content) ? WORTH.repeat : 0);
    if (candidate.isTime) candidate.score += WORTH.furtherTime * times++;
    contents.add(candidate.content);
  }
  return measured.sort((a, b) => b.score - a.score);
}

interface Named {
  column: Column;
  worth: number;
}

/** Every column with what its name is worth, best first. */
function rankByName({ columns }: Table, preferred: string[]): Named[] {
  const restated = new Set(columns.map(({ from }) => from));
  const worthOf = (column: Column, at: number) =>
    nameWorth(column.keys, preferred) +
    (restated.has(column) ? WORTH.restated : 0) +
    (at === 0 && column.keys.length < 2 ? WORTH.first : 0);
  const fullestFirst = columns.length > MOST.named ? columns.toSorted((a, b) => b.filled - a.filled) : columns;
  const ranked = fullestFirst.slice(0, MOST.named).map((column, at) => ({ column, worth: worthOf(column, at) }));
  const unranked = fullestFirst.slice(MOST.named).map((column) => ({ column, worth: Number.NEGATIVE_INFINITY }));
  return ranked.sort((a, b) => b.worth - a.worth).concat(unranked);
}

/** Blank ones come last. If every column is constant, none counts as such, so that there are rows to show. */
function constantsAmong(named: Named[], rows: readonly number[]): Ranking['constants'] {
  const constants: Ranking['constants'] = [];
  for (const { column, worth } of rows.length < FEWEST_FOR_CONSTANTS ? [] : named) {
    const value = constantOf(column, rows);
    if (value !== undefined) constants.push({ column, value, isMinor: worth < MINOR_WORTH });
  }
  if (constants.length === named.length) return [];
  return constants.sort((a, b) => Number(isBlank(a.value)) - Number(isBlank(b.value)));
}

/** Ranks the columns for these rows, with cells clipped to `length`. */
export function rankColumns(table: Table, rows: readonly number[], length: number, preferred: string[]): Ranking {
  const named = rankByName(table, preferred);
  const constants = constantsAmong(named, rows);
  const means = table.columns.filter((column) => column.isFigure && column.keys[0] === 'mean');
  const accountedFor = new Set([...constants.map(({ column }) => column), ...means.map(({ from }) => from)]);

  const some = sample(rows, SAMPLE.rows);
  const sampled = new Set(some);
  const promising = named
    .slice(0, MOST.named)
    .map(({ column, worth }) => ({
      column,
      worth,
      promise: worth + (WORTH.promise * filledAmong(column, sampled)) / some.length,
    }))
    .sort((a, b) => b.promise - a.promise);
  const measured = promising
    .filter(({ column }) => !accountedFor.has(column))
    .slice(0, Math.max(MOST.measured, MOST.measuredCells / some.length))
    .map(({ column, worth }) => measure(column, worth, some, length));
  return {
    varying: discountRepeats(measured),
    constants,
    named: [...promising, ...named.slice(MOST.named)].map(({ column }) => column),
  };
}
