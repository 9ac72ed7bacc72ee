// Parses a query: what it asks for, and whether it wants to read or to write.
import { GRAMMARS, type Grammar, isPlural, type Language, toTerm } from '../language/grammar.ts';
import { PARAMETERS } from '../weights.ts';
import { buildConcepts, type Concept } from './concepts.ts';
import { correctTokens, detectLanguage } from './correction.ts';
import { type Alternatives, addAlternative, type Lexicon } from './lexicon.ts';
import { groupPhrases } from './phrases.ts';
import { type ParsedPhrase, parseSyntax } from './syntax.ts';
import { tokenize } from './tokens.ts';

const MAX_SPELLED_CONCEPTS = 32;
/** A question may imply one more. */
export const MAX_CONCEPTS = MAX_SPELLED_CONCEPTS + 1;
const MIN_COMPOUND_LENGTH = 6;
const SMALL_NUMBER = /^\d{1,2}$/;
const PARTICIPLE = /..(ed|ing|[ai]d[ao]s?)$|^(open|done)$/;
const STATE = /^(on|off|up|down|abiert[ao]s?)$/;

export interface Query {
  text: string;
  language: Language;
  /** Without the stop words that carry no meaning. */
  phrases: ParsedPhrase[];
  concepts: Concept[];
  /** From -1, certainly a read, to 1, certainly a write. */
  writes: number;
  /** The probability that it has a verb. */
  verbal: number;
  /** Whether it is about many things or one, if it says. */
  plural: boolean | undefined;
}

/** A particle counts only where it cannot be a preposition or a pronoun: "lights on". */
function isMeaningful({ first: { word }, stopWord }: ParsedPhrase, isLast: boolean, language: Language) {
  if (!stopWord) return !SMALL_NUMBER.test(word);
  return GRAMMARS[language].particles.has(word) && (isLast || !(word === 'me' || word === 'on'));
}

/** Two words of the query may be one in a tool's text: "time sheet" and "timesheet". */
function findCompound(left: ParsedPhrase | undefined, right: ParsedPhrase, lexicon: Lexicon): number | undefined {
  const start = left && !left.stopWord && !right.stopWord && left.tokens.at(-1)?.word;
  const { word, term } = right.first;
  if (!start || !word || start.length + word.length < MIN_COMPOUND_LENGTH) return undefined;
  return lexicon.findId(start + term);
}

/** After a verb such as "stop", a word also matches its opposite: "stop watching" finds `unwatch`. */
function addOpposites(verb: Concept, concepts: readonly Concept[], lexicon: Lexicon) {
  for (const { alternatives } of concepts.filter((concept) => concept !== verb)) {
    for (const { term, weight } of [...alternatives]) {
      const opposite = lexicon.findId(`un${lexicon.terms.texts[term]}`);
      if (opposite === undefined) continue;
      addAlternative(alternatives, { term: opposite, weight });
      addAlternative(verb.alternatives, { term: opposite, weight });
    }
  }
}

/** "Is the door locked?" asks for a state, although it does not use that word. */
const asksForState = (phrases: readonly ParsedPhrase[], { copulas, prepositions }: Grammar) =>
  phrases.some(({ first }) => copulas.has(first.word)) &&
  phrases.some(({ first, tokens, meaning, stopWord }, at) => {
    const next = phrases[at + 1]?.first.word;
    const isLast = next === undefined || (prepositions.has(next) && !stopWord);
    if (!isLast || tokens.length > 1) return false;
    return meaning.verb ? !stopWord && PARTICIPLE.test(first.word) : STATE.test(first.word);
  });

function buildStateConcept(lexicon: Lexicon): Concept {
  const alternatives: Alternatives = [];
  for (const word of ['state', 'status']) lexicon.addTerm(alternatives, toTerm(word), 1);
  const syntax = { verbal: 0, head: false, existing: true };
  const importance = PARAMETERS.qualifier;
  return { key: 'state?', alternatives, importance, share: 1, ...syntax, kind: 'unknown', requiresProduct: false };
}

function gatherConcepts(phrases: readonly ParsedPhrase[], language: Language, lexicon: Lexicon): Concept[] {
  const concepts: Concept[] = [];
  let previous: Concept[] = [];
  let undoingVerb: Concept | undefined;
  for (const [at, phrase] of phrases.entries()) {
    const found = buildConcepts(phrase, language, lexicon);
    const term = findCompound(phrases[at - 1], phrase, lexicon);
    if (term !== undefined)
      for (const { alternatives } of [...previous, ...found]) addAlternative(alternatives, { term, weight: 1 });
    if (phrase.verbal > 0 && phrase.meaning.undoes) undoingVerb ??= found[0];
    for (const concept of found) {
      const earlier = concepts.find(({ key }) => key === concept.key);
      if (earlier) earlier.importance = Math.max(earlier.importance, concept.importance);
      else concepts.push(concept);
    }
    previous = found;
  }
  if (concepts.length > MAX_SPELLED_CONCEPTS) {
    const usefulness = ({ alternatives, importance }: Concept) => Math.sign(alternatives.length) * importance;
    concepts.sort((a, b) => usefulness(b) - usefulness(a)).length = MAX_SPELLED_CONCEPTS;
  }
  if (undoingVerb) addOpposites(undoingVerb, concepts, lexicon);
  return concepts;
}

export function parseQuery(text: string, lexicon: Lexicon): Query {
  const { vocabulary } = lexicon.terms;
  const tokens = tokenize(text, vocabulary.isWord);
  const language = detectLanguage(tokens, vocabulary);
  const grouped = groupPhrases(correctTokens(tokens, language, lexicon), language, vocabulary);
  const { phrases: all, isQuestion } = parseSyntax(grouped, language);
  const meaningful = all.filter((phrase) => isMeaningful(phrase, phrase === all.at(-1), language));
  const phrases = meaningful.length > 0 ? meaningful : all;
  const concepts = gatherConcepts(phrases, language, lexicon);
  if (isQuestion && asksForState(all, GRAMMARS[language])) concepts.push(buildStateConcept(lexicon));

  let [verbal, writes] = [0, isQuestion ? -1 : 0];
  for (const phrase of phrases) {
    if (phrase.verbal > verbal) [verbal, writes] = [phrase.verbal, phrase.verbal * phrase.meaning.writes];
  }
  const head = phrases.find(({ head }) => head);
  const noun = head?.tokens.at(language === 'english' ? -1 : 0);
  // A singular says little if the word is not literally the thing: "my agenda" means many events.
  const plural = noun && (isPlural(noun.word) || (head?.meaning.noun ? false : undefined));
  return { text, language, phrases, concepts, writes, verbal, plural };
}
