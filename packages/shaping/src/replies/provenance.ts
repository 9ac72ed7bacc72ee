import { isObject, type JsonObject } from '@sluice/exact-json';
import { sum } from '../values/lists.ts';
import type { Cap, Room, TableCount, View } from '../views/view.ts';

const READ_TOOL = 'sluice__read_result';

/** What a shaped result shows of what is stored, for programs. */
export interface Provenance {
  handle?: string;
  /** The arguments of the following page. */
  next?: JsonObject;
  budget: Record<Cap, number>;
  /** The caps that left something out. */
  applied: Cap[];
  tables?: TableCount[];
  characters?: { shown: number; stored: number };
}

export function provenanceOf(
  views: View[],
  { tokens, cells, buckets }: Room,
  handle?: string,
  next?: JsonObject,
): Provenance {
  const tables = views.flatMap((view) => view.tables);
  const texts = views.flatMap(({ characters }) => characters ?? []);
  const total = (count: 'shown' | 'stored') => sum(texts.map((text) => text[count]));
  return {
    ...(handle && { handle }),
    ...(handle && next && { next }),
    budget: { tokens, cells, buckets },
    applied: [...new Set(views.flatMap(({ caps }) => caps))],
    ...(tables.length > 0 && { tables }),
    ...(texts.length > 0 && { characters: { shown: total('shown'), stored: total('stored') } }),
  };
}

export const withProvenance = (result: JsonObject, provenance: Provenance): JsonObject => ({
  ...result,
  _meta: { ...(isObject(result._meta) && result._meta), 'sluice/provenance': provenance },
});

export const callFor = (args: JsonObject): string => `call ${READ_TOOL} with ${JSON.stringify(args)}`;
