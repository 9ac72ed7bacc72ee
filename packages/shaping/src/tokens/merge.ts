import { NO_RANK, tokenRank } from './vocabulary.ts';

/** Byte-pair encoding of one piece of text. A token is identified by the offset of its first byte. */
export class Merger {
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  /** The rank that each token would have together with the next. */
  private readonly ranks: Int32Array;
  /** A tournament tree of the tokens, so that finding the next merge never takes a pass over the piece. */
  private readonly winners: Int32Array;
  private leaves = 0;

  /** `bytes` is where the caller writes each piece. */
  constructor(readonly bytes: Buffer) {
    this.next = new Int32Array(bytes.length + 1);
    this.previous = new Int32Array(bytes.length + 1);
    this.ranks = new Int32Array(2 * bytes.length);
    this.winners = new Int32Array(4 * bytes.length);
  }

  /** Counts the tokens in the first `length` bytes, merging pairs from the lowest rank up, leftmost first. */
  count(length: number): number {
    const { bytes, next, previous, ranks, winners } = this;
    this.start(length);
    for (let tokens = length; ; tokens--) {
      const first = winners[1] ?? 0;
      if (ranks[first] === NO_RANK) return tokens;
      const second = next[first] ?? length;
      const end = next[second] ?? length;
      next[first] = end;
      previous[end] = first;
      this.rerank(second, NO_RANK);
      this.rerank(first, end < length ? tokenRank(bytes, first, next[end] ?? length) : NO_RANK);
      const before = previous[first] ?? 0;
      if (first > 0) this.rerank(before, tokenRank(bytes, before, end));
    }
  }

  private start(length: number) {
    const { bytes, next, previous, ranks, winners } = this;
    this.leaves = 1 << (32 - Math.clz32(length - 1));
    for (let index = 0; index < length; index++) {
      next[index] = index + 1;
      previous[index] = index - 1;
    }
    for (let index = 0; index < this.leaves; index++) {
      ranks[index] = index + 1 < length ? tokenRank(bytes, index, index + 2) : NO_RANK;
      winners[this.leaves + index] = index;
    }
    for (let node = this.leaves - 1; node > 0; node--) this.updateWinner(node);
  }

  private rerank(token: number, rank: number) {
    if (this.ranks[token] === rank) return;
    this.ranks[token] = rank;
    for (let node = (this.leaves + token) >> 1; node > 0; node >>= 1) this.updateWinner(node);
  }

  private updateWinner(node: number) {
    const { ranks, winners } = this;
    const left = winners[2 * node] ?? 0;
    const right = winners[2 * node + 1] ?? 0;
    winners[node] = (ranks[right] ?? NO_RANK) < (ranks[left] ?? NO_RANK) ? right : left;
  }
}
