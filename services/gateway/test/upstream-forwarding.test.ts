import { setImmediate } from 'node:timers/promises';
import { SluiceError } from '@sluice/contracts';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { serveFaulty } from '../../../test/support/faulty-upstream.mjs';
import { failure, start, stopped } from './upstream-rig.ts';

/** `owner` has the caller's session and its only slot. `entry` takes the calls, and is `owner` unless `forwarded`. */
async function setUp(forwarded, limits = {}) {
  const server = await stopped(serveFaulty({ sessions: true }));
  const options = { limits: { concurrency: 1, ...limits } };
  const owner = await start(server.settings, options);
  await owner.call('read');
  const entry = forwarded ? await start(server.settings, options) : owner;
  const writes = () => server.calls.filter(({ message }) => message.params.name === 'write');

  async function occupySlot() {
    const controller = new AbortController();
    const before = server.calls.length;
    owner.call('read', { act: 'hang' }, { signal: controller.signal }).catch(() => {});
    await expect.poll(() => server.calls).toHaveLength(before + 1);
    return () => controller.abort();
  }
  return { owner, entry, writes, occupySlot };
}

describe.each([
  ['on the replica that owns the session', false],
  ['forwarded to the owner', true],
])('beforeSend, for a call %s', (_where, forwarded) => {
  test('runs once the call has a slot, and never if the queue is full', async () => {
    const { entry, writes, occupySlot } = await setUp(forwarded, { queueLength: 1 });
    const release = await occupySlot();
    const beforeSend = vi.fn(async () => expect(writes()).toEqual([]));
    const calls = [1, 2].map(() => entry.text('write', {}, { beforeSend }).catch((error) => error.code));
    expect(await Promise.race(calls)).toBe('upstream_busy');
    expect(beforeSend).not.toHaveBeenCalled();
    release();
    expect((await Promise.all(calls)).sort()).toEqual(['ok', 'upstream_busy']);
    expect(beforeSend).toHaveBeenCalledOnce();
  });

  test('stops the call by throwing, and its slot is free again', async () => {
    const { entry, writes } = await setUp(forwarded);
    const refusal = new SluiceError('forbidden', 'The key was revoked.');
    expect(await failure(entry.call('write', {}, { beforeSend: () => Promise.reject(refusal) }))).toBe(refusal);
    expect(await entry.text('read')).toBe('ok');
    expect(writes()).toEqual([]);
  });
});

test('a call whose timeout passed while the process was paused is not sent', async () => {
  const { owner, writes } = await setUp(false);
  owner.connection = { ...owner.connection, settings: { ...owner.connection.settings, timeoutMs: 200 } };
  const pause = async () => void Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 250);
  expect((await failure(owner.call('write', {}, { beforeSend: pause }))).code).toBe('upstream_down');
  expect(writes()).toEqual([]);
});

test('an owner asks again for a permit that has expired on its own clock', async () => {
  const { owner, entry, writes } = await setUp(true);
  const ask = entry.replicas.ask;
  const writesAtPermit = [];
  entry.replicas.ask = (replica, kind, message, sender) => {
    if (message.lifeMs === undefined) return ask(replica, kind, message, sender);
    expect(replica).toBe(owner.replicas.id);
    writesAtPermit.push(writes().length);
    return ask(replica, kind, writesAtPermit.length === 1 ? { ...message, lifeMs: 0 } : message, sender);
  };
  const beforeSend = vi.fn(async () => {});
  expect(await entry.text('write', {}, { beforeSend })).toBe('ok');
  expect(writesAtPermit).toEqual([0, 0]);
  expect(beforeSend).toHaveBeenCalledOnce();
  expect(writes()).toHaveLength(1);
});

test('a write whose owner is lost before it has a permit is sent once, by the new owner', async () => {
  const { owner, entry, writes } = await setUp(true);
  await entry.call('read');
  owner.replicas.serve('forwarded request', async () => {
    owner.server.closeAllConnections();
    return {};
  });
  expect(await entry.text('write')).toBe('ok');
  expect(writes()).toHaveLength(1);
});

describe('a forwarded read that needs no approval', () => {
  afterEach(() => vi.useRealTimers());

  test('is checked once if the owner can send it at once', async () => {
    const { entry } = await setUp(true);
    vi.useFakeTimers({ toFake: ['Date'] });
    const beforeSend = vi.fn(async () => {});
    expect(await entry.text('read', {}, { beforeSend, onlyChecks: true })).toBe('ok');
    expect(beforeSend).toHaveBeenCalledOnce();
  });

  test.each([
    ['it has waited for a slot', 1000],
    ["the owner's clock is behind", -1000],
  ])('is checked again, and can be refused, if %s', async (_when, elapsedMs) => {
    const { entry, writes, occupySlot } = await setUp(true);
    const release = await occupySlot();
    vi.useFakeTimers({ toFake: ['Date'] });
    const refusal = new SluiceError('forbidden', 'The key was revoked.');
    const beforeSend = vi.fn().mockResolvedValueOnce().mockRejectedValue(refusal);
    const call = failure(entry.call('write', {}, { beforeSend, onlyChecks: true }));
    while (beforeSend.mock.calls.length === 0) await setImmediate();
    await setImmediate();
    vi.setSystemTime(Date.now() + elapsedMs);
    release();
    expect(await call).toBe(refusal);
    expect(writes()).toEqual([]);
  });
});
