export interface EmbeddingInput {
  text: string;
  /** The text is cut to this many tokens, since the model's cost grows with them. */
  maxTokens: number;
}

/** Gives a text's vector, with one byte for each dimension. */
export type Embed = (input: EmbeddingInput) => Promise<Int8Array>;

export interface Vector {
  /** Four dimensions in each word. Reading them so halves the time of a comparison. */
  words: Int32Array;
  norm: number;
}

export function quantize(values: Float32Array): Int8Array {
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return Int8Array.from(values, (value) => Math.round((127 * value) / largest));
}

function dot(a: Int32Array, b: Int32Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) {
    const x = a[at] ?? 0;
    const y = b[at] ?? 0;
    const high = Math.imul(x >> 24, y >> 24) + Math.imul((x << 8) >> 24, (y << 8) >> 24);
    const low = Math.imul((x << 16) >> 24, (y << 16) >> 24) + Math.imul((x << 24) >> 24, (y << 24) >> 24);
    sum = (sum + high + low) | 0;
  }
  return sum;
}

export function toVector(values: Int8Array): Vector {
  const words = new Int32Array(Math.ceil(values.length / Int32Array.BYTES_PER_ELEMENT));
  new Int8Array(words.buffer).set(values);
  return { words, norm: Math.sqrt(dot(words, words)) || 1 };
}

export const cosine = (a: Vector, b: Vector) => dot(a.words, b.words) / (a.norm * b.norm);
