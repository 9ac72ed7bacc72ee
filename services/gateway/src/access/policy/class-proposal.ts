import { type AccessClass, type Definition, splitIdentifier } from '@sluice/contracts';
import { classifyTool, declaresHints, isStricter } from './access-class.ts';
import { isDestroying, matchVerbs, wordsAfterConjunctions } from './verbs.ts';

export interface ProposedClass {
  access: AccessClass;
  reason: string;
}

const DESCRIPTION_START_LENGTH = 300;

const isReading = matchVerbs('reading', 'describing');
const isCreating = matchVerbs('creating');
const isChanging = matchVerbs('creating', 'altering', 'destroying');
const isVerb = (word: string) => isReading(word) || isChanging(word);

/** The first verb that says what a tool does, and whether a later one after "and" or "or" changes something. */
function readVerbs(words: string[], maxPosition: number) {
  const verb = words.slice(0, maxPosition).find(isVerb);
  const alsoChanges = wordsAfterConjunctions(words).some(isChanging);
  return { verb, reads: verb !== undefined && isReading(verb), alsoChanges };
}

/** The words of a description's first sentence, with "lists" and "searches" as "list" and "search". */
function readFirstSentence(description = ''): string[] {
  const [sentence = ''] = description
    .slice(0, DESCRIPTION_START_LENGTH)
    .trim()
    .split(/\.\s|\n/);
  return splitIdentifier(sentence).map(
    (word) => [word.slice(0, -1), word.slice(0, -2)].find((stem) => word.endsWith('s') && isVerb(stem)) ?? word,
  );
}

function guessClass({ name, description }: Definition): ProposedClass | undefined {
  // In a name made from a REST operation, such as API-post-search, "post" is the HTTP method.
  const words = splitIdentifier(name).filter((word, at, all) => word !== 'post' || !isReading(all[at + 1] ?? ''));
  if (words.some(isDestroying)) return undefined;
  const named = readVerbs(words, words.length);
  const described = readVerbs(readFirstSentence(description), 1);
  const verbs = [named, described].filter(({ verb }) => verb);
  if (verbs.length === 0 || named.alsoChanges || described.alsoChanges) return undefined;
  const reason = [
    named.verb && `its name says "${named.verb}"`,
    described.verb && `its description starts with "${described.verb}"`,
  ]
    .filter(Boolean)
    .join(', and ');
  if (verbs.every(({ reads }) => reads)) return { access: 'read', reason };
  return verbs.every(({ verb = '', reads }) => reads || isCreating(verb)) ? { access: 'write', reason } : undefined;
}

/**
 * A less strict class for a tool that declares no hints, judged by its name and description. The upstream writes both,
 * so a proposal applies only once an admin accepts it.
 */
export function proposeClass(definition: Definition): ProposedClass | undefined {
  if (declaresHints(definition)) return undefined;
  const guess = guessClass(definition);
  return guess && isStricter(classifyTool(definition), guess.access) ? guess : undefined;
}
