// Every tuned number of the ranking. They were fitted together on the sets that docs/ranking.md names, so after
// changing one, measure with `sluice eval`.

/** How well a word of the vocabulary stands for another. Factors multiply. */
export const SENSES = {
  // By the column that the query's word is in.
  target: 0.92,
  lead: 0.82,
  translation: 1,
  /** A synonym after the first. */
  later: 0.85,
  /** The word has its main meaning on another line. */
  minor: 0.8,
  /** A word on n lines is worth n to the minus this. */
  ambiguity: 0.1,
  /** From a synonym back to the words that lead to it. */
  backwards: 0.45,
  /** A second step, through the line's first synonym. */
  onward: 0.45,
  onwardTranslation: 0.37,
  /** Anything weaker is dropped. */
  least: 0.2,
};

/** From this certainty on, a phrase is taken for a verb. */
export const VERB = 0.5;

/** How surely a word is the request's verb, where it is not plainly so. */
export const VERBS = {
  doubtful: 0.5,
  unlikely: 0.2,
  /** After the noun in a few keywords: "helm install". */
  trailing: 0.7,
  /** A factor for a verb that is not the first. */
  later: 0.6,
  /** By how much a verb's writing senses must outweigh its reading ones for it to be surely a write. */
  clearLean: 0.2,
};

/** How much a concept matters, by how the query uses it. */
export const IMPORTANCE = {
  object: 1.2,
  repeated: 1.3,
  unlisted: 0.9,
  name: 0.74,
  value: 0.7,
  /** The state that a yes-or-no question asks about. */
  condition: 0.73,
  modifier: 0.7,
  /** The "many at once" of "these 30 files". */
  many: 0.6,
  aside: 0.4,
  content: 0.4,
  particle: 0.3,
  /** The halves of "rename": "update" and "name". */
  firstHalf: 0.55,
  secondHalf: 0.55,
  /** Each word of an n-word phrase has n to the minus this. */
  phraseSharing: 0.45,
};

/** What a reading of a word is worth when it is not the obvious one. */
export const READINGS = {
  cognate: 0.9,
  /** A verb's senses where the word stands as a noun: for a word that is a noun too, and for one that is not. */
  verbAsNoun: 0.6,
  strayVerb: 0.85,
  nounAsVerb: 0.5,
  /** The very word, where it is Spanish, a figure of speech, or a part of a phrase. */
  untranslated: 0.8,
  figurative: 0.85,
  phrasePart: 0.73,
  /** The synonyms of a part of a phrase. */
  partSenses: 0.55,
  /** What a value implies after its first word: the "file" of "image file". */
  alsoImplied: 0.7,
  /** An unknown capitalised name may be a person's. */
  person: 0.5,
  /** The rest of a product, when tools use the very word: "Google" for "Gmail". */
  family: 0.7,
};

export const BM25_FIELDS = {
  name: 2.34,
  summary: 1.2,
  description: 0.6,
  parameters: 0.5,
  details: 0.3,
  product: 2.5,
  domain: 0.5,
};

export const RETRIEVAL = {
  /** How many of the best by BM25 get a closer look. */
  candidates: 36,
  /** Past this many, a tool needs this share of the best score. */
  fewest: 12,
  hopeless: 0.28,
  /** Terms below this share of their concept's best only count in that closer look. */
  weakest: 0.5,
  /** The extra weight of a named product. */
  product: 1,
};

/** What a match in each field counts for in the overlap. */
export const STRENGTH = {
  name: 0.9,
  summary: 0.98,
  description: 0.5,
  parameters: 0.58,
  details: 0.35,
  product: 1.22,
  domain: 0.29,
};

/**
 * What a tool counts for in a term's frequency. A word in passing makes it little commoner, and an integration's
 * description, which all its tools carry, would make its main nouns look common.
 */
export const PROMINENCE = {
  name: 1,
  summary: 1,
  description: 0.4,
  parameters: 0.4,
  details: 0.25,
  product: 0.78,
  domain: 0.1,
};

/** What each word counts for in a tool's name. */
export const NAME_WORDS = { head: 1.3, verb: 0.55, prefix: 0.1, inPhrase: 0.6 };

export const MATCH = {
  /** How much a weaker term's IDF is raised before it may set its concept's rarity. */
  commonTerm: 7.32,
  /** How far a term's weight is lifted towards one when it is matched with a word of a name. */
  leniency: 0.4,
  /** A concept asks in full for a word once its importance times this reaches one. */
  fullWeight: 1.5,
  verbByNoun: 0.73,
  /** The same where the query surely has another verb. */
  verbBesideVerb: 0.5,
  nounByVerb: 0.8,
  impliedLook: 0.6,
  /** A verb in the description rather than the name. */
  otherVerb: 0.8,
  /** A product's term names it in full from this weight on. */
  sureProduct: 0.7,
  /** A capitalised word of an integration's description, such as "Drive". */
  describedProduct: 0.7,
  /** An integration's name that the vocabulary does not list as a product may be an ordinary word. */
  unlistedProduct: 0.4,
};

/** The weight of each signal in the blend. docs/ranking.md says what each means. */
export const BLEND = {
  bm25: 0.85,
  overlap: 1.88,
  queryCovered: 1.28,
  queryInName: 0.82,
  nameAsked: 0.81,
  mutual: 0.88,
  summaryAsked: 0.94,
  wordOrder: 0.69,
  otherObject: -0.24,
  sameVerb: 0.18,
  bothSingular: 0.36,
  bothPlural: 0.53,
  action: 0.42,
  effect: 0.38,
  unaskedWrite: -0.39,
  unaskedRemoval: -0.23,
  createsExisting: -0.61,
  impliedLook: 0.23,
  product: 0.96,
  domain: 0.65,
  length: -0.12,
};

/** Added to the score of a tool that says that it is deprecated, in either order. */
export const DEPRECATED = -2;

/** How many first places are varied, and how strongly. */
export const VARIETY = { places: 5, among: 12, weight: 3 };

/** The log-odds that a candidate fits: a logistic regression on the evidence of fit.ts. */
export const FIT = {
  base: -2.76,
  overlap: 0.87,
  nameAsked: 1.95,
  summaryAsked: 1.05,
  length: 1.38,
  writes: -0.33,
  otherAction: -2,
  otherEffect: -0.5,
  otherObject: -0.81,
  missedObject: -0.57,
  missedVerb: -0.84,
  missedProduct: -5,
  missedName: -1.1,
  missedRare: -0.56,
  missedUnknown: -0.63,
  product: -0.93,
  absent: -0.85,
};

/** For an integration without tools: the weight from which a term names it, and the share of a query that describes it. */
export const INTEGRATIONS = { named: 0.7, described: 0.35 };
