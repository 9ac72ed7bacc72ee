import { type Cell, isRecord } from '../values/cells.ts';
import { range } from '../values/lists.ts';
import { childPath, ROOT } from '../values/paths.ts';
import type { Column } from './column.ts';

export interface Table {
  length: number;
  columns: Column[];
}

/** Objects nested deeper than this in a row stay whole, in one cell. */
const DEEPEST_COLUMN = 8;

/** A column that fewer than one row in this many fill lists its rows, instead of having a place for each. */
const RARE = 8;

/** A key at some depth of the rows, while they are flattened. `rows` is left out until a row lacks it. */
interface Branch {
  values: Cell[];
  rows: number[] | undefined;
  children: Map<string, Branch> | undefined;
  /** The children for the last list of keys seen here, which the next row mostly shares. */
  recent: { keys: readonly string[]; branches: Branch[] } | undefined;
}

const newBranch = (): Branch => ({ values: [], rows: undefined, children: undefined, recent: undefined });

function childOf(branch: Branch, key: string): Branch {
  branch.children ??= new Map();
  let child = branch.children.get(key);
  if (!child) {
    child = newBranch();
    branch.children.set(key, child);
  }
  return child;
}

function place(branch: Branch, value: Cell, row: number, depth: number) {
  if (isRecord(value) && value.keys.length > 0 && depth < DEEPEST_COLUMN) {
    const { keys, values } = value;
    if (branch.recent?.keys !== keys) branch.recent = { keys, branches: keys.map((key) => childOf(branch, key)) };
    let at = 0;
    for (const child of branch.recent.branches) place(child, values[at++], row, depth + 1);
  } else if (value !== undefined) {
    if (row > branch.values.length) branch.rows ??= range(branch.values.length);
    branch.rows?.push(row);
    branch.values.push(value);
  }
}

/** The column whose `values` belong to these `rows`, of `length` in all. */
export function columnWith(keys: string[], values: Cell[], rows: number[] | undefined, length: number): Column {
  const name = keys.length > 0 ? keys.join('.') : 'value';
  const filled = values.length;
  if (!rows || filled * RARE < length) return { name, keys, values, rows, filled };
  const byRow = new Array<Cell>(length).fill(undefined);
  for (const [at, row] of rows.entries()) byRow[row] = values[at];
  return { name, keys, values: byRow, rows: undefined, filled };
}

/** A column for each leaf of the items, with nested keys joined by dots, under `prefix`. */
export function flatten(items: readonly Cell[], prefix: string[] = []): Column[] {
  const root = newBranch();
  for (let row = 0; row < items.length; row++) place(root, items[row], row, 0);
  const columns: Column[] = [];
  const collect = ({ values, rows, children }: Branch, keys: string[]) => {
    if (values.length > 0) columns.push(columnWith(keys, values, rows, items.length));
    children?.forEach((child, key) => void collect(child, [...keys, key]));
  };
  collect(root, prefix);
  return columns;
}

/** Names that clash, as `{"a.b": 1}` does with `{"a": {"b": 2}}`, are spelled out or numbered. */
export function tableOf(length: number, columns: Column[]): Table {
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
