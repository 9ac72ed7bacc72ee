import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createGroupCommit } from '../src/platform/audit/group-commit.ts';

test('each call resolves only after a commit that began after it, and calls that arrive together share one', async () => {
  let [added, committed, commits] = [0, 0, 0];
  const commit = createGroupCommit(async () => {
    const upTo = added;
    commits++;
    await setImmediate();
    committed = Math.max(committed, upTo);
  });
  async function write() {
    const position = ++added;
    await commit();
    expect(committed).toBeGreaterThanOrEqual(position);
  }
  await Promise.all(Array.from({ length: 10 }, write));
  expect(commits).toBe(1);

  const staggered = [];
  for (let turn = 0; turn < 10; turn++) await setImmediate(staggered.push(write()));
  await Promise.all(staggered);
});

test('a failed commit fails its own group and no later one', async () => {
  const outcomes = [() => Promise.reject(new Error('down')), async () => {}];
  const commit = createGroupCommit(() => outcomes.shift()());
  const group = await Promise.allSettled([commit(), commit()]);
  expect(group.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
  await expect(commit()).resolves.toBeUndefined();
});
