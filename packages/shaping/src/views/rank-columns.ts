import type { Json } from '@sluice/exact-json';
import { type Column, cellsAt, constantValue, countFilled } from '../tables/column.ts';
import { holdsRareMembers } from '../tables/flatten.ts';
import type { Table } from '../tables/table.ts';
import { countTokens } from '../tokens/fit.ts';
import { isBlank, isNested } from '../values/cells.ts';
import { clip } from '../values/clip.ts';
import { csvCell } from '../values/csv.ts';
import { sample, sum } from '../values/lists.ts';
import { hasTopic } from '../values/names.ts';
import { isTime, parseIsoTime } from '../values/times.ts';
import { isUrl, reportsErrors, scoreName, scoreSubject, withoutWrappers } from './name-scores.ts';

/** The terms of a column's score, apart from its name. `token` applies to each token per row. */
const WEIGHTS = {
  present: 1,
  variety: 1,
  priority: 3,
  first: 1,
  seriesStatistic: 3,
  rareMembers: 3,
  token: -0.035,
  url: -1.5,
  nested: -1,
  derivedFrom: -3,
  repeat: -3,
  sibling: -0.35,
  furtherTime: -0.7,
};
/** The share of its score that a nearly empty column keeps. Error columns keep more. */
const SPARSE_SHARE = { any: 0.1, error: 0.7 };
/** A column of ISO times with an unknown name gets this share of the score of a known time column. */
const ISO_TIME_SHARE = 0.4;
const MINOR_SCORE = -2;
const SAMPLE_SIZE = { rows: 40, costs: 4, characters: 2000 };
/** The token cost of a blank cell. */
const BLANK_COST = { null: 1.5, absent: 0.7 };
/** With fewer rows, equal values are too likely to be a coincidence. */
const MIN_ROWS_FOR_CONSTANTS = 3;
/** In a very wide table only the fullest columns are ranked by name, and only the best of those are measured. */
const MAX = { named: 4000, measured: 160, measuredCells: 1600 };

export interface Candidate {
  column: Column;
  score: number;
  /** The tokens that it costs per row, and in the header. */
  cost: number;
  nameCost: number;
  /** The share of rows that have a value. */
  fill: number;
  /** How well it describes its row, as a title or message does. */
  subject: number;
  isTime: boolean;
}

export interface Ranking {
  /** Best first. */
  varying: Candidate[];
  /** A minor constant, such as an API link, is shown only if no other column is hidden. */
  constants: { column: Column; value: Json; isMinor?: boolean }[];
  /** All columns, ranked by name and by how full they are. */
  named: Column[];
}

function measure(column: Column, nameScore: number, rows: readonly number[], length: number) {
  const cells = cellsAt(column, rows);
  const texts = cells.map((cell) => (cell === undefined ? '' : csvCell(clip(cell, length, column.name))));
  const filled = texts.filter((_, index) => !isBlank(cells[index]));
  const fill = filled.length / rows.length;
  const costs = sample(filled, SAMPLE_SIZE.costs).map((text) =>
    countTokens(`,${text.slice(0, SAMPLE_SIZE.characters)}`),
  );
  const cost =
    (sum(costs) / Math.max(costs.length, 1)) * fill +
    (1 - fill) * (cells.includes(null) ? BLANK_COST.null : BLANK_COST.absent);
  const first = cells.find((cell) => !isBlank(cell));
  const isIso = !Number.isNaN(parseIsoTime(first));
  const variety = Math.log(Math.max(new Set(texts).size, 1)) / Math.log(Math.max(rows.length, 2));
  const sparseShare = reportsErrors(column) ? SPARSE_SHARE.error : fill > 0 ? SPARSE_SHARE.any : 0;
  const baseScore =
    (isIso ? Math.max(nameScore, scoreName([...column.keys.slice(0, -1), 'time'], []) * ISO_TIME_SHARE) : nameScore) +
    WEIGHTS.present +
    WEIGHTS.variety * variety +
    (column.isStatistic ? WEIGHTS.seriesStatistic : 0) +
    (holdsRareMembers(column) ? WEIGHTS.rareMembers : 0) +
    (isUrl(first) ? WEIGHTS.url : 0) +
    (isNested(first) && !column.from ? WEIGHTS.nested : 0);
  const nameCost = countTokens(`,${column.name}`);
  const score =
    Math.min(baseScore, baseScore * (sparseShare + (1 - sparseShare) * fill)) +
    WEIGHTS.token * (cost + nameCost / rows.length);
  // Used to detect duplicate columns. Those with one or two distinct values could match by chance.
  const content = new Set(filled).size > 2 ? texts.join('\n').replaceAll('"', '') : undefined;
  return {
    column,
    score,
    cost,
    nameCost,
    fill,
    subject: scoreSubject(column.keys, cells),
    content,
    isTime: fill > 0.5 && isTime(first) && (isIso || hasTopic(column.name, 'time')),
  };
}

