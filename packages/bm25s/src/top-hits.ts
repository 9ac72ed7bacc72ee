export interface Hit {
  document: number;
  score: number;
}

/**
 * The best `limit` hits offered so far, in a heap whose root is the worst. Of equal scores the lower document wins.
 * Its arrays serve one query after another.
 */
export class TopHits {
  private readonly documents: Uint32Array;
  private readonly scores: Float32Array;
  private size = 0;
  private limit = 0;
  /** No lower score can still get in. */
  floor = Number.MIN_VALUE;

  constructor(documentCount: number) {
    this.documents = new Uint32Array(documentCount);
    this.scores = new Float32Array(documentCount);
  }

  start(limit: number) {
    this.size = 0;
    this.limit = limit;
    this.floor = limit > 0 ? Number.MIN_VALUE : Number.POSITIVE_INFINITY;
  }

  offer(document: number, score: number) {
    if (this.size < this.limit) this.rise(this.size++, document, score);
    else if (this.isWorse(0, document, score)) this.sink(document, score);
    if (this.size === this.limit) this.floor = this.scores[0] ?? 0;
  }

  /** Takes the hits out, best first. */
  take(): Hit[] {
    const { documents, scores } = this;
    const hits: Hit[] = [];
    while (this.size > 0) {
      hits.push({ document: documents[0] ?? 0, score: scores[0] ?? 0 });
      const last = --this.size;
      this.sink(documents[last] ?? 0, scores[last] ?? 0);
    }
    return hits.reverse();
  }

  /** Whether the hit at a place of the heap ranks below the given one. */
  private isWorse(place: number, document: number, score: number): boolean {
    const held = this.scores[place] ?? 0;
    return held < score || (held === score && (this.documents[place] ?? 0) > document);
  }

  /** Puts a hit at a free place, or above it. */
  private rise(from: number, document: number, score: number) {
    const { documents, scores } = this;
    let at = from;
    for (let parent = (at - 1) >> 1; at > 0 && !this.isWorse(parent, document, score); parent = (at - 1) >> 1) {
      documents[at] = documents[parent] ?? 0;
      scores[at] = scores[parent] ?? 0;
      at = parent;
    }
    documents[at] = document;
    scores[at] = score;
  }

  /** Puts a hit in the place of the worst, or below it. */
  private sink(document: number, score: number) {
    const { documents, scores, size } = this;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && this.isWorse(child + 1, documents[child] ?? 0, scores[child] ?? 0)) child++;
      if (!this.isWorse(child, document, score)) break;
      documents[at] = documents[child] ?? 0;
      scores[at] = scores[child] ?? 0;
      at = child;
    }
    documents[at] = document;
    scores[at] = score;
  }
}
