// Turns one phrase of a query into concepts. A concept is one thing asked for, with the terms that a tool may use for it.
import { GRAMMARS, type Language, toTerm } from '../language/grammar.ts';
import { PARAMETERS } from '../weights.ts';
import type { CorrectedToken } from './correction.ts';
import { type Alternatives, addAlternative, type Lexicon } from './lexicon.ts';
import type { ParsedPhrase } from './syntax.ts';

export interface Concept extends Pick<ParsedPhrase, 'verbal' | 'head' | 'existing'> {
  /** Equal for a word that the query repeats. */
  key: string;
  alternatives: Alternatives;
  /** How much its word matters in the query, up to 1. */
  importance: number;
  /** Below 1 if one phrase gives several concepts. */
  share: number;
  /** What the vocabulary lists it as. A `name` is capitalised and not listed. */
  kind: 'product' | 'word' | 'name' | 'unknown';
  /** It unambiguously names a product, so only that product's tools fit. */
  requiresProduct: boolean;
}

const PERSON_WORDS = ['user', 'member'];

function addLiteral(alternatives: Alternatives, token: CorrectedToken, weight: number, lexicon: Lexicon) {
  // Spanish base forms are included because tools may be named in Spanish.
  for (const term of [token.term, ...token.forms.spanish]) lexicon.addTerm(alternatives, term, weight);
  // A value may be several things, and an unknown name may be a person's.
  const isPerson = token.use === 'name' && alternatives.length === 0;
  for (const word of token.implied ?? (isPerson ? PERSON_WORDS : []))
    lexicon.addTerm(alternatives, toTerm(word), PARAMETERS.impliedWord);
  return alternatives;
}

function classify({ first, entries, meaning }: ParsedPhrase): Concept['kind'] {
  if (meaning.product && first.use !== 'content') return 'product';
  if (entries.length > 0) return 'word';
  return first.use === 'name' ? 'name' : 'unknown';
}

function weighPhrase({ first, meaning, stopWord, verbal }: ParsedPhrase): number {
  if (first.use === 'content' || stopWord) return first.confidence * PARAMETERS.quoted;
  const isQualifier = first.use === 'name' || first.implied || (meaning.modifier && verbal === 0);
  return first.confidence * (isQualifier && !meaning.product ? PARAMETERS.qualifier : 1);
}

export function buildConcepts(phrase: ParsedPhrase, language: Language, lexicon: Lexicon): Concept[] {
  const { first, tokens, entries, verbal, head, existing, meaning } = phrase;
  const kind = classify(phrase);
  const importance = weighPhrase(phrase);
  const requiresProduct = kind === 'product' && (!meaning.homonym || (first.use === 'name' && !meaning.modifier));
  const concepts: Concept[] = [];
  function add(key: string, alternatives: Alternatives, share: number) {
    const concept = { key, alternatives, importance, share, verbal, head, existing, kind, requiresProduct };
    concepts.push(concept);
    return concept;
  }

  const whole = lexicon.addSenses([], entries, 'whole');
  if (tokens.length === 1) {
    add(first.term, addLiteral(whole, first, 1, lexicon), 1);
  } else {
    // Each word of a phrase is a concept, so that a tool with only some of the words gets partial credit.
    const { stop, particles } = GRAMMARS[language];
    const words = tokens.filter(({ word }) => !stop.has(word) && !particles.has(word));
    for (const token of words) {
      const alternatives = addLiteral([...whole], token, PARAMETERS.phraseWord, lexicon);
      add(`${first.term} ${token.term}`, alternatives, words.length ** -PARAMETERS.phraseExponent);
    }
    if (words.length === 0) add(`${first.term} `, whole, 1);
  }

  // "rename" means `update + name`. Each half is a concept, and a synonym of the whole word matches both.
  const secondHalf = lexicon.addSenses([], entries, 'second');
  if (secondHalf.length === 0) return concepts;
  for (const alternative of whole) addAlternative(secondHalf, alternative);
  for (const firstHalf of concepts) {
    lexicon.addSenses(firstHalf.alternatives, entries, 'first');
    firstHalf.share *= PARAMETERS.halfMeaning;
  }
  const noun = add(`${first.term} +`, secondHalf, PARAMETERS.halfMeaning);
  noun.verbal = 0;
  noun.head ||= verbal > 0;
  return concepts;
}
