// Summarises what the vocabulary says about a word or phrase, over all the lines that mention it.
import { toTerm } from './grammar.ts';
import { isEffect } from './lines.ts';
import type { Mention, Sense } from './senses.ts';

const UNDOING_VERBS = new Set(['stop', 'remove', 'undo', 'revoke', 'cancel', 'disable'].map(toTerm));

export interface Meaning {
  senses: readonly Sense[];
  /** It can be a verb; and it is one literally, not only in an idiom such as "file a bug". */
  verb: boolean;
  literalVerb: boolean;
  /** It is literally a noun or an adjective. */
  noun: boolean;
  /** It only narrows a request, like "latest" or "tomorrow". */
  modifier: boolean;
  product: boolean;
  /** It is a product's name and an ordinary word too, like "zoom" or "Monday". */
  homonym: boolean;
  /** As a verb: -1 if it reads, 1 if it writes, and 0 if it may do either. */
  writes: number;
  /** It is a verb such as "stop" or "remove". */
  undoes: boolean;
}

export function summarizeMeaning(mentions: readonly Mention[], senses: readonly Sense[]): Meaning {
  const kinds = mentions.map(({ line }) => line.kind);
  const literalKinds = mentions.filter(({ as }) => as !== 'lead').map(({ line }) => line.kind);
  const strongest = (kind: Sense['kind']) =>
    Math.max(0, ...senses.map((sense) => (sense.kind === kind ? sense.weight : 0)));
  const product = kinds.includes('product');
  return {
    senses,
    verb: kinds.some(isEffect),
    literalVerb: literalKinds.some(isEffect),
    noun: literalKinds.includes('noun') || literalKinds.includes('modifier'),
    modifier: kinds.includes('modifier') && literalKinds.every((kind) => kind === 'modifier' || kind === 'product'),
    product,
    homonym: product && (kinds.includes('modifier') || literalKinds.some((kind) => kind !== 'product')),
    writes: Math.sign(strongest('write') - strongest('read')),
    undoes: senses.some(({ term, weight }) => weight > 0.5 && UNDOING_VERBS.has(term)),
  };
}

export const NO_MEANING = summarizeMeaning([], []);

/** For a word that may be a form of either entry. Senses are weighted per entry, so they are not merged here. */
export const mergeMeanings = (a: Meaning, b: Meaning): Meaning => ({
  senses: [],
  verb: a.verb || b.verb,
  literalVerb: a.literalVerb || b.literalVerb,
  noun: a.noun || b.noun,
  modifier: a.modifier && b.modifier,
  product: a.product || b.product,
  homonym: (a.product || b.product) && (a.homonym || b.homonym || a.product !== b.product),
  writes: a.verb ? a.writes : b.writes,
  undoes: a.undoes || b.undoes,
});
