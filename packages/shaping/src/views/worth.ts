import type { Column } from '../tables/column.ts';
import type { Cell } from '../values/cells.ts';
import { oncePer } from '../values/memo.ts';
import { isExactly, isNamed, topicsOf, wordsOf } from '../values/names.ts';

/** What a name is worth to a reader, by its topic. */
const TOPIC_WORTH: Record<string, number> = {
  label: 3,
  state: 3,
  error: 3,
  id: 2.6,
  trace: 2.6,
  time: 2.4,
  text: 2.2,
  measure: 2.2,
  aggregate: 2.2,
  counter: 2.2,
  source: 2,
  kind: 1.6,
};
const PREFERRED = 8;
/** A name that only ends in a well-known word, such as `author_name`, keeps this share of its worth. */
const ENDING_SHARE = 0.65;
/** The id of something nested, such as `user.id`, says less than its name. */
const NESTED_ID_SHARE = 0.3;
/** How well a column says what its row is, by its name or else by what it holds. */
const SUBJECT = { heading: 4, text: 3, prose: 2.5, label: 2, url: 1.5, level: -0.6 };
const PROSE = /^(?=.{40}).{0,200}?(?: \p{L}{1,20}){4}/su;
const PENALTY = { link: 2.5, noise: 2.5, level: 0.45, word: 0.1 };

function topicWorth(name: string): number {
  const { whole, ending } = topicsOf(name);
  if (ending.includes('noise') || whole.includes('noise')) return -PENALTY.noise;
  // Of many links, the one for people is the one to pass on.
  if (ending.includes('link')) return /^(html|web)|permalink/i.test(name) ? 0 : -PENALTY.link;
  const worth = (topics: string[]) => Math.max(0, ...topics.map((topic) => TOPIC_WORTH[topic] ?? 0));
  return Math.max(worth(whole), worth(ending) * ENDING_SHARE);
}

/** The keys that say something: without wrappers such as `attributes`. */
export const tellingKeys = (keys: string[]): string[] =>
  keys.filter((key, at) => at === keys.length - 1 || !isExactly(key, 'wrapper'));

/** Whether these keys lead to the row's own name or title, and not to that of something in it. */
export const isOwnName = (keys: string[]): boolean =>
  tellingKeys(keys).length === 1 && isExactly(keys.at(-1) ?? '', 'label');

const usualWorth = oncePer((keys: string[]): number => {
  const leaf = keys.at(-1) ?? 'value';
  const parents = tellingKeys(keys).slice(0, -1);
  const parent = parents.at(-1);
  let worth = topicWorth(leaf);
  if (parent !== undefined && worth > 0) {
    const parentWorth = topicWorth(parent);
    // `status.name` and `status.code` are the status, but `status.id` and `project.title` are less than `id` and `title`.
    if (isNamed(leaf, 'id') && !isNamed(leaf, 'trace') && !/code$/i.test(leaf)) worth *= NESTED_ID_SHARE;
    else if (isExactly(leaf, 'label', 'id', 'tagged') && parentWorth > 0) worth = parentWorth + PENALTY.level;
    else worth *= ENDING_SHARE;
  }
  if (keys.some((key) => isExactly(key, 'upkeep'))) worth = -PENALTY.noise;
  return worth - PENALTY.level * parents.length - PENALTY.word * (wordsOf(leaf).length - 1);
});

/** How much a reader wants the value at these keys, from their names alone. */
export function nameWorth(keys: string[], preferred: string[]): number {
  if (preferred.length === 0) return usualWorth(keys);
  const path = `.${keys.join('.')}`.toLowerCase();
  return preferred.some((name) => path.endsWith(`.${name.toLowerCase()}`)) ? PREFERRED : usualWorth(keys);
}

/** As `error` and `error.code` do, but not `dependencies.make-error`. */
export const reportsErrors = ({ keys }: Column): boolean =>
  keys.some((key) => isExactly(key, 'error')) ||
  (tellingKeys(keys).length === 1 && isNamed(keys.at(-1) ?? '', 'error'));

export const isUrl = (cell: Cell): boolean => typeof cell === 'string' && /^https?:\/\//.test(cell);

/** Above zero for a column that can say what its row is, as a title, a message or a request's URL does. */
export function subjectWorth(keys: string[], cells: Cell[]): number {
  const leaf = keys.at(-1) ?? '';
  const texts = cells.filter((cell) => typeof cell === 'string');
  if (texts.length * 2 <= cells.length || new Set(texts).size * 4 <= texts.length || isNamed(leaf, 'noise')) return 0;
  const worth = Math.max(
    isExactly(leaf, 'heading') ? SUBJECT.heading : 0,
    isNamed(leaf, 'text') ? SUBJECT.text : 0,
    texts.filter((text) => PROSE.test(text)).length * 2 > texts.length ? SUBJECT.prose : 0,
    isNamed(leaf, 'label') ? SUBJECT.label : 0,
    isUrl(texts[0]) ? SUBJECT.url : 0,
  );
  return worth + SUBJECT.level * (tellingKeys(keys).length - 1);
}
