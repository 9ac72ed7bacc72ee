// Groups a query's tokens into the longest phrases that the vocabulary knows.
import { GRAMMARS, type Language } from '../language/grammar.ts';
import { isEffect } from '../language/lines.ts';
import type { Meaning } from '../language/meaning.ts';
import type { Entry, Vocabulary } from '../language/vocabulary.ts';
import type { CorrectedToken } from './correction.ts';

/** How far a verb's particle may stand from it: "turn the kitchen light off". */
const MAX_PARTICLE_DISTANCE = 6;

/** One word, or several that mean one thing. */
export interface Phrase {
  first: CorrectedToken;
  tokens: CorrectedToken[];
  entries: Entry[];
  meaning: Meaning;
}

function follow(entries: readonly Entry[], forms: readonly string[]): Entry[] {
  const reached: Entry[] = [];
  for (const { next } of entries) {
    for (const form of forms) {
      const entry = next?.get(form);
      if (entry) reached.push(entry);
    }
  }
  return reached;
}

const isListed = ({ mentions }: Entry) => mentions.length > 0;

function longestIn(language: Language, tokens: readonly CorrectedToken[], start: number, from: Entry[]) {
  let longest: { end: number; entries: Entry[] } = { end: start + 1, entries: [] };
  let reached = from;
  for (let at = start; reached.length > 0; at++) {
    const token = tokens[at];
    if (!token || (at > start && token.startsClause)) break;
    if (at > start && GRAMMARS[language].articles.has(token.word)) continue;
    const contracted = language === 'spanish' && /^(al|del)$/.test(token.word);
    reached = follow(reached, contracted ? [token.word, token.word.slice(0, -1)] : token.forms[language]);
    if (reached.some(isListed)) longest = { end: at + 1, entries: reached.filter(isListed) };
  }
  return longest;
}

function longestAt(tokens: readonly CorrectedToken[], start: number, vocabulary: Vocabulary) {
  const inEnglish = longestIn('english', tokens, start, [vocabulary.english.root]);
  const inSpanish = longestIn('spanish', tokens, start, [vocabulary.spanish.root]);
  if (inSpanish.end !== inEnglish.end) return inSpanish.end > inEnglish.end ? inSpanish : inEnglish;
  return { end: inSpanish.end, entries: [...inSpanish.entries, ...inEnglish.entries] };
}

/**
 * Joins a verb with its separated particle, and removes that from `tokens`: "turn the light off", "mark the task as
 * done".
 */
function joinSeparatedParticle(
  tokens: CorrectedToken[],
  start: number,
  first: CorrectedToken,
  language: Language,
  vocabulary: Vocabulary,
): Phrase | undefined {
  const { particles, prepositions, joiners, stop } = GRAMMARS[language];
  const verbs = follow([vocabulary[language].root], first.forms[language]).filter(({ next }) => next);
  for (let at = start + 2; at <= start + MAX_PARTICLE_DISTANCE && verbs.length > 0; at++) {
    const token = tokens[at];
    if (!token || token.startsClause) break;
    if (token.word === 'me' || !(particles.has(token.word) || stop.has(token.word))) continue;
    const { end, entries } = longestIn(language, tokens, at, verbs);
    const after = tokens[end];
    // With an object of its own, a lone "on" or "to" is a preposition.
    const last = !after || after.startsClause || prepositions.has(after.word) || joiners.has(after.word);
    const whole =
      end > at + 1 || token.word === 'into' || (particles.has(token.word) && (last || !prepositions.has(token.word)));
    const verbal = entries.filter(({ mentions }) => mentions.some(({ line }) => isEffect(line.kind)));
    if (whole && verbal.length > 0)
      return {
        first,
        tokens: [first, ...tokens.splice(at, end - at)],
        entries: verbal,
        meaning: vocabulary.getMergedMeaning(verbal),
      };
  }
  return undefined;
}

export function groupPhrases(read: readonly CorrectedToken[], language: Language, vocabulary: Vocabulary): Phrase[] {
  const tokens = [...read];
  const phrases: Phrase[] = [];
  for (let at = 0, first = tokens[0]; first; first = tokens[at]) {
    const { end, entries } = longestAt(tokens, at, vocabulary);
    const separated = end === at + 1 && joinSeparatedParticle(tokens, at, first, language, vocabulary);
    phrases.push(
      separated || { first, tokens: tokens.slice(at, end), entries, meaning: vocabulary.getMergedMeaning(entries) },
    );
    at = end;
  }
  return phrases;
}
