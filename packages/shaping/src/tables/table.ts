import { type Cell, isRecord } from '../values/cells.ts';
import { range } from '../values/lists.ts';
import { childPath, ROOT } from '../values/paths.ts';
import type { Column } from './column.ts';

export interface Table {
  length: number;
  columns: Column[];
}

/** Objects nested deeper than this in a row stay whole, in one cell. */
const MAX_COLUMN_DEPTH = 8;

/** A column is stored sparsely, with row numbers, if fewer than 1 row in this many fill it. */
const SPARSE_RATIO = 8;

/** The values collected for one key path while rows are flattened. `rows` is only set once a row lacks the key. */
interface Branch {
  values: Cell[];
  rows: number[] | undefined;
  children: Map<string, Branch> | undefined;
  /** The children for the most recent key list, which the next row usually shares. */
  recent: { keys: readonly string[]; branches: Branch[] } | undefined;
}

const newBranch = (): Branch => ({ values: [], rows: undefined, children: undefined, recent: undefined });

function getOrAddChild(branch: Branch, key: string): Branch {
  branch.children ??= new Map();
  let child = branch.children.get(key);
  if (!child) {
    child = newBranch();
    branch.children.set(key, child);
  }
  return child;
}

/** The branches for an object with these keys. */
function findChildren(branch: Branch, keys: readonly string[]): Branch[] {
  branch.recent = { keys, branches: keys.map((key) => getOrAddChild(branch, key)) };
  return branch.recent.branches;
}

function insert(branch: Branch, value: Cell, row: number, depth: number) {
  if (isRecord(value) && value.keys.length > 0 && depth < MAX_COLUMN_DEPTH) {
    const { keys, values } = value;
    const children = branch.recent?.keys === keys ? branch.recent.branches : findChildren(branch, keys);
    let index = 0;
    for (const child of children) insert(child, values[index++], row, depth + 1);
  } else if (value !== undefined) {
    if (row > branch.values.length) branch.rows ??= range(branch.values.length);
    branch.rows?.push(row);
    branch.values.push(value);
  }
}

/** Builds a column from the `values` of these `rows`, in a table of `length` rows. */
export function buildColumn(keys: string[], values: Cell[], rows: number[] | undefined, length: number): Column {
  const name = keys.length > 0 ? keys.join('.') : 'value';
  const filled = values.length;
  if (!rows || filled * SPARSE_RATIO < length) return { name, keys, values, rows, filled };
  const byRow = new Array<Cell>(length).fill(undefined);
  for (const [index, row] of rows.entries()) byRow[row] = values[index];
  return { name, keys, values: byRow, rows: undefined, filled };
}

/** A column for each leaf of the items, with nested keys joined by dots, under `prefix`. */
export function flatten(items: readonly Cell[], prefix: string[] = []): Column[] {
  const root = newBranch();
  for (let row = 0; row < items.length; row++) insert(root, items[row], row, 0);
  const columns: Column[] = [];
  const collect = ({ values, rows, children }: Branch, keys: string[]) => {
    if (values.length > 0) columns.push(buildColumn(keys, values, rows, items.length));
    children?.forEach((child, key) => void collect(child, [...keys, key]));
  };
  collect(root, prefix);
  return columns;
}

/** Builds a table. Clashing names, as from `{"a.b": 1}` and `{"a": {"b": 2}}`, are quoted or numbered. */
export function createTable(length: number, columns: Column[]): Table {
  const uses = new Map<string, number>();
  for (const { name } of columns) uses.set(name, (uses.get(name) ?? 0) + 1);
  if (uses.size === columns.length) return { length, columns };
  const taken = new Map<string, number>();
  const renamed = columns.map((column) => {
    if (uses.get(column.name) === 1) return column;
    const spelled = column.keys.reduce<string>(childPath, ROOT);
    let name = spelled;
    while (taken.has(name) || (name !== column.name && uses.has(name))) {
      const number = (taken.get(spelled) ?? 1) + 1;
      taken.set(spelled, number);
      name = `${spelled}#${number}`;
    }
    taken.set(name, 1);
    return { ...column, name };
  });
  return { length, columns: renamed };
}
