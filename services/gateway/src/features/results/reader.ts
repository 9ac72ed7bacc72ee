import { messageOf, type Settings, SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Logger } from '@sluice/service';
import type { Results } from './contract.ts';
import { resolveLimits } from './limits.ts';
import { parseQuery } from './read-tool.ts';
import { findResult, loadPieces } from './store.ts';
import type { ResultWorkers } from './worker-pools.ts';

interface ReaderOptions {
  database: Database;
  workers: ResultWorkers;
  settings: () => Settings;
  log: Logger;
}

const unknownHandle = () =>
  new SluiceError('handle_unknown', 'No result is stored under that handle: it has expired, or is not yours.');

/** Reads a stored result from a worker's cache, or else from the database. Expiry and rights are checked either way. */
export function createResultReader({ database, workers, settings, log }: ReaderOptions): Results['read'] {
  return async (args, { callerId, budget, whole, mayRead }) => {
    const query = parseQuery(args);
    const stored = await findResult(database, query.handle, callerId);
    if (!stored) throw unknownHandle();
    const forbidden = stored.tools.find((tool) => !mayRead(tool));
    if (forbidden)
      throw new SluiceError('forbidden', `That result came from ${forbidden}, which you may no longer use.`);

    const job = { kind: 'read', query, whole, limits: resolveLimits(budget, settings()) } as const;
    const readFromDatabase = async () => {
      const pieces = await loadPieces(database, query.handle, stored.pieces);
      return pieces && workers.run(callerId, { ...job, pieces }, stored.messageBytes);
    };
    try {
      const output = (await workers.run(callerId, job, stored.messageBytes)) ?? (await readFromDatabase());
      if (!output) throw unknownHandle();
      return output.presented;
    } catch (error) {
      if (error instanceof SluiceError) throw error;
      log.error(`Reading a result of ${stored.tools.join(', ')} failed: ${messageOf(error)}`);
      throw new SluiceError('read_invalid', 'That read was too much to process.', 'Ask for less, or read with raw.');
    }
  };
}
