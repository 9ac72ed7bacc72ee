// The catalog's terms as one caller may see them. Query parsing uses only this, so hidden tools cannot affect it.
import type { Alternative } from '@sluice/bm25s';
import { MIN_SENSE_WEIGHT, type Sense } from '../language/senses.ts';
import type { Correction } from '../language/spelling.ts';
import type { Entry } from '../language/vocabulary.ts';
import type { Terms } from '../tools/terms.ts';

/**
 * The terms that can stand for a concept, with weights up to 1. Items are shared between queries, and never changed.
 */
export type Alternatives = Readonly<Alternative>[];

/** Each entry's senses as term ids. It is shared by all callers. */
export type SenseCache = Map<Entry, Record<Sense['part'], Alternatives>>;

export function addAlternative(alternatives: Alternatives, alternative: Alternative) {
  if (alternative.weight < MIN_SENSE_WEIGHT) return;
  for (let at = 0; at < alternatives.length; at++) {
    const known = alternatives[at];
    if (known?.term !== alternative.term) continue;
    if (alternative.weight > known.weight) alternatives[at] = alternative;
    return;
  }
  alternatives.push(alternative);
}

export class Lexicon {
  constructor(
    readonly terms: Terms,
    private readonly cache: SenseCache,
    private readonly isVisible: (id: number) => boolean,
  ) {}

  findId(term: string): number | undefined {
    const id = this.terms.ids.get(term);
    return id !== undefined && this.isVisible(id) ? id : undefined;
  }

  has(term: string): boolean {
    return this.findId(term) !== undefined;
  }

  near(term: string): Correction[] {
    return this.terms.speller.near(term).filter(({ word }) => this.has(word));
  }

  addTerm(alternatives: Alternatives, term: string, weight: number) {
    const id = this.findId(term);
    if (id !== undefined) addAlternative(alternatives, { term: id, weight });
  }

  addSenses(alternatives: Alternatives, entries: readonly Entry[], part: Sense['part']) {
    for (const entry of entries) {
      const isFirstEntry = alternatives.length === 0;
      for (const sense of this.getSenses(entry)[part]) {
        if (!this.isVisible(sense.term)) continue;
        if (isFirstEntry) alternatives.push(sense);
        else addAlternative(alternatives, sense);
      }
    }
    return alternatives;
  }

  private getSenses(entry: Entry) {
    const known = this.cache.get(entry);
    if (known) return known;
    const parts: Record<Sense['part'], Alternatives> = { whole: [], first: [], second: [] };
    for (const { term, weight, part } of this.terms.vocabulary.getMeaning(entry).senses) {
      const id = this.terms.ids.get(term);
      if (id !== undefined) addAlternative(parts[part], { term: id, weight });
    }
    this.cache.set(entry, parts);
    return parts;
  }
}
