// Serialises analyses, so that a later process need not analyse the same definitions again.
import { deserialize, serialize } from 'node:v8';
import type { Analysis } from './analysis.ts';
import type { Terms } from './terms.ts';
import type { NameWord } from './tool-name.ts';

interface Packed {
  /** Term ids are valid in one process only, so packed analyses use positions in this list instead. */
  terms: string[];
  /** The tokens of all the analyses, concatenated. */
  tokens: Uint32Array;
  analyses: Renumbered<undefined>[];
}

type Renumbered<Tokens> = Omit<Analysis, 'tokens'> & { tokens: Tokens };

/** The members are in the order that `analyse` gives them, so that V8 sees objects of one shape. */
function renumbered<Tokens>(
  analysis: Renumbered<unknown>,
  tokens: Tokens,
  newId: (id: number) => number,
): Renumbered<Tokens> {
  const { ends, name, effect, family, plural, deprecation } = analysis;
  const newWord = ({ term, phrase, role }: NameWord) => ({ term: newId(term), phrase: newId(phrase), role });
  return { tokens, ends, name: name.map(newWord), effect, family, plural, deprecation };
}

export function packAnalyses(analyses: readonly Analysis[], { texts }: Terms): Uint8Array {
  const terms: string[] = [];
  const places = new Map<number, number>();
  function placeOf(id: number) {
    if (!places.has(id)) places.set(id, terms.push(texts[id] ?? '') - 1);
    return places.get(id) ?? 0;
  }
  const tokens = new Uint32Array(analyses.reduce((sum, { tokens }) => sum + tokens.length, 0));
  let at = 0;
  for (const analysis of analyses) for (const id of analysis.tokens) tokens[at++] = placeOf(id);
  return serialize({
    tokens,
    analyses: analyses.map((each) => renumbered(each, undefined, placeOf)),
    terms,
  } satisfies Packed);
}

export function unpackAnalyses(bytes: Uint8Array, terms: Terms): Analysis[] {
  const packed: Packed = deserialize(bytes);
  const ids = packed.terms.map((term) => terms.idOf(term));
  const idAt = (place: number) => ids[place] ?? 0;
  const tokens = new Uint32Array(packed.tokens.length);
  for (let at = 0; at < tokens.length; at++) tokens[at] = idAt(packed.tokens[at] ?? 0);
  let end = 0;
  return packed.analyses.map((analysis) => {
    const start = end;
    end += analysis.ends.at(-1) ?? 0;
    return renumbered(analysis, tokens.subarray(start, end), idAt);
  });
}
