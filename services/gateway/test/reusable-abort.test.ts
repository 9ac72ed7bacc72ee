import { expect, test } from 'vitest';
import { ReusableAbort } from '../src/platform/reusable-abort.ts';

test('a late abort of a finished request does not reach the one that reuses its signal', () => {
  const finished = new ReusableAbort();
  finished.release();
  finished.release();
  const [next, other] = [new ReusableAbort(), new ReusableAbort()];
  expect(next.signal).toBe(finished.signal);
  expect(other.signal).not.toBe(next.signal);
  finished.abort();
  expect(next.signal.aborted).toBe(false);
  next.abort();
  expect(next.signal.aborted).toBe(true);
});

test.each([
  ['was aborted', (controller) => controller.abort()],
  ['still has a listener', ({ signal }) => signal.addEventListener('abort', () => {})],
])('a signal that %s is not used again', (_state, use) => {
  const controller = new ReusableAbort();
  use(controller);
  controller.release();
  expect(new ReusableAbort().signal).not.toBe(controller.signal);
});
