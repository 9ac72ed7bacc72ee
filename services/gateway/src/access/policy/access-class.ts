import { AccessClass, type Definition, splitIdentifier } from '@sluice/contracts';
import { isDestroying, matchVerbs, wordsAfterConjunctions } from './verbs.ts';

/** The verb may follow a prefix, as in jira_create_issue. */
const MAX_VERB_POSITION = 3;

const isHarmless = matchVerbs('reading', 'creating');
const isAltering = matchVerbs('altering');

function isNamedHarmless(name: string): boolean {
  const words = splitIdentifier(name);
  // Only the first verb counts, so "post" in get_post is a noun.
  const verb = words.slice(0, MAX_VERB_POSITION).find((word) => isHarmless(word) || isAltering(word));
  if (verb === undefined || !isHarmless(verb)) return false;
  return !wordsAfterConjunctions(words).some(isAltering) && !words.some(isDestroying);
}

export const declaresHints = ({ annotations }: Definition) =>
  annotations?.readOnlyHint !== undefined || annotations?.destructiveHint !== undefined;

/** The access class that follows from a definition's hints, or else its name. A name alone never gives `read`. */
export function classifyTool(definition: Definition): AccessClass {
  const { name, annotations } = definition;
  if (annotations?.readOnlyHint === true) return 'read';
  if (annotations?.destructiveHint === false) return 'write';
  return !declaresHints(definition) && isNamedHarmless(name) ? 'write' : 'destructive';
}

export const isStricter = (a: AccessClass, b: AccessClass) => AccessClass.enum.indexOf(a) > AccessClass.enum.indexOf(b);
