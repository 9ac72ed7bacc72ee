import { isCommentKey } from '../coerce.ts';
import { type Mapping, mapping } from '../syntax/tree.ts';
import type { Environment } from '../variables.ts';
import { codex } from './codex.ts';
import type { Origin } from './format.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';
import { zed } from './zed.ts';

const FORMATS = [codex, opencode, zed, gemini];
/** Sections of Sluice's whose names these clients use for settings of their own. */
const SHARED_NAMES = ['hooks', 'search', 'scripts'];

/**
 * If the file is one of a client with a format of its own, rewrites it with `mcpServers` and any of Sluice's `sections`.
 * Also gives the top-level keys that it `ignored`, and the servers that it `skipped`.
 */
export function translateClientFile(root: Mapping, origin: Origin, sections: string[], env: Environment | undefined) {
  const format = FORMATS.find((each) => each.matches(root, origin));
  if (!format) return undefined;
  const isKept = (key: string) => sections.includes(key) && !SHARED_NAMES.includes(key);
  const ignored = root.entries.flatMap(([key]) =>
    isKept(key) || isCommentKey(key) || format.keys.includes(key) ? [] : key,
  );
  const skipped: string[] = [];
  const servers = format.readServers(root, env, (description) => skipped.push(description));
  const entries = root.entries.filter(([key]) => isKept(key));
  return { root: mapping(1, [...entries, ['mcpServers', mapping(1, servers)]]), ignored, skipped };
}
