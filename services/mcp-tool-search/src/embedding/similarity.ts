// Compares a query with tools' vectors.
import { LRUCache } from 'lru-cache';
import type { CompareWithTools, RankedTool } from '../ranking/index.ts';
import { describeTool } from './tool-text.ts';
import { cosine, type Embed, toVector, type Vector } from './vectors.ts';

const MAX_QUERY_TOKENS = 32;
/** More than those tokens can hold. */
const MAX_QUERY_LENGTH = 600;
/** Numbers, ids and addresses cost many tokens, and say little about the tool. */
const VALUE = /[\d@]|:\/\//;
const CACHED_QUERIES = 5000;
/** While this many queries wait for the model, further ones are ranked without it, so that the wait stays bounded. */
const MAX_WAITING_QUERIES = 48;

/** Models differ in how similar they find unrelated texts. These measure that, so that it can be subtracted. */
const UNRELATED_TEXTS = ['send an invoice', 'weather forecast', 'restart the server', 'play a song', 'merge a branch'];

export interface QueryEncoder {
  /** Undefined if the model is overloaded. */
  encode(text: string): Promise<Vector | undefined>;
  /** The mean cosine of unrelated texts. */
  baseline: number;
}

export async function createQueryEncoder(embed: Embed): Promise<QueryEncoder> {
  const embedQuery = async (text: string) => toVector(await embed({ text, maxTokens: MAX_QUERY_TOKENS }));
  const unrelated = await Promise.all(UNRELATED_TEXTS.map(embedQuery));
  const cosines = unrelated.flatMap((a, at) => unrelated.slice(at + 1).map((b) => cosine(a, b)));
  const cache = new LRUCache<string, Vector>({ max: CACHED_QUERIES });
  let waiting = 0;

  async function encode(text: string) {
    const cached = cache.get(text);
    if (cached || waiting >= MAX_WAITING_QUERIES) return cached;
    waiting++;
    const vector = await embedQuery(text).finally(() => waiting--);
    cache.set(text, vector);
    return vector;
  }
  return { encode, baseline: cosines.reduce((sum, value) => sum + value) / cosines.length };
}

function removeValues(query: string): string {
  const words = query.slice(0, MAX_QUERY_LENGTH).match(/\S+/g) ?? [];
  return words.filter((word) => !VALUE.test(word)).join(' ');
}

/** `vectors` are in the order of the index's tools. */
export function compareWith(
  { encode, baseline }: QueryEncoder,
  vectors: readonly (Vector | undefined)[],
): CompareWithTools {
  return async (typed, mask) => {
    const text = removeValues(typed);
    const query = text && (await encode(text));
    if (!query) return undefined;
    const similarities = new Float32Array(mask.length).fill(Number.NaN);
    for (let at = 0; at < mask.length; at++) {
      const vector = mask[at] ? vectors[at] : undefined;
      if (vector) similarities[at] = (cosine(query, vector) - baseline) / (1 - baseline);
    }
    return similarities;
  };
}

/** Embeds a fixed list of tools without a database, for evaluations. */
export async function embedTools(embed: Embed, tools: readonly RankedTool[]): Promise<CompareWithTools> {
  const vectors: Vector[] = [];
  for (const tool of tools) vectors.push(toVector(await embed(describeTool(tool))));
  return compareWith(await createQueryEncoder(embed), vectors);
}
