import { childPath, ROOT } from '../values/paths.ts';
import type { Column } from './column.ts';

export interface Table {
  length: number;
  columns: Column[];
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
