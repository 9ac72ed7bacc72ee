// The fitted numbers of the ranking. `npm run fit` computes them, and writes fitted-weights.ts.
import { FITTED_WEIGHTS } from './fitted-weights.ts';

/** Factors that are applied while queries and tools are read. */
export interface Parameters {
  /** An English synonym, relative to the word itself. */
  synonym: number;
  /** A synonym that is not the first of its line in the vocabulary. */
  laterSynonym: number;
  /** A sense that is reached backwards, or in two steps. */
  indirectSense: number;
  /** One word of a known phrase, relative to the phrase's synonyms. */
  phraseWord: number;
  /** Each of the n words of a phrase has the share n to the minus this. */
  phraseExponent: number;
  /** The share of each half of a word such as "rename", which is `update + name`. */
  halfMeaning: number;
  /** The importance of a name, a value or a modifier such as "latest". */
  qualifier: number;
  /** The importance of quoted text and of particles. */
  quoted: number;
  /** How far a synonym's weight is raised towards 1 when it is matched with a word of a tool's name. */
  nameLeniency: number;
  /** A word that a value or a name only suggests, such as "file" for `logo.png`. */
  impliedWord: number;
  /** A verb of the name that the query has as a noun, and the reverse. */
  nameVerbByNoun: number;
  nameNounByVerb: number;
  /** How far a query without a verb asks for "list", "get" or "search". */
  impliedVerb: number;
  /** The IDF of a word that no tool has, when measuring how much of a query is covered. */
  absentIdf: number;
  /** A match in each field, relative to one in the description's first sentence. */
  inName: number;
  inDescription: number;
  inParameters: number;
  inDetails: number;
  inProduct: number;
  inDomain: number;
}

/** The weight of each signal of a linear model. */
export type SignalWeights = Record<string, number>;

export interface Weights {
  parameters: Parameters;
  /** The order of candidates without the embedding model, and with it. */
  words: SignalWeights;
  meaning: SignalWeights;
  /** Whether a candidate fits, without the embedding model and with it. */
  fitByWords: SignalWeights;
  fitByMeaning: SignalWeights;
}

/** Only the fitting program changes these, to try other values. */
export const WEIGHTS: Weights = FITTED_WEIGHTS;
export const PARAMETERS = WEIGHTS.parameters;
