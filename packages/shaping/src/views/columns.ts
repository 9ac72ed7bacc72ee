import type { Json } from '@sluice/exact-json';
import { csvCell } from '../csv.ts';
import { isExactly, isNamed } from '../names.ts';
import { type Column, cellsAt, constantOf, filledSample } from '../tables/column.ts';
import type { Table } from '../tables/table.ts';
import { countTokens } from '../tokens.ts';
import { isBlank, isNested } from '../values/cells.ts';
import { clip } from '../values/clip.ts';
import { sample, sum } from '../values/lists.ts';
import { isoTimeOf, isTime } from '../values/times.ts';
import { isUrl, nameWorth, subjectWorth, tellingKeys } from './worth.ts';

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
const SAMPLE = { rows: 40, costs: 4 };
/** Of thousands of columns, only the fullest are ranked by name, and only the best of those are measured. */
const MOST = { named: 4000, measured: 160 };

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

/** As `error` and `error.code` do, but not `dependencies.make-error`. */
export const reportsErrors = ({ keys }: Column): boolean =>
  keys.some((key) => isExactly(key, 'error')) ||
  (tellingKeys(keys).length === 1 && isNamed(keys.at(-1) ?? '', 'error'));

function measure(column: Column, worth: number, rows: readonly number[], length: number) {
  const cells = cellsAt(column, rows);
  const texts = cells.map((cell) => (cell === undefined ? '' : csvCell(clip(cell, length, column.name))));
  const filled = texts.filter((_, at) => !isBlank(cells[at]));
  const fill = filled.length / rows.length;
  const costs = sample(filled, SAMPLE.costs).map((text) => countTokens(`,${text.slice(0, 2000)}`));
  const cost = (sum(costs) / Math.max(costs.length, 1)) * fill + (1 - fill) * (cells.includes(null) ? 1.5 : 0.7);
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

/** Ranks the columns for these rows, with cells clipped to `length`. */
export function rankColumns(table: Table, rows: readonly number[], length: number, preferred: string[]): Ranking {
  const restated = new Set(table.columns.map(({ from }) => from));
  const named = table.columns
    .toSorted((a, b) => (table.columns.length > MOST.named ? b.filled - a.filled : 0))
    .map((column, at) => ({
      column,
      worth:
        at >= MOST.named
          ? Number.NEGATIVE_INFINITY
          : nameWorth(column.keys, preferred) +
            (restated.has(column) ? WORTH.restated : 0) +
            (at === 0 && column.keys.length < 2 ? WORTH.first : 0),
    }))
    .sort((a, b) => (a.worth === b.worth ? 0 : b.worth - a.worth));

  const constants =
    rows.length < 3
      ? []
      : named.flatMap(({ column, worth }) => {
          const value = constantOf(column, rows);
          return value === undefined ? [] : [{ column, value, isMinor: worth < MINOR_WORTH }];
        });
  if (constants.length === named.length) constants.length = 0;
  const summed = new Set(
    table.columns.filter((column) => column.isFigure && column.keys[0] === 'mean').map(({ from }) => from),
  );
  const stated = new Set(constants.map(({ column }) => column));

  const some = sample(rows, SAMPLE.rows);
  const promise = ({ column, worth }: (typeof named)[number]) =>
    worth + (WORTH.promise * filledSample(column, some, SAMPLE.rows).length) / some.length;
  const promising = named
    .slice(0, MOST.named)
    .map((entry) => ({ ...entry, promise: promise(entry) }))
    .sort((a, b) => b.promise - a.promise);
  const measured = promising
    .filter(({ column }) => !stated.has(column) && !summed.has(column))
    .slice(0, Math.max(MOST.measured, (MOST.measured * SAMPLE.rows) / 4 / some.length))
    .map(({ column, worth }) => measure(column, worth, some, length));
  return {
    varying: discountRepeats(measured),
    constants: constants.sort((a, b) => Number(isBlank(a.value)) - Number(isBlank(b.value))),
    named: [...promising, ...named.slice(MOST.named)].map(({ column }) => column),
  };
}
