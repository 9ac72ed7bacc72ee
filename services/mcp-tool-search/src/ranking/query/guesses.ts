// Guesses what an unknown word means: a Spanish cognate, two joined words, or a typo.
import { guessCognates, type Language, toTerm } from '../language/grammar.ts';
import type { Correction } from '../language/spelling.ts';
import type { Lexicon } from './lexicon.ts';

const MIN_PART_LENGTH = 3;
const MIN_COGNATE_LENGTH = 4;
/** Swapped and dropped letters are common typos, while an added or changed one often makes another real word. */
const LIKELIHOOD = { swapped: 1, dropped: 0.95, added: 0.8, changed: 0.7 };
/** A guess is likelier if a tool uses the word, and if it is a whole word rather than a stem. */
const SUPPORT = { used: 1, unused: 0.85, stem: 0.8 };

export interface Guess {
  word: string;
  term: string;
  /** Up to 1. */
  confidence: number;
}

/** The English word of a visible tool that a Spanish one resembles. */
export function guessCognate(typed: string, lexicon: Lexicon): Guess | undefined {
  const word = guessCognates(typed).find(
    (cognate) => cognate.length >= MIN_COGNATE_LENGTH && lexicon.has(toTerm(cognate)),
  );
  return word ? { word, term: toTerm(word), confidence: 1 } : undefined;
}

/** Two words that were run together. */
export function guessParts(typed: string, { terms: { vocabulary } }: Lexicon): string[] | undefined {
  const isTarget = (part: string) => vocabulary.kinds.has(toTerm(part));
  for (let at = MIN_PART_LENGTH; at <= typed.length - MIN_PART_LENGTH; at++) {
    const [first, second] = [typed.slice(0, at), typed.slice(at)];
    if (vocabulary.isWord(first) && isTarget(first) && isTarget(second)) return [first, second];
  }
  return undefined;
}

function likelihood(typed: string, { word, edits }: Correction): number {
  if (word.length !== typed.length) return LIKELIHOOD[word.length > typed.length ? 'dropped' : 'added'] / edits;
  return LIKELIHOOD[[...typed].sort().join() === [...word].sort().join() ? 'swapped' : 'changed'] / edits;
}

/** The most likely correction of a typo, from the vocabulary and the terms of the visible tools. */
export function guessSpelling(typed: string, languages: readonly Language[], lexicon: Lexicon): Guess | undefined {
  const guesses: Guess[] = [];
  for (const near of languages.flatMap((language) => lexicon.terms.vocabulary[language].speller.near(typed))) {
    const term = toTerm(near.word);
    const support = lexicon.has(term) ? SUPPORT.used : SUPPORT.unused;
    guesses.push({ word: near.word, term, confidence: likelihood(typed, near) * support });
  }
  const stem = toTerm(typed);
  for (const near of lexicon.near(stem)) {
    guesses.push({ word: near.word, term: near.word, confidence: likelihood(stem, near) * SUPPORT.stem });
  }
  return guesses.sort((a, b) => b.confidence - a.confidence || (a.word < b.word ? -1 : 1))[0];
}
