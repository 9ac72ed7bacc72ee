// Keeps the ranker's analyses in the database, since making them is most of the work of a start.
import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { Queryable } from '@sluice/database';
import { type PackedAnalyses, PROGRAM, type RankingSettings } from '../ranking/index.ts';
import { runInSlices, type Steps } from '../ranking/steps.ts';
import { chunksOf } from './chunks.ts';
import type { Tool, ToolIndex } from './tool-index.ts';

/** Few enough that packing a row does not hold up searches. */
const TOOLS_PER_ROW = 100;
/** A row ends in a checksum, since damaged bytes could still unpack, and would then rank wrongly. */
const CHECKSUM_BYTES = 4;

function checksumOf(bytes: Uint8Array): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(bytes));
  return checksum;
}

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

/** A damaged row is deleted, so that it is written anew. */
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
  const intact: PackedAnalyses[] = [];
  for (const { stamp, packed } of rows) {
    const bytes = packed.subarray(0, -CHECKSUM_BYTES);
    if (bytes.length > 0 && checksumOf(bytes).equals(packed.subarray(bytes.length)))
      intact.push({ tools: wanted.get(stamp) ?? [], bytes });
    else await database.query('delete from catalog.analyses where stamp = $1', [stamp]);
  }
  return intact;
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
    const bytes = ranker.pack(wanted.get(stamp) ?? []);
    const packed = Buffer.concat([bytes, checksumOf(bytes)]);
    await database.query('insert into catalog.analyses values ($1, $2) on conflict do nothing', [stamp, packed]);
  }
}
