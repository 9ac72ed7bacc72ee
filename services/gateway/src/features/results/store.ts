import { randomBytes } from 'node:crypto';
import type { Database } from '@sluice/database';

const HANDLE_BYTES = 10;
const HANDLE = /^[\da-f]{1,64}$/;
/** A script's result can come from several tools, whose names share the column `tool`. */
export const TOOL_SEPARATOR = '\n';

export const createHandle = () => randomBytes(HANDLE_BYTES).toString('hex');

/** Undefined alike for a result that never was, has expired, or is another caller's. */
export async function findResult(database: Database, handle: string, callerId: string) {
  if (!HANDLE.test(handle)) return undefined;
  const [row] = await database.query<{ tool: string; pieces: number; messageBytes: number }>(
    `select tool, pieces, message_bytes as "messageBytes" from gateway.results
     where handle = $1 and piece = 0 and caller_id = $2 and expires_at > now()`,
    [handle, callerId],
  );
  return row && { ...row, tools: row.tool.split(TOOL_SEPARATOR).filter(Boolean) };
}

/** Undefined if the result was deleted meanwhile. */
export async function loadPieces(database: Database, handle: string, count: number): Promise<Uint8Array[] | undefined> {
  const pieces: Uint8Array[] = [];
  while (pieces.length < count) {
    const [row] = await database.query<{ sealed: Buffer }>(
      'select sealed from gateway.results where handle = $1 and piece = $2',
      [handle, pieces.length],
    );
    if (!row) return undefined;
    pieces.push(row.sealed);
  }
  return pieces;
}

export async function deleteResultsOf(database: Database, connectionIds: string[]) {
  await database.query('delete from gateway.results where connection_id = any($1)', [connectionIds]);
}

export async function deleteExpired(database: Database) {
  await database.query(`
    delete from gateway.results where (handle, piece) in (
      select handle, piece from gateway.results where expires_at <= now() for update skip locked)`);
}
