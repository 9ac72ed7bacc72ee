// Finds the stored phrases, such as aliases, that say nearly the same as a query. Order and inflection do not matter.
import { toTerm } from './language/grammar.ts';
import type { Keyword } from './query/keywords.ts';

/** A phrase that shares less than this with the query is not a match. */
const MIN_OVERLAP = 0.5;

interface Entry<Value> {
  terms: string[];
  value: Value;
}

export interface PhraseMatch<Value> {
  value: Value;
  /** The share of the terms of phrase and query that are in both (the Jaccard index). */
  overlap: number;
}

export class PhraseIndex<Value> {
  private readonly entries = new Map<string, Entry<Value>>();
  private readonly byTerm = new Map<string, Entry<Value>[]>();

  getOrAdd(words: readonly string[], create: () => Value): Value {
    const terms = [...new Set(words.map(toTerm))].sort();
    const key = terms.join(' ');
    const known = this.entries.get(key);
    if (known) return known.value;
    const entry = { terms, value: create() };
    this.entries.set(key, entry);
    for (const term of terms) if (!this.byTerm.get(term)?.push(entry)) this.byTerm.set(term, [entry]);
    return entry.value;
  }

  /** A phrase must have the query's essential keywords. An optional keyword counts only if the phrase has it. */
  find(keywords: readonly Pick<Keyword, 'word' | 'role'>[]): PhraseMatch<Value>[] {
    if (this.entries.size === 0) return [];
    const roles = new Map(keywords.map(({ word, role }) => [toTerm(word), role]));
    const counted = [...roles.keys()].filter((term) => roles.get(term) !== 'optional');
    // A match shares at least half as many terms as are counted, so it is found without the commonest few.
    const lists = [...roles.keys()].map((term) => this.byTerm.get(term) ?? []).sort((a, b) => b.length - a.length);
    const candidates = new Set<Entry<Value>>();
    for (const list of lists.slice(Math.max(0, Math.ceil(MIN_OVERLAP * counted.length) - 1)))
      for (const entry of list) candidates.add(entry);

    const matches: PhraseMatch<Value>[] = [];
    for (const { terms, value } of candidates) {
      let shared = 0;
      for (const term of terms) if (roles.has(term)) shared++;
      if (shared < MIN_OVERLAP * Math.max(terms.length, counted.length)) continue;
      const absent = counted.filter((term) => !terms.includes(term));
      const overlap = shared / (terms.length + absent.length);
      if (overlap >= MIN_OVERLAP && absent.every((term) => roles.get(term) !== 'essential'))
        matches.push({ value, overlap });
    }
    return matches;
  }
}
