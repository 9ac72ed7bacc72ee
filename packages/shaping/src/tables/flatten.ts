import { type Json, OrderedObject } from '@sluice/exact-json';
import { type Cell, isRecord } from '../values/cells.ts';
import { range } from '../values/lists.ts';
import { type Column, createColumn, everyCell } from './column.ts';
import type { Table } from './table.ts';

/** Objects nested deeper than this in a row stay whole, in one cell. */
const MAX_COLUMN_DEPTH = 8;
/** A column is stored sparsely, with row numbers, if fewer than 1 row in this many fill it. */
const SPARSE_RATIO = 8;
/** Past this many different keys in one place, the keys are data, such as ids. Only common ones become columns. */
export const MAX_KEYS = 4000;
/** A key is common if it is used this often, or by every object of several. */
const MIN_COMMON_USES = 8;
/** The column that holds each row's members with rare keys, as one object. */
const RARE_MEMBERS = '(others)';

export const holdsRareMembers = ({ keys }: Column): boolean => keys.at(-1) === RARE_MEMBERS;

/** The values at one key path. `rows` is only set once a row lacks the key. */
interface Branch {
  values: Cell[];
  rows: number[] | undefined;
}

const createBranch = (): Branch => ({ values: [], rows: undefined });

function append(branch: Branch, row: number, value: Cell) {
  if (row > branch.values.length) branch.rows ??= range(branch.values.length);
  branch.rows?.push(row);
  branch.values.push(value);
}

function getOrAddBranch(branches: Map<string, Branch>, key: string): Branch {
  let branch = branches.get(key);
  if (!branch) {
    branch = createBranch();
    branches.set(key, branch);
  }
  return branch;
}

const hasMembers = (cell: Cell): cell is OrderedObject => isRecord(cell) && cell.keys.length > 0;

/** Divides a branch into one for each key of its objects, and one for its other values. Undefined past `maxKeys`. */
function splitBranch({ values, rows }: Branch, maxKeys: number) {
  const own = createBranch();
  const children = new Map<string, Branch>();
  // An object usually shares its list of keys with the one before it.
  let recentKeys: readonly string[] = [];
  let recent: Branch[] = [];
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const row = rows?.[index] ?? index;
    if (hasMembers(value)) {
      if (value.keys.length > maxKeys) return undefined;
      if (value.keys !== recentKeys) recent = value.keys.map((key) => getOrAddBranch(children, key));
      if (children.size > maxKeys) return undefined;
      recentKeys = value.keys;
      let member = 0;
      for (const child of recent) append(child, row, value.values[member++]);
    } else if (value !== undefined) append(own, row, value);
  }
  return { own, children };
}

/** The members whose keys pass. Undefined if there are none. */
function pickMembers(record: OrderedObject, passes: (key: string) => boolean): OrderedObject | undefined {
  const keys = record.keys.filter(passes);
  if (keys.length === record.keys.length) return record;
  if (keys.length === 0) return undefined;
  const values = record.values.filter((_, index) => passes(record.keys[index] ?? ''));
  // `filter` leaves spare capacity, which for short lists is most of their memory.
  return new OrderedObject(keys.slice(), values.slice());
}

/** Takes the members with rare keys out of a branch's objects. */
function separateRareMembers({ values, rows }: Branch): { common: Branch; rare: Branch } {
  const records = values.filter(hasMembers);
  const uses = new Map<string, number>();
  for (const { keys } of records) for (const key of keys) uses.set(key, (uses.get(key) ?? 0) + 1);
  const minUses = Math.min(MIN_COMMON_USES, Math.max(2, records.length));
  const commonKeys = new Set<string>();
  for (const [key, count] of uses) if (count >= minUses) commonKeys.add(key);

  const rare = createBranch();
  const common = values.map((value, index) => {
    if (!hasMembers(value)) return value;
    const rareMembers = pickMembers(value, (key) => !commonKeys.has(key));
    if (rareMembers) append(rare, rows?.[index] ?? index, rareMembers);
    return pickMembers(value, (key) => commonKeys.has(key));
  });
  return { common: { values: common, rows }, rare };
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
export function flatten(items: Cell[], prefix: string[] = []): Column[] {
  const columns: Column[] = [];
  function addColumn({ values, rows }: Branch, keys: string[]) {
    if (values.length > 0) columns.push(buildColumn(keys, values, rows, items.length));
  }
  function addColumns(branch: Branch, keys: string[], maxKeys: number) {
    const split = splitBranch(branch, maxKeys);
    if (!split) {
      const { common, rare } = separateRareMembers(branch);
      addColumns(common, keys, Number.POSITIVE_INFINITY);
      return addColumn(rare, [...keys, RARE_MEMBERS]);
    }
    addColumn(split.own, keys);
    const isDeepest = keys.length + 1 - prefix.length >= MAX_COLUMN_DEPTH;
    for (const [key, child] of split.children) {
      if (isDeepest || !child.values.some(hasMembers)) addColumn(child, [...keys, key]);
      else addColumns(child, [...keys, key], MAX_KEYS);
    }
  }
  addColumns({ values: items, rows: undefined }, prefix, MAX_KEYS);
  return columns;
}

/** The columns that the member with a rare key in `name` would have had. */
export function flattenRareMember(columns: Column[], name: string): Column[] {
  return columns.filter(holdsRareMembers).flatMap((column) => {
    const prefix = column.keys.slice(0, -1);
    const isNamed = (key: string) => `${name}.`.startsWith(`${[...prefix, key].join('.')}.`);
    const members = everyCell(column).map((cell) => (isRecord(cell) ? pickMembers(cell, isNamed) : undefined));
    return flatten(members, prefix);
  });
}

/** A table of `key` and `value`, with a row for each leaf of the value. */
export function flattenLeaves(root: Json): Table {
  const [names, leaves]: [string[], Json[]] = [[], []];
  function visit(value: Json, name: string, depth: number) {
    if (hasMembers(value) && depth < MAX_COLUMN_DEPTH) {
      for (const [key, member] of value.entries()) visit(member, depth > 0 ? `${name}.${key}` : key, depth + 1);
    } else {
      names.push(name);
      leaves.push(value);
    }
  }
  visit(root, 'value', 0);
  return { length: leaves.length, columns: [createColumn('key', names), createColumn('value', leaves)] };
}
