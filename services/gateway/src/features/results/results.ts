import { setImmediate } from 'node:timers/promises';
import type { Settings } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { every, type Logger } from '@sluice/service';
import { resultData } from '@sluice/shaping';
import { inferType } from '../result-types/result-type.ts';
import type { Results } from './contract.ts';
import { toMessage } from './jobs.ts';
import { createOverflows } from './overflows.ts';
import { createPresenter } from './presenter.ts';
import { createResultReader } from './reader.ts';
import { createResultSaver } from './saver.ts';
import { deleteExpired, deleteResultsOf } from './store.ts';
import { createResultWorkers } from './worker-pools.ts';

/** The type of a result up to the first size is inferred on the main thread, and of one up to the second in a worker. */
const TYPE_INFERENCE_BYTES = { mainThread: 16 * 1024, worker: 3 * 2 ** 20 };
const WORKER_SCRIPT = new URL('./results-worker.js', import.meta.url);
const SWEEP_MS = 60_000;

export interface ResultsOptions {
  database: Database;
  /** Only worker threads encrypt and decrypt results, so they get the keys. */
  secretKeys: [string, ...string[]];
  log: Logger;
  settings: () => Settings;
  /** The bundled worker.ts, if it is not beside this code. */
  script?: URL;
}

export function createResults({
  database,
  secretKeys,
  log,
  settings,
  script = WORKER_SCRIPT,
}: ResultsOptions): Results {
  const workers = createResultWorkers(script, secretKeys, log);
  const saveResult = createResultSaver(database, workers.hasBacklog);
  const overflows = createOverflows(database, log);
  const sweeping = every(SWEEP_MS, 'Deleting expired results', log, async () => {
    await deleteExpired(database);
    await overflows.deleteOld();
  });

  return {
    ...createPresenter({ workers, saveResult, recordOverflow: overflows.record, settings, log }),
    read: createResultReader({ database, workers, settings, log }),

    async inferType(reply, callerId) {
      const { jsonDepth } = settings().limits;
      const message = reply.kind === 'large' ? reply.message : toMessage(reply.result);
      if (reply.kind === 'result' && message.length <= TYPE_INFERENCE_BYTES.mainThread)
        return reply.result.isError === true ? undefined : inferType([resultData(reply.result, jsonDepth)]);
      if (message.length > TYPE_INFERENCE_BYTES.worker) return undefined;
      // The caller's own result goes to a worker first.
      await setImmediate();
      return workers.inferType(callerId, message, jsonDepth);
    },

    forget: (connectionIds) => deleteResultsOf(database, connectionIds),
    suggestions: overflows.suggestions,
    async close() {
      await Promise.all([sweeping.stop(), workers.close()]);
    },
  };
}
