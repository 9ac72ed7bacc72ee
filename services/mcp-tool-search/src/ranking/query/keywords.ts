// Reduces a query to its keywords, which aliases and learned phrases are matched with.
import { GRAMMARS } from '../language/grammar.ts';
import type { Query } from './query.ts';
import type { ParsedPhrase } from './syntax.ts';

/** Such as `a81f3` or `hunter2`, but not `p1` or `k9s`. */
const LOOKS_LIKE_ID = /^(?=.*\d).{5}/;

export interface Keyword {
  /** As it was typed, in lower case. */
  word: string;
  /** The vocabulary lists it. */
  known: boolean;
  /** A capitalised word that is not an ordinary noun or a product. */
  isName: boolean;
  /** A product or the verb is `essential` to what the query means, and a name or a word such as "today" `optional`. */
  role: 'essential' | 'plain' | 'optional';
}

const isArticle = (word: string) => GRAMMARS.english.articles.has(word) || GRAMMARS.spanish.articles.has(word);

/** Quoted text, and values such as `PAY-12` or a URL. */
const isValue = ({ first }: ParsedPhrase) => first.use === 'content' || first.implied !== undefined;

/** The words of a query, without stop words and values. */
export function listKeywords({ phrases, language }: Query): Keyword[] {
  const keywords: Keyword[] = [];
  for (const phrase of phrases) {
    const { first, tokens, entries, meaning, verbal } = phrase;
    // What follows "saying" or "titled" is a value too.
    if (keywords.length > 0 && GRAMMARS[language].quoting.has(first.word)) break;
    const known = entries.length > 0;
    if (isValue(phrase) || (!known && LOOKS_LIKE_ID.test(first.word))) continue;
    const isProduct = meaning.product && !meaning.modifier;
    const isName = first.use === 'name' && !isProduct && (!meaning.noun || meaning.modifier);
    const role = isName || meaning.modifier ? 'optional' : isProduct || verbal === 1 ? 'essential' : 'plain';
    for (const { word } of tokens) if (!isArticle(word)) keywords.push({ word, known, isName, role });
  }
  return keywords;
}
