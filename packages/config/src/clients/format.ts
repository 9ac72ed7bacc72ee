import { type Entry, entriesOf, isNull, list, type Mapping, mapping, scalar, type Tree } from '../syntax/tree.ts';
import type { Environment } from '../variables.ts';

/** Where a text came from. Text that was pasted or piped has no folder. */
export interface Origin {
  fileName: string;
  folderName: string;
}

/** The configuration file of a client whose keys or placeholders differ from those of the common `mcpServers` form. */
export interface ClientFormat {
  matches(root: Mapping, origin: Origin): boolean;
  /** The top-level keys that `readServers` looks at. */
  keys: string[];
  /** The servers by label, in the common form. `skip` reports one that Sluice could never run. */
  readServers(root: Mapping, env: Environment | undefined, skip: (description: string) => void): Entry[];
}

/** A server's settings by key, while they are being converted. */
export type Members = Map<string, Tree>;

/** Removes a member and returns its value, or undefined if it is null. */
export function take(members: Members, key: string): Tree | undefined {
  const value = members.get(key);
  members.delete(key);
  return value && !isNull(value) ? value : undefined;
}

/** Changes every string in a tree. */
export function mapTexts(tree: Tree, change: (text: string) => string): Tree {
  if (tree.kind === 'list')
    return list(
      tree.line,
      tree.items.map((item) => mapTexts(item, change)),
    );
  if (tree.kind === 'mapping')
    return mapping(
      tree.line,
      tree.entries.map(([key, value]) => [key, mapTexts(value, change)]),
    );
  return typeof tree.value === 'string' ? scalar(tree.line, change(tree.text)) : tree;
}

/** A server without the `dropped` keys, and with the `added` ones that have a value, in place of any of the same name. */
export function editServer(server: Tree, dropped: string[], added: Record<string, Tree | undefined> = {}): Tree {
  if (server.kind !== 'mapping') return server;
  const entries = Object.entries(added).flatMap(([key, value]): Entry[] => (value ? [[key, value]] : []));
  const kept = entriesOf(server).filter(([key]) => !dropped.includes(key) && !entries.some(([name]) => name === key));
  return mapping(server.line, [...kept, ...entries]);
}

/** Undefined if there are no entries. A later entry replaces an earlier one with the same key. */
export const mappingIfAny = (line: number, entries: Entry[]) =>
  entries.length > 0 ? mapping(line, [...new Map(entries)]) : undefined;
