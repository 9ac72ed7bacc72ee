// The vocabulary's words and phrases, in English and Spanish, ready to be looked up.

import { runAtOnce, type Steps } from '../steps.ts';
import { findBaseForms, GRAMMARS, type Language, toTerm } from './grammar.ts';
import { type Effect, type Item, isEffect, type Kind, type Line, readLines } from './lines.ts';
import { type Meaning, mergeMeanings, NO_MEANING, summarizeMeaning } from './meaning.ts';
import { gatherSenses, itemToTerm, type Mention } from './senses.ts';
import { Speller } from './spelling.ts';
import { TOPICS } from './topics.ts';

const CACHED_WORDS = 20_000;

/** A word or phrase, and a node in the tree of the phrases that start with it. */
export interface Entry {
  mentions: Mention[];
  next: Map<string, Entry> | undefined;
}

/** A word's term, and the vocabulary's words that it may be a form of in each language. */
export interface Spelling extends Record<Language, string[]> {
  term: string;
}

const dictionary = () => {
  const root: Entry = { mentions: [], next: undefined };
  return { root, words: new Set<string>(), speller: new Speller() };
};

let builtIn: Vocabulary | undefined;

export class Vocabulary {
  readonly english = dictionary();
  readonly spanish = dictionary();
  /** The terms of each phrase among the targets, by its first term, longest first. */
  readonly phrases = new Map<string, string[][]>();
  /** What each term among the targets can be. */
  readonly kinds = new Map<string, Kind[]>();
  private readonly targetOfTerm = new Map<string, string>();
  private readonly meanings = new Map<Entry, Meaning>();
  private readonly spellings = new Map<string, Spelling>();

  private constructor(readonly ownLines: readonly string[]) {}

  /** The built-in topics and an admin's own lines. */
  static *load(ownLines: readonly string[]): Steps<Vocabulary> {
    if (builtIn && ownLines.length === 0) return builtIn;
    const vocabulary = new Vocabulary(ownLines);
    for (const text of [...Object.values(TOPICS), ownLines.join('\n')]) {
      for (const line of readLines(text)) yield vocabulary.addLine(line);
    }
    if (ownLines.length === 0) builtIn = vocabulary;
    return vocabulary;
  }

  readonly isWord = (word: string) => this.english.words.has(word);

  /** What a term does, if it can be a verb. */
  findEffect(term: string): Effect | undefined {
    return this.kinds.get(term)?.find(isEffect);
  }

  lookUp(word: string): Spelling {
    let spelling = this.spellings.get(word);
    if (spelling) return spelling;
    const term = toTerm(word);
    const formsIn = (language: Language) =>
      findBaseForms(word, GRAMMARS[language], (form) => this[language].words.has(form));
    spelling = { term, english: formsIn('english'), spanish: formsIn('spanish') };
    // A derived word, such as "deletion", has the senses of the word that shares its stem.
    const relative = spelling.english.length === 0 && this.targetOfTerm.get(term);
    if (relative) spelling.english.push(relative);
    if (this.spellings.size >= CACHED_WORDS) this.spellings.clear();
    this.spellings.set(word, spelling);
    return spelling;
  }

  getMeaning(entry: Entry): Meaning {
    let meaning = this.meanings.get(entry);
    if (!meaning) {
      const senses = gatherSenses(entry.mentions, (item) => this.find(item)?.mentions ?? []);
      meaning = summarizeMeaning(entry.mentions, senses);
      this.meanings.set(entry, meaning);
    }
    return meaning;
  }

  /** Meanings are cached with their weights, so the fitting program calls this after changing a parameter. */
  forgetMeanings() {
    this.meanings.clear();
  }

  /** The meaning of a word that may be a form of several entries. */
  getMergedMeaning(entries: readonly Entry[]): Meaning {
    const [first, second] = entries;
    if (!first || !second) return first ? this.getMeaning(first) : NO_MEANING;
    return entries.map((entry) => this.getMeaning(entry)).reduce(mergeMeanings);
  }

  private find(item: Item): Entry | undefined {
    return item.reduce<Entry | undefined>((entry, word) => entry?.next?.get(word), this.english.root);
  }

  private addLine(line: Line) {
    for (const group of line.joint ? [] : line.targets) {
      for (const item of group) {
        this.addEntry(item, 'english').mentions.push({ line, as: 'target', group });
        this.addTarget(item, line.kind);
      }
    }
    for (const item of line.leads) this.addEntry(item, 'english').mentions.push({ line, as: 'lead' });
    for (const item of line.translations) this.addEntry(item, 'spanish').mentions.push({ line, as: 'translation' });
  }

  private addTarget(item: Item, kind: Kind) {
    const term = itemToTerm(item);
    const parts = term.split(' ');
    const [first = ''] = parts;
    if (!this.kinds.has(term) && parts.length > 1) {
      const phrases = [...(this.phrases.get(first) ?? []), parts];
      this.phrases.set(
        first,
        phrases.sort((a, b) => b.length - a.length),
      );
    } else if (!this.kinds.has(term)) {
      this.targetOfTerm.set(term, item.join());
    }
    this.kinds.set(term, [...(this.kinds.get(term) ?? []), kind]);
  }

  private addEntry(item: Item, language: Language): Entry {
    const { root, words, speller } = this[language];
    let entry = root;
    for (const word of item) {
      if (!words.has(word)) speller.add(word);
      words.add(word);
      entry.next ??= new Map();
      const next = entry.next.get(word) ?? { mentions: [], next: undefined };
      entry.next.set(word, next);
      entry = next;
    }
    return entry;
  }
}

export const builtInVocabulary = () => runAtOnce(Vocabulary.load([]));
