import { luceneIdf, type Matrix } from './matrix.ts';

const K1 = 1.2;
const B = 0.75;
/** Tokens read between two pauses of `indexInSteps`: well under a millisecond of work. */
const TOKENS_PER_STEP = 4000;

/** The term ids of a document's fields, such as its title and its body, one field after another and with repeats. */
export interface Document {
  tokens: Uint32Array;
  /** Where each field ends in `tokens`. */
  ends: readonly number[];
}

/** Documents and terms are numbered from zero. */
export interface Corpus {
  documents: readonly Document[];
  termCount: number;
  /** For each field, above zero. A field's length is judged against that field's own mean. */
  weights: readonly number[];
}

/** The classic corpus, whose documents have one field. */
export const plainCorpus = (documents: readonly (readonly number[])[], termCount: number): Corpus => ({
  documents: documents.map((tokens) => ({ tokens: Uint32Array.from(tokens), ends: [tokens.length] })),
  termCount,
  weights: [1],
});

function* inSteps(documents: readonly Document[], visit: (document: Document, place: number) => void): Generator<void> {
  let read = 0;
  let place = 0;
  for (const document of documents) {
    visit(document, place++);
    read += 1 + document.tokens.length;
    if (read < TOKENS_PER_STEP) continue;
    read = 0;
    yield;
  }
}

/** How many documents hold each term in any field, and each field's mean length. */
function* measure({ documents, termCount, weights }: Corpus) {
  const frequencies = new Uint32Array(termCount);
  const lastSeenIn = new Int32Array(termCount).fill(-1);
  const meanLengths = new Float64Array(weights.length);
  yield* inSteps(documents, ({ tokens, ends }, place) => {
    for (let field = 0, at = 0; field < ends.length; field++) {
      const end = ends[field] ?? 0;
      meanLengths[field] = (meanLengths[field] ?? 0) + (end - at) / documents.length;
      for (; at < end; at++) {
        const term = tokens[at] ?? 0;
        if (term >= termCount) throw new RangeError(`Term ${term} is not among ${termCount} terms.`);
        if (lastSeenIn[term] === place) continue;
        lastSeenIn[term] = place;
        frequencies[term] = (frequencies[term] ?? 0) + 1;
      }
    }
  });
  return { frequencies, meanLengths };
}

/** Fills the matrix one document at a time, so that each term's documents ascend. */
class MatrixWriter {
  readonly matrix: Matrix;
  private readonly idfs: Float64Array;
  /** Each term's next free slot. */
  private readonly ends: Uint32Array;
  /** By term: occurrences in the field being read, and the weighted sum over the document's fields so far. */
  private readonly counts: Uint32Array;
  private readonly sums: Float64Array;
  /** The first `distinct` of these are the document's terms. */
  private readonly terms: Uint32Array;
  private distinct = 0;

  constructor(documentCount: number, frequencies: Uint32Array) {
    const termCount = frequencies.length;
    const starts = new Uint32Array(termCount + 1);
    this.idfs = new Float64Array(termCount);
    let size = 0;
    frequencies.forEach((frequency, term) => {
      size += frequency;
      starts[term + 1] = size;
      if (frequency > 0) this.idfs[term] = luceneIdf(documentCount, frequency);
    });
    const [documents, scores, ceilings] = [new Uint32Array(size), new Float32Array(size), new Float32Array(termCount)];
    this.matrix = { documentCount, starts, documents, scores, ceilings };
    this.ends = starts.slice(0, termCount);
    this.counts = new Uint32Array(termCount);
    this.sums = new Float64Array(termCount);
    this.terms = new Uint32Array(termCount);
  }

  addField(tokens: Uint32Array, start: number, end: number, weight: number, meanLength: number) {
    const { counts, sums, terms } = this;
    const damping = K1 * (1 - B + (B * (end - start)) / meanLength);
    for (let at = start; at < end; at++) {
      const term = tokens[at] ?? 0;
      counts[term] = (counts[term] ?? 0) + 1;
    }
    for (let at = start; at < end; at++) {
      const term = tokens[at] ?? 0;
      const count = counts[term] ?? 0;
      if (count === 0) continue;
      const sum = sums[term] ?? 0;
      if (sum === 0) terms[this.distinct++] = term;
      sums[term] = sum + (weight * count) / (count + damping);
      counts[term] = 0;
    }
  }

  endDocument(document: number) {
    const { idfs, ends, sums, terms, distinct } = this;
    const { documents, scores, ceilings } = this.matrix;
    for (let at = 0; at < distinct; at++) {
      const term = terms[at] ?? 0;
      const slot = ends[term] ?? 0;
      const score = (idfs[term] ?? 0) * (sums[term] ?? 0);
      documents[slot] = document;
      scores[slot] = score;
      if (score > (ceilings[term] ?? 0)) ceilings[term] = score;
      ends[term] = slot + 1;
      sums[term] = 0;
    }
    this.distinct = 0;
  }
}

/** Builds the matrix, pausing often so that the caller can let other work run. */
export function* indexInSteps(corpus: Corpus): Generator<void, Matrix> {
  const { documents, weights } = corpus;
  const { frequencies, meanLengths } = yield* measure(corpus);
  const writer = new MatrixWriter(documents.length, frequencies);
  yield* inSteps(documents, ({ tokens, ends }, place) => {
    for (let field = 0, start = 0; field < ends.length; field++) {
      const end = ends[field] ?? 0;
      writer.addField(tokens, start, end, weights[field] ?? 0, meanLengths[field] ?? 0);
      start = end;
    }
    writer.endDocument(place);
  });
  return writer.matrix;
}

/** `indexInSteps` without the pauses. */
export function buildMatrix(corpus: Corpus): Matrix {
  const steps = indexInSteps(corpus);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
