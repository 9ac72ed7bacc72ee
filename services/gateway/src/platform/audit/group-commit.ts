import { setTimeout as sleep } from 'node:timers/promises';
import { endOfTurn } from '@sluice/service';

/** A commit costs as much as twenty records, so after one that served this many calls, the next waits for more. */
const BUSY_GROUP_SIZE = 5;
const DELAY_MS = 4;

/** Lets calls that arrive close together share one run of `commit`. Without such load, none is delayed. */
export function createGroupCommit(commit: () => Promise<void>): () => Promise<void> {
  let next: Promise<void> | undefined;
  let [size, lastSize] = [0, 0];

  async function commitGroup() {
    await (lastSize >= BUSY_GROUP_SIZE ? sleep(DELAY_MS) : endOfTurn());
    [next, size, lastSize] = [undefined, 0, size];
    await commit();
  }

  return () => {
    size++;
    next ??= commitGroup();
    return next;
  };
}
