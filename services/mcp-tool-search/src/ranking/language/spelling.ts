// Finds the words that a mistyped one may have meant.

const SHORTEST = 3;
const LONGEST = 24;
/** From this length a word may hold two slips. */
const TWO_SLIPS_FROM = 8;
const SPELLABLE = /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]+$/u;

export interface Correction {
  word: string;
  slips: number;
}

const isSpellable = (word: string) => word.length >= SHORTEST && word.length <= LONGEST && SPELLABLE.test(word);

/** A bit for each letter present, within a small integer. One slip changes two bits at most, which rules out most words at a glance. */
function lettersOf(word: string): number {
  let letters = 0;
  for (let at = 0; at < word.length; at++) letters |= 1 << (word.charCodeAt(at) % 30);
  return letters;
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest; rest &= rest - 1) count++;
  return count;
}

/** Whether at most `slips` letters were added, dropped, changed or swapped between the words, from these places on. */
function isWithin(a: string, b: string, slips: number, fromA = 0, fromB = 0): boolean {
  let [i, j] = [fromA, fromB];
  for (; i < a.length && a[i] === b[j]; i++) j++;
  if (i >= a.length || j >= b.length) return Math.abs(a.length - i - (b.length - j)) <= slips;
  if (slips === 0) return false;
  return (
    isWithin(a, b, slips - 1, i + 1, j) ||
    isWithin(a, b, slips - 1, i, j + 1) ||
    isWithin(a, b, slips - 1, i + 1, j + 1) ||
    (a[i] === b[j + 1] && a[i + 1] === b[j] && isWithin(a, b, slips - 1, i + 2, j + 2))
  );
}

const shelfOf = (initial: number, length: number) => initial * 2 * LONGEST + length;

export class Speller {
  /** Words by first letter and length. People seldom get the first letter wrong, except by swapping it. */
  private readonly shelves = new Map<number, { words: string[]; letters: number[] }>();

  add(word: string) {
    if (!isSpellable(word)) return;
    const key = shelfOf(word.charCodeAt(0), word.length);
    const shelf = this.shelves.get(key) ?? { words: [], letters: [] };
    shelf.words.push(word);
    shelf.letters.push(lettersOf(word));
    this.shelves.set(key, shelf);
  }

  near(typed: string): Correction[] {
    if (!isSpellable(typed)) return [];
    const allowed = typed.length >= TWO_SLIPS_FROM ? 2 : 1;
    const letters = lettersOf(typed);
    const found: Correction[] = [];
    const search = (initial: number, length: number, differingLetters: number) => {
      const shelf = this.shelves.get(shelfOf(initial, length));
      shelf?.letters.forEach((others, at) => {
        if (countBits(letters ^ others) > differingLetters) return;
        const word = shelf.words[at] ?? '';
        if (isWithin(typed, word, allowed)) found.push({ word, slips: isWithin(typed, word, 1) ? 1 : 2 });
      });
    };
    // Nearly any three letters are one change away from a word, so there only a dropped letter counts.
    const shortest = typed.length === SHORTEST ? SHORTEST + 1 : typed.length - allowed;
    for (let length = shortest; length <= typed.length + allowed; length++)
      search(typed.charCodeAt(0), length, allowed + 1);
    search(typed.charCodeAt(0), SHORTEST, typed.length === SHORTEST ? 0 : -1);
    search(typed.charCodeAt(1), typed.length, 0);
    return found;
  }
}
