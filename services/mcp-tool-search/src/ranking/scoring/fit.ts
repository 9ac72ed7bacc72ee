// The signals of whether a candidate does what was asked, rather than merely being the nearest thing to it. Their
// weighted sum is the log-odds that it does.
import type { Signals } from './linear-model.ts';

export const FIT_BY_WORDS: Signals = {
  bias: () => 1,
  overlap: ({ coverage }) => Math.log(1 + coverage.weighted),
  queryCovered: ({ coverage }, { maxTotal }) => coverage.unweighted / maxTotal,
  nameAsked: ({ name }) => name.asked,
  summaryAsked: ({ coverage }) => coverage.summaryAsked,
  queryLength: (_, { concepts }) => Math.log(1 + concepts.length),
  otherAction: ({ name }, { writes }) => Math.max(0, writes) * (1 - name.sameVerb),
  otherObject: ({ name }, { writes, concepts }) =>
    (Math.max(0, writes) * (1 - Math.max(name.headNew, name.headExisting))) / (concepts.length || 1),
  missedVerb: ({ coverage }, { concepts, maxScores }) =>
    Math.max(
      0,
      ...concepts.map(({ verbal }, at) => (verbal < 1 ? 0 : 1 - (coverage.scores[at] ?? 0) / (maxScores[at] || 1))),
    ),
  missedProduct: ({ coverage }, { concepts }) =>
    concepts.some(({ requiresProduct }) => requiresProduct) ? 1 - coverage.product : 0,
  product: ({ coverage }) => coverage.product,
  absentWords: (_, { concepts }) =>
    concepts.filter(({ kind, importance, alternatives }) => kind === 'word' && importance === 1 && !alternatives[0])
      .length / (concepts.length || 1),
};

export const FIT_BY_MEANING: Signals = { ...FIT_BY_WORDS, similarity: ({ meaning }) => meaning.similarity };
