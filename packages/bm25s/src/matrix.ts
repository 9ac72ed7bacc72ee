// BM25S (Lù, 2024): every score is computed at indexing, so a query only adds up a few slices of one sparse matrix.

/** Term `t` owns the slice from `starts[t]` to `starts[t + 1]` of `documents`, which ascends, and of `scores`. */
export interface Matrix {
  documentCount: number;
  starts: Uint32Array;
  documents: Uint32Array;
  scores: Float32Array;
  /** Each term's highest score. */
  ceilings: Float32Array;
}

export const luceneIdf = (documentCount: number, frequency: number) =>
  Math.log(1 + (documentCount - frequency + 0.5) / (frequency + 0.5));

/** Where a term's slice starts and ends. An unknown term's slice is empty. */
export const startOf = ({ starts }: Matrix, term: number) => starts[term] ?? 0;
export const endOf = ({ starts }: Matrix, term: number) => starts[term + 1] ?? 0;

/** How many documents hold a term. */
export const frequencyOf = (matrix: Matrix, term: number) => Math.max(0, endOf(matrix, term) - startOf(matrix, term));

/** A term that no document holds has the highest IDF there is. */
export const idfOf = (matrix: Matrix, term: number) => luceneIdf(matrix.documentCount, frequencyOf(matrix, term));

/** Whether a document holds the term, of those where the mask is not zero. */
export function occursIn(matrix: Matrix, term: number, mask: Uint8Array): boolean {
  const { documents } = matrix;
  for (let at = startOf(matrix, term), end = endOf(matrix, term); at < end; at++)
    if (mask[documents[at] ?? 0]) return true;
  return false;
}
