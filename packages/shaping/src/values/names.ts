import { replyMemo } from './memo.ts';
import lists from './names.txt?raw';

export type Topic =
  | 'id'
  | 'trace'
  | 'label'
  | 'heading'
  | 'text'
  | 'state'
  | 'kind'
  | 'source'
  | 'time'
  | 'measure'
  | 'aggregate'
  | 'counter'
  | 'bin'
  | 'error'
  | 'cursor'
  | 'more'
  | 'last'
  | 'total'
  | 'paging'
  | 'summary'
  | 'wrapper'
  | 'main'
  | 'aside'
  | 'header'
  | 'tag'
  | 'tagged'
  | 'link'
  | 'upkeep'
  | 'noise'
  | 'failed';

/** Only the end of a name is read. */
const LONGEST_NAME = 64;

const TOPICS = new Map<string, string[]>();
for (const [, topic = '', words = ''] of lists.matchAll(/^(\w+): (.*)$/gm)) {
  for (const word of words.split(' ')) TOPICS.set(word, [...(TOPICS.get(word) ?? []), topic]);
}

/** The lower-case words of a name in any style, such as `HTTPStatus` or `next_page`. */
export const wordsOf = (name: string): string[] =>
  (name.slice(-LONGEST_NAME).match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\0-\x7f]+/g) ?? []).map((word) =>
    word.toLowerCase(),
  );

/** The topics of a whole name, and those of its last word or two. */
interface Topics {
  whole: string[];
  ending: string[];
}

const knownNames = replyMemo<Topics>();

export function topicsOf(name: string): Topics {
  const known = knownNames.get(name);
  if (known) return known;
  const words = wordsOf(name);
  const lookUp = (count: number) => TOPICS.get(words.slice(-count).join('')) ?? [];
  return knownNames.keep(name, { whole: lookUp(words.length), ending: lookUp(1).concat(lookUp(2)) });
}

/** Whether the name, or its ending, belongs to one of the topics. */
export function isNamed(name: string, ...topics: Topic[]): boolean {
  const { whole, ending } = topicsOf(name);
  return topics.some((topic) => whole.includes(topic) || ending.includes(topic));
}

/** Whether the whole name belongs to one of the topics. */
export function isExactly(name: string, ...topics: Topic[]): boolean {
  const { whole } = topicsOf(name);
  return topics.some((topic) => whole.includes(topic));
}
