import { type Database, refuseNewer } from '@sluice/database';
import { SCHEMAS } from '../schemas.ts';
import type { Defer } from './life-cycle.ts';

/** Keeps the database open until the way out, unless a newer Sluice has written it. */
export async function holdDatabase(opening: Promise<Database>, defer: Defer): Promise<Database> {
  const database = await opening;
  defer(() => database.close());
  await refuseNewer(database, SCHEMAS);
  return database;
}
