// Reads a tool's name as a verb and the thing that it acts on.
import { GRAMMARS, toTerm } from '../language/grammar.ts';
import type { Effect } from '../language/lines.ts';
import { phraseAt, type Word } from './terms.ts';

/** Groups of verbs that have signals of their own. */
const FAMILIES = [
  { family: 'look', verbs: ['list', 'get', 'search', 'find', 'retrieve', 'fetch', 'show'] },
  { family: 'create', verbs: ['create', 'new'] },
  { family: 'remove', verbs: ['delete', 'remove', 'archive', 'cancel', 'clear', 'erase', 'purge', 'stop'] },
] as const;
export type Family = (typeof FAMILIES)[number]['family'];
const FAMILY_OF_TERM = new Map(FAMILIES.flatMap(({ family, verbs }) => verbs.map((verb) => [toTerm(verb), family])));

const INFLECTED = /..([^e]ed|ing|[^h]ion|[^m]ment)$/;
const VERSION = /^v?\d+$/;
const { prepositions, particles, nounlike } = GRAMMARS.english;

export interface NameWord {
  term: number;
  /** The phrase that it is part of, or else its own term again. */
  phrase: number;
  /** The head is the thing acted on: "comment" in `add_issue_comment` and in `add_comment_to_issue`. */
  role: 'verb' | 'head' | 'modifier';
}

interface Tagged {
  word: Word;
  phrase: number;
  /** If it can be a verb. */
  effect: Effect | undefined;
}

function tag(words: readonly Word[]): Tagged[] {
  const tagged: Tagged[] = [];
  for (let at = 0, word = words[0]; word; word = words[at]) {
    const phrase = phraseAt(words, at);
    const { id, effect } = phrase ?? word;
    const end = at + (phrase?.terms.length ?? 1);
    for (const part of words.slice(at, end)) tagged.push({ word: part, phrase: id, effect });
    at = end;
  }
  return tagged;
}

/** The name's verb, with the rest of its phrase. */
function findVerbs(parts: readonly Tagged[]): Tagged[] {
  const possible = parts.filter(({ word, effect }) => effect && !word.plural && !INFLECTED.test(word.text));
  const plain = possible.find(({ word }) => !nounlike.has(word.text));
  // A word that can also be a noun is the verb when it comes first, unless a plain verb comes last: `label_write`.
  const verb = possible[0] === parts[0] && plain !== parts.at(-1) ? parts[0] : (plain ?? possible[0]);
  if (!verb) return [];
  return [verb, ...parts.filter(({ phrase, word }) => phrase === verb.phrase && phrase !== word.id)];
}

export function readName(name: readonly Word[], productIds: readonly number[]) {
  const own = name.filter(({ id, text }) => !productIds.includes(id) && !VERSION.test(text));
  const parts = tag(own.length > 0 ? own : name);
  const verbs = findVerbs(parts);
  const nouns = parts.filter((part) => !verbs.includes(part) && !part.word.stopWord);
  const cut = parts.findIndex(({ word, phrase }, at) => at > 0 && prepositions.has(word.text) && phrase === word.id);
  const head = nouns.findLast((noun) => parts.indexOf(noun) < cut) ?? nouns.at(-1);

  // A repeated word counts once: `weather.get_weather`.
  const words: NameWord[] = [];
  for (const part of parts) {
    const { word, phrase } = part;
    if (word.stopWord && !particles.has(word.text)) continue;
    const role = verbs.includes(part) ? 'verb' : phrase === head?.phrase ? 'head' : 'modifier';
    const earlier = words.findIndex((other) => other.term === word.id && other.role === role);
    if (earlier >= 0) words.splice(earlier, 1);
    words.push({ term: word.id, phrase, role });
  }
  const [verb] = verbs;
  return {
    // Copied, since an array that was grown by `push` has unused capacity.
    words: words.slice(),
    effect: verb?.effect,
    family: verb && FAMILY_OF_TERM.get(verb.word.term),
    plural: (head?.word.plural ?? false) || verb?.word.text === 'list',
  };
}
