import verbs from './verbs.txt?raw';

/** The headings of verbs.txt. */
type VerbKind = 'reading' | 'creating' | 'describing' | 'altering' | 'destroying';

const CONJUNCTIONS = ['and', 'or', 'then'];

const sections = new Map(
  verbs
    .replace(/^#.*$/gm, '')
    .split(/^@/m)
    .map((section) => section.trim().split(/\s+/))
    .map(([heading, ...words]) => [heading, new Set(words)]),
);

/** A test of whether verbs.txt lists a word under one of these headings. */
export const matchVerbs =
  (...kinds: VerbKind[]) =>
  (word: string) =>
    kinds.some((kind) => sections.get(kind)?.has(word));

export const isDestroying = matchVerbs('destroying');

/** The words that may name a second action, such as "update" in create_or_update_file. */
export const wordsAfterConjunctions = (words: string[]) =>
  words.filter((_word, at) => CONJUNCTIONS.includes(words[at - 1] ?? ''));
