import { setMaxListeners } from 'node:events';
import type { Settings } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Logger } from '@sluice/service';
import { createScriptHints } from '../../features/scripts/hints.ts';
import { createRunStore } from '../../features/scripts/run-store.ts';
import { createSandbox } from '../../features/scripts/sandbox/sandbox.ts';
import type { Secrets } from '../../platform/crypto/secrets.ts';
import { RunMemory } from './run-memory.ts';
import type { RunEnding, RunState } from './run-state.ts';

export type ScriptRuns = ReturnType<typeof createScriptRuns>;

/** What the runs of one replica share. */
export function createScriptRuns(database: Database, secrets: Secrets, settings: () => Settings, log: Logger) {
  const sandbox = createSandbox();
  const active = new Set<Promise<unknown>>();
  const shutdown = new AbortController();
  setMaxListeners(0, shutdown.signal);

  return {
    sandbox,
    memory: new RunMemory(),
    store: createRunStore<RunState | RunEnding>(database, secrets, settings),
    hints: createScriptHints(),
    shutdown: shutdown.signal,
    log,

    /** A run can outlast its request, so a shutdown waits for it here. */
    track(work: Promise<unknown>) {
      const settled: Promise<unknown> = work.catch(() => {}).then(() => active.delete(settled));
      active.add(settled);
    },

    /** Pauses every run, so that another replica can resume it. */
    async drain() {
      shutdown.abort();
      await Promise.all(active);
    },
  };
}
