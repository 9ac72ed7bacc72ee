// Keeps the ranker's analyses in the database, since making them is most of the work of a start.
import { hash } from 'node:crypto';
import type { Queryable } from '@sluice/database';
import { type PackedAnalyses, PROGRAM, type RankingSettings } from '../ranking/index.ts';
import { runInSlices, type Steps } from '../ranking/steps.ts';
import { chunksOf } from './chunks.ts';
import type { Tool, ToolIndex } from './tool-index.ts';

/** Few enough that packing a row does not hold up searches. */
const TOOLS_PER_ROW = 100;

/** The rows that these tools need, by a stamp of everything that their analyses depend on. */
function* rowsFor(
  integrations: ToolIndex['integrations'],
  { vocabulary }: RankingSettings,
): Steps<Map<string, Tool[]>> {
  const program = hash('sha256', JSON.stringify([PROGRAM, vocabulary]));
  const rows = new Map<string, Tool[]>();
  for (const { merged } of integrations.values()) {
    for (const tools of chunksOf(merged.tools, TOOLS_PER_ROW)) {
      const facts = tools.map(({ digest, access, aliases }) => [digest, access, aliases]);
      rows.set(hash('sha256', JSON.stringify([program, tools[0]?.integration, facts]), 'base64url'), tools);
      yield;
    }
  }
  return rows;
}

export async function readAnalyses(
  database: Queryable,
  integrations: ToolIndex['integrations'],
  settings: RankingSettings,
): Promise<PackedAnalyses[]> {
  const wanted = await runInSlices(rowsFor(integrations, settings));
  const rows = await database.query<{ stamp: string; packed: Uint8Array }>(
    'select stamp, packed from catalog.analyses where stamp = any($1)',
    [[...wanted.keys()]],
  );
  return rows.map(({ stamp, packed }) => ({ tools: wanted.get(stamp) ?? [], bytes: packed }));
}

/** Leaves the rows of this index, and no others. Amid an upgrade they may be another version's, whose next start is slower. */
export async function writeAnalyses(database: Queryable, { integrations, settings, ranker }: ToolIndex) {
  const wanted = await runInSlices(rowsFor(integrations, settings));
  const missing = await database.query<{ stamp: string }>(
    `with removed as (delete from catalog.analyses where stamp not in (select unnest($1::text[])))
     select unnest($1::text[]) as stamp except select stamp from catalog.analyses`,
    [[...wanted.keys()]],
  );
  for (const { stamp } of missing) {
    const packed = ranker.pack(wanted.get(stamp) ?? []);
    await database.query('insert into catalog.analyses values ($1, $2) on conflict do nothing', [stamp, packed]);
  }
}
