export interface Hit {
  document: number;
  score: number;
}

/**
 * The best `limit` hits offered so far, best first. Of equal scores the lower document wins. They are kept in order,
 * which for the tens of hits that a search wants is quicker than a heap. The arrays serve one query after another.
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

  /** Each document may be offered once. */
  offer(document: number, score: number) {
    const { documents, scores, limit } = this;
    // When the list is full, the place after its end takes the hit that drops out.
    let at = this.size;
    for (; at > 0; at--) {
      const aboveScore = scores[at - 1] ?? 0;
      const aboveDocument = documents[at - 1] ?? 0;
      if (aboveScore > score || (aboveScore === score && aboveDocument < document)) break;
      scores[at] = aboveScore;
      documents[at] = aboveDocument;
    }
    scores[at] = score;
    documents[at] = document;
    if (this.size < limit) this.size++;
    if (this.size === limit) this.floor = scores[limit - 1] ?? 0;
  }

  list(): Hit[] {
    const { documents, scores, size } = this;
    const hits: Hit[] = [];
    for (let at = 0; at < size; at++) hits.push({ document: documents[at] ?? 0, score: scores[at] ?? 0 });
    return hits;
  }
}
