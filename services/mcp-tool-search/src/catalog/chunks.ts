/** Definitions travel some hundreds to a query, so that searches run in between. */
export const DEFINITIONS_PER_QUERY = 500;

export function* chunksOf<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
