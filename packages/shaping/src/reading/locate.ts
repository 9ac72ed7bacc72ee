import type { Json, OrderedObject } from '@sluice/exact-json';
import { type Column, cellsAt, createColumn } from '../tables/column.ts';
import type { FoundTable } from '../tables/find.ts';
import { buildColumn, flatten } from '../tables/flatten.ts';
import { builtLayout, detectLayout, type TableLayout } from '../tables/layouts.ts';
import { createTable, type Table } from '../tables/table.ts';
import { takeFitting } from '../tokens/fit.ts';
import { type Cell, isNested, isRecord } from '../values/cells.ts';
import { pluralize } from '../values/counts.ts';
import { mapLazily } from '../values/lists.ts';
import { EACH, parsePath, type Step, stepInto } from '../values/paths.ts';
import { invalidRead, quoted } from './query.ts';

const KEYS_TOKENS = 150;
const MAX_PARENT_COLUMNS = 24;

interface Location {
  value: Json;
  ancestors: OrderedObject[];
  /** The remaining steps, starting at the first `[*]` or at the first step that matches nothing. */
  rest: Step[];
}

function walk(root: Json, steps: Step[]): Location {
  let location: Location = { value: root, ancestors: [], rest: steps };
  for (let step = stepInto(root, steps); step; step = stepInto(location.value, location.rest)) {
    const { value, ancestors, rest } = location;
    location = {
      value: step.member,
      ancestors: isRecord(value) ? [value, ...ancestors] : ancestors,
      rest: rest.slice(step.taken),
    };
  }
  return location;
}

/** The table layout at a location. The `rows` of `{columns, rows}` use the layout of their parent object. */
function layoutAt({ value, ancestors: [parent] }: Location): TableLayout | undefined {
  const grid = parent && detectLayout(parent);
  return grid?.rowsKey !== undefined && parent?.get(grid.rowsKey) === value ? grid : detectLayout(value);
}

/** Concatenates tables, using the union of their columns. */
function concatTables(tables: Table[]): Column[] {
  const columns = new Map<string, { keys: string[]; values: Cell[]; rows: number[] }>();
  let start = 0;
  for (const table of tables) {
    for (const { name, keys, values, rows } of table.columns) {
      const column = columns.get(name) ?? { keys, values: [], rows: [] };
      columns.set(name, column);
      for (const [index, value] of values.entries()) {
        if (value === undefined) continue;
        column.values.push(value);
        column.rows.push(start + (rows?.[index] ?? index));
      }
    }
    start += table.length;
  }
  return [...columns].map(([name, { keys, values, rows }]) => ({ ...buildColumn(keys, values, rows, start), name }));
}

/**
 * Joins the child lists of all items into one table. Each row gets its item's index as `parent`, and its scalars as
 * `parent.*`.
 */
function unnest(items: Json[], steps: Step[]): Table {
  const children = items.map((item) => {
    const location = walk(item, steps);
    if (location.rest[0] === EACH && Array.isArray(location.value))
      return unnest(location.value, location.rest.slice(1));
    if (location.rest.length > 0 || location.value === null) return createTable(0, []);
    return layoutAt(location)?.table() ?? createTable(1, flatten([location.value]));
  });
  const parents = children.flatMap(({ length }, parent) => new Array<number>(length).fill(parent));
  const inherited = flatten(items, ['parent'])
    .filter(({ values }) => !values.some(isNested))
    .slice(0, MAX_PARENT_COLUMNS)
    .map((column) => ({ ...createColumn(column.name, cellsAt(column, parents)), keys: column.keys }));
  return createTable(parents.length, [createColumn('parent', parents), ...concatTables(children), ...inherited]);
}

function describe(value: Json): string {
  if (Array.isArray(value)) return `a list of ${pluralize(value.length, 'item')}, numbered from 0`;
  if (!isRecord(value)) return 'a single value';
  const keys = takeFitting(mapLazily(value.keys, quoted), KEYS_TOKENS, ', ');
  return `an object with ${keys.join(', ') || 'no members'}${keys.length < value.keys.length ? ' and more' : ''}`;
}

/** Resolves a path to its value and, if that value is tabular, to its table. */
export function locate(root: Json, path: string): { value: Json; found?: FoundTable } {
  const location = walk(root, parsePath(path));
  const { value, ancestors, rest } = location;
  const [step, ...childSteps] = rest;
  const items = step === EACH && isNested(value) ? (isRecord(value) ? [...value.values] : value) : undefined;
  if (step !== undefined && !items) {
    throw invalidRead(
      `Nothing is at the path ${quoted(path)}. Where it asks for ${quoted(step === EACH ? '[*]' : step)} is ${describe(value)}.`,
    );
  }
  const layout = items && childSteps.length > 0 ? builtLayout(unnest(items, childSteps)) : layoutAt(location);
  // The path of a `{columns, rows}` object selects the object, so that its other members can be read too.
  const isTable = layout && (items || detectLayout(value)?.rowsKey === undefined);
  const found = isTable && { path, name: '', value, layout, ancestors: childSteps.length > 0 ? [] : ancestors };
  return found ? { value, found } : { value };
}
