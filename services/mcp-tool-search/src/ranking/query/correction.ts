// Detects a query's language, and corrects the words that neither the vocabulary nor a visible tool has.
import { GRAMMARS, type Language } from '../language/grammar.ts';
import type { Vocabulary } from '../language/vocabulary.ts';
import { type Guess, guessCognate, guessParts, guessSpelling } from './guesses.ts';
import type { Lexicon } from './lexicon.ts';
import type { Token } from './tokens.ts';

const MAX_CORRECTIONS = 6;
/** Spanish borrows English nouns freely, so they are weaker evidence of the language than stop words. */
const ENGLISH_NOUN_EVIDENCE = 0.4;
/** In a query of this many words, an unknown one is more likely real than a typo, so only a sure guess replaces it. */
const SENTENCE_WORDS = 7;
const SURE = 0.9;
/** A word that loses this many letters in stemming may be a typo that stems to another word: "initative" to "init". */
const SUSPICIOUS_SUFFIX_LENGTH = 4;

export interface CorrectedToken extends Token {
  /** The index term of the word that was meant. `word` stays as it was typed. */
  term: string;
  /** The vocabulary's words that it may be a form of. */
  forms: Record<Language, readonly string[]>;
  /** Below 1 for a corrected word. */
  confidence: number;
}

export function detectLanguage(tokens: readonly Token[], vocabulary: Vocabulary): Language {
  let lead = 0;
  for (const { word, use } of tokens) {
    if (use !== 'request' || word.length < 2) continue;
    const forms = vocabulary.lookUp(word);
    const functional = GRAMMARS.english.stop.has(word);
    const spanish = forms.spanish.length > 0 || GRAMMARS.spanish.stop.has(word);
    if (spanish !== (functional || forms.english.length > 0))
      lead += spanish ? 1 : functional ? -1 : -ENGLISH_NOUN_EVIDENCE;
  }
  return lead > 0 ? 'spanish' : 'english';
}

function mayBeMisspelled({ word, term, forms, use }: CorrectedToken, language: Language, lexicon: Lexicon): boolean {
  if (forms.english.length + forms.spanish.length > 0 || GRAMMARS[language].stop.has(word)) return false;
  if (use !== 'request' || /^$|\d/.test(word)) return false;
  return !lexicon.has(term) || word.length - term.length >= SUSPICIOUS_SUFFIX_LENGTH;
}

export function correctTokens(tokens: readonly Token[], language: Language, lexicon: Lexicon): CorrectedToken[] {
  const { vocabulary } = lexicon.terms;

  function read({ word, implied, use, startsClause }: Token, guess?: Guess): CorrectedToken {
    const { term, english, spanish } = vocabulary.lookUp(guess?.word ?? implied?.[0] ?? word);
    const forms = { english, spanish: language === 'spanish' || english.length === 0 ? spanish : [] };
    return { word, implied, use, startsClause, term: guess?.term ?? term, forms, confidence: guess?.confidence ?? 1 };
  }

  function correct(token: CorrectedToken): CorrectedToken[] {
    const { word, term, use, startsClause } = token;
    const surelyEnglish =
      language === 'english' && tokens.some(({ word }) => word.length > 1 && GRAMMARS.english.stop.has(word));
    const spelled = (least: number) => {
      const guess = guessSpelling(word, surelyEnglish ? ['english'] : ['english', 'spanish'], lexicon);
      return guess && guess.confidence > least ? guess : undefined;
    };
    if (lexicon.has(term)) return [read(token, spelled(SURE))];
    const cognate = surelyEnglish ? undefined : guessCognate(word, lexicon);
    if (cognate && language === 'spanish') return [read(token, cognate)];
    const parts = guessParts(word, lexicon);
    if (!parts) return [read(token, spelled(tokens.length < SENTENCE_WORDS ? 0 : SURE) ?? cognate)];
    return parts.map((part, at) => read({ word: part, use, startsClause: startsClause && at === 0 }));
  }

  const result: CorrectedToken[] = [];
  let corrections = 0;
  for (const raw of tokens) {
    const token = read(raw);
    if (mayBeMisspelled(token, language, lexicon) && corrections++ < MAX_CORRECTIONS) result.push(...correct(token));
    else result.push(token);
  }
  return result;
}
