import { fullName, splitName } from '@sluice/contracts';
import type { TermIndex } from './term-index.ts';

/** How closely a query spells a tool's name. A higher one comes first. */
const CLOSENESS = { full: 4, fullInOtherCase: 3, bare: 2, bareInOtherCase: 1 };

/** The names in a query that lists several: every full name, and bare ones if it holds no ordinary word. */
function listedNames(query: string): string[] {
  if (!/[_-]/.test(query)) return [];
  const words = query.match(/[^\s,;"'`]+/g) ?? [];
  return words.every((word) => /[_-]/.test(word)) ? words : words.filter(splitName);
}

/** The visible tools that have the query, or a name that it lists, as their full or bare name, each with its closeness. */
export function exactNames(query: string, { named, tools }: TermIndex, mask: Uint8Array): Map<number, number> {
  const found = new Map<number, number>();
  for (const name of new Set([query, query.trim().replace(/^(["'`])(.+)\1$/, '$2'), ...listedNames(query)])) {
    const lower = name.toLowerCase();
    for (const index of [...(named.get(lower) ?? []), ...(named.get(splitName(lower)?.tool ?? lower) ?? [])]) {
      const tool = tools[index]?.source;
      if (!tool || !mask[index] || found.has(index)) continue;
      const bare = tool.definition.name;
      const full = fullName(tool.integration.name, bare);
      if (full.toLowerCase() === lower) found.set(index, full === name ? CLOSENESS.full : CLOSENESS.fullInOtherCase);
      else if (bare.toLowerCase() === lower)
        found.set(index, bare === name ? CLOSENESS.bare : CLOSENESS.bareInOtherCase);
    }
  }
  return found;
}
