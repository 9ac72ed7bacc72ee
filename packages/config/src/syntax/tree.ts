// The syntax tree of JSON, YAML and TOML alike. It keeps line numbers and the source text of each scalar.
import { ConfigError, type KeyPath, quote } from '../config-error.ts';

/** A member's `line` is that of its key. */
export type Tree = Scalar | List | Mapping;
export type Scalar = { kind: 'scalar'; line: number; value: string | number | boolean | null; text: string };
export type List = { kind: 'list'; line: number; items: Tree[] };
export type Mapping = { kind: 'mapping'; line: number; entries: Entry[] };
export type Entry = [key: string, value: Tree];

export const scalar = (line: number, value: Scalar['value']): Scalar => ({
  kind: 'scalar',
  line,
  value,
  text: String(value),
});
export const list = (line: number, items: Tree[]): List => ({ kind: 'list', line, items });
export const mapping = (line: number, entries: Entry[]): Mapping => ({ kind: 'mapping', line, entries });

export const isNull = (tree: Tree) => tree.kind === 'scalar' && tree.value === null;
export const entriesOf = (tree: Tree | undefined) => (tree?.kind === 'mapping' ? tree.entries : []);
export const itemsOf = (tree: Tree | undefined) => (tree?.kind === 'list' ? tree.items : []);
export const member = (tree: Tree | undefined, key: string) => entriesOf(tree).find(([name]) => name === key)?.[1];
export const textOf = (tree: Tree | undefined) => (tree?.kind === 'scalar' && !isNull(tree) ? tree.text : undefined);

const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);
export const parseBoolean = (text: string | undefined) => BOOLEANS.get(text?.trim().toLowerCase() ?? '');

export function uniqueMembers({ entries }: Mapping): Map<string, Tree> {
  const members = new Map<string, Tree>();
  for (const [key, value] of entries) {
    const first = members.get(key);
    if (first)
      throw new ConfigError(value.line, `${quote(key)} is already set on line ${first.line}.`, 'Keep one of them.');
    members.set(key, value);
  }
  return members;
}

/** The line of the deepest part of `path` that the tree has. */
export function lineAt(tree: Tree, [key, ...rest]: KeyPath): number {
  if (key === undefined) return tree.line;
  const inner = typeof key === 'number' ? itemsOf(tree)[key] : member(tree, key);
  return inner ? lineAt(inner, rest) : tree.line;
}