/**
 * Lowers the score of duplicate columns, of each extra time column, and of each extra column from one nested object.
 */
function discountRepeats(measured: ReturnType<typeof measure>[]): Candidate[] {
  const contents = new Set<string | undefined>();
  const siblings = new Map<string, number>();
  let times = 0;
  for (const candidate of measured.sort((a, b) => b.score - a.score)) {
    const parent = withoutWrappers(candidate.column.keys).slice(0, -1).join('.');
    const earlier = siblings.get(parent) ?? 0;
    if (parent) siblings.set(parent, earlier + 1);
    candidate.score +=
      WEIGHTS.sibling * earlier + (candidate.content && contents.has(candidate.content) ? WEIGHTS.repeat : 0);
    if (candidate.isTime) candidate.score += WEIGHTS.furtherTime * times++;
    contents.add(candidate.content);
  }
  return measured.sort((a, b) => b.score - a.score);
}

interface ScoredColumn {
  column: Column;
  nameScore: number;
}

/** Scores every column by its name, best first. */
function rankByName({ columns }: Table, preferred: string[]): ScoredColumn[] {
  const derivedFrom = new Set(columns.map(({ from }) => from));
  const scoreColumn = (column: Column, index: number) =>
    scoreName(column.keys, preferred) +
    (derivedFrom.has(column) ? WEIGHTS.derivedFrom : 0) +
    (index === 0 && column.keys.length < 2 ? WEIGHTS.first : 0);
  const fullestFirst = columns.length > MAX.named ? columns.toSorted((a, b) => b.filled - a.filled) : columns;
  const ranked = fullestFirst
    .slice(0, MAX.named)
    .map((column, index) => ({ column, nameScore: scoreColumn(column, index) }));
  const unranked = fullestFirst.slice(MAX.named).map((column) => ({ column, nameScore: Number.NEGATIVE_INFINITY }));
  return ranked.sort((a, b) => b.nameScore - a.nameScore).concat(unranked);
}

/**
 * Finds the constant columns, blank ones last. Returns none if all are constant, so that there are still rows to show.
 */
function findConstants(named: ScoredColumn[], rows: readonly number[]): Ranking['constants'] {
  const constants: Ranking['constants'] = [];
  for (const { column, nameScore } of rows.length < MIN_ROWS_FOR_CONSTANTS ? [] : named) {
    const value = constantValue(column, rows);
    if (value !== undefined) constants.push({ column, value, isMinor: nameScore < MINOR_SCORE });
  }
  if (constants.length === named.length) return [];
  return constants.sort((a, b) => Number(isBlank(a.value)) - Number(isBlank(b.value)));
}

/** Ranks the columns for these rows, with cells clipped to `length`. */
export function rankColumns(table: Table, rows: readonly number[], length: number, preferred: string[]): Ranking {
  const named = rankByName(table, preferred);
  const constants = findConstants(named, rows);
  const means = table.columns.filter((column) => column.isStatistic && column.keys[0] === 'mean');
  const accountedFor = new Set([...constants.map(({ column }) => column), ...means.map(({ from }) => from)]);

  const sampleRows = sample(rows, SAMPLE_SIZE.rows);
  const sampled = new Set(sampleRows);
  const prioritised = named
    .slice(0, MAX.named)
    .map(({ column, nameScore }) => ({
      column,
      nameScore,
      priority: nameScore + (WEIGHTS.priority * countFilled(column, sampled)) / sampleRows.length,
    }))
    .sort((a, b) => b.priority - a.priority);
  const measured = prioritised
    .filter(({ column }) => !accountedFor.has(column))
    .slice(0, Math.max(MAX.measured, MAX.measuredCells / sampleRows.length))
    .map(({ column, nameScore }) => measure(column, nameScore, sampleRows, length));
  return {
    varying: discountRepeats(measured),
    constants,
    named: [...prioritised, ...named.slice(MAX.named)].map(({ column }) => column),
  };
}
