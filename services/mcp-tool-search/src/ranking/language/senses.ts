// Works out which index terms a vocabulary entry can stand for, and with what weight.
import { PARAMETERS } from '../weights.ts';
import { toTerm } from './grammar.ts';
import { type Item, isEffect, type Kind, type Line } from './lines.ts';

/** Senses with a lower weight are dropped, which keeps queries short. */
export const MIN_SENSE_WEIGHT = 0.2;

/** One occurrence of a word or phrase in the vocabulary. */
export interface Mention {
  line: Line;
  /** Its column: the synonyms, the English words that lead to them, or the Spanish ones. */
  as: 'target' | 'lead' | 'translation';
  /** For a target: its alternative spellings. */
  group?: Item[];
}

export interface Sense {
  term: string;
  weight: number;
  kind: Kind;
  /** "rename" as a whole means "retitle". It also has the first half "update" and the second half "name". */
  part: 'whole' | 'first' | 'second';
}

/** A phrase is indexed as one term, in addition to its words. */
export const itemToTerm = (item: Item) => item.map(toTerm).join(' ');

/** The senses of an entry with these mentions. `findMentions` looks up another English entry. */
export function gatherSenses(mentions: readonly Mention[], findMentions: (item: Item) => readonly Mention[]): Sense[] {
  const { synonym, laterSynonym, indirectSense } = PARAMETERS;
  const senses = new Map<string, Sense>();
  function add(items: readonly Item[], weight: number, kind: Kind, part: Sense['part']) {
    for (const term of weight < MIN_SENSE_WEIGHT ? [] : items.map(itemToTerm)) {
      const key = `${kind} ${part} ${term}`;
      if (weight > (senses.get(key)?.weight ?? 0)) senses.set(key, { term, weight, kind, part });
    }
  }

  function addTargets({ targets, kind, joint }: Line, weight: number, part: Sense['part'] = 'whole') {
    for (const [position, group] of targets.entries()) {
      if (!joint) add(group, position > 0 ? weight * laterSynonym : weight, kind, part);
      else if (part === 'whole') addHalf(group, weight, kind, position > 0 ? 'second' : 'first');
    }
  }

  /** Adds one half of a line such as `update + name`, with that half's own synonyms. */
  function addHalf(group: Item[], weight: number, kind: Kind, part: Sense['part']) {
    add(group, weight, kind, part);
    const isVerb = isEffect(kind) && part === 'first';
    const [word = []] = group;
    const own = findMentions(word).find(
      ({ line }) => isEffect(line.kind) === isVerb && itemToTerm(line.targets[0]?.[0] ?? []) === itemToTerm(word),
    );
    if (own) addTargets({ ...own.line, kind }, weight * synonym, part);
  }

  for (const { line, as, group } of mentions) {
    const { kind, targets, leads, joint } = line;
    const competing = mentions.filter((other) => !other.line.joint && isEffect(other.line.kind) === isEffect(kind));
    const weight = kind === 'product' || as === 'translation' ? 1 : synonym;
    add(group ?? [], 1, kind, 'whole');
    addTargets(line, weight);
    if (joint || kind === 'product') continue;
    if (as !== 'lead') add(leads, weight * indirectSense, kind, 'whole');
    // Follows the line's first synonym one step further: "renombrar" is "rename", which is `update + name`.
    const isEquivalent = as === 'translation' || (isEffect(kind) && competing.length === 1);
    for (const { line: next } of findMentions(targets[0]?.[0] ?? [])) {
      if (isEffect(next.kind) !== isEffect(kind)) continue;
      if (!next.joint) addTargets(next, weight * indirectSense);
      else if (isEquivalent) addTargets(next, weight * synonym);
    }
  }
  return [...senses.values()].sort((a, b) => b.weight - a.weight);
}
