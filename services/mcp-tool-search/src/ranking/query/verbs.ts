// Decides whether a phrase is a verb of the request. "Comment on the issue" has one, and "comment history" has none.
import { GRAMMARS, type Language } from '../language/grammar.ts';
import type { Phrase } from './phrases.ts';
import type { Token } from './tokens.ts';

/** The probabilities that a phrase is given of being the verb. */
const IS_VERB = { no: 0, maybe: 0.5, yes: 1 };

const PAST_OR_DERIVED = /..([^e]ed|[^h]ion|[^m]ment)$/;
const BRITISH_VERB = /[iy]se$/;
const INFLECTED: Record<Language, RegExp> = { english: /..([^su]s|ing)$/, spanish: /..(s|[ai]d[ao]|ion|o)$/ };
const PURPOSE = /^(to|para)$/;

export interface PhraseContext {
  language: Language;
  before: string;
  after: Token | undefined;
  /** A request could start at this phrase. */
  startsRequest: boolean;
  /** A verb or a question word came earlier. */
  followsVerb: boolean;
  /** The query has no stop words, like "helm install". */
  isKeywordQuery: boolean;
}

export function verbProbability({ first, tokens, meaning }: Phrase, context: PhraseContext): number {
  const { language, before, after, startsRequest, followsVerb, isKeywordQuery } = context;
  const { determiners, nounlike, irregular } = GRAMMARS[language];
  const { word } = first;
  const { no, maybe, yes } = IS_VERB;
  const english = language === 'english';
  if (!meaning.verb || first.implied || first.use === 'content') return no;
  if (english && (PAST_OR_DERIVED.test(word) || (irregular.has(word) && !BRITISH_VERB.test(word)))) return no;

  const likely = followsVerb ? maybe : yes;
  // An article, a name or a value after the phrase must be its object.
  const hasObject =
    after !== undefined && (determiners.has(after.word) || after.implied !== undefined || after.use !== 'request');
  if ((english || meaning.noun) && INFLECTED[language].test(word))
    return startsRequest && hasObject && !meaning.noun ? likely : no;

  const isNounlike = english
    ? tokens.length === 1 && (nounlike.has(word) || (meaning.noun && !meaning.literalVerb))
    : meaning.noun;
  if (startsRequest && (hasObject || !isNounlike)) return likely;
  if (followsVerb) return no;
  if (startsRequest) return english || after?.word === 'de' ? no : maybe;
  if (isKeywordQuery && meaning.literalVerb) return isNounlike ? no : maybe;
  return PURPOSE.test(before) && (hasObject || !isNounlike) ? maybe : no;
}
