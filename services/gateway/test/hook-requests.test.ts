import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { listenLocally } from '../../../test/support/loopback.mjs';
import { askHook } from '../src/features/guardrails/hooks.ts';

const callBy = (id) => ({
  caller: { id, name: id, roles: [] },
  integration: 'shop',
  name: 'refund',
  access: 'write',
  arguments: {},
});

test('a slow hook has at most 128 requests open, and callers take turns at it', async () => {
  const held = [];
  const asked = [];
  let isHolding = true;
  const allow = (response) => response.end('{"decision":"allow"}');
  const server = await listenLocally(
    createServer(async (request, response) => {
      asked.push(JSON.parse(Buffer.concat(await request.toArray())).caller.id);
      if (isHolding) held.push(response);
      else allow(response);
    }),
  );
  onTestFinished(server.stop);
  const hook = { name: 'slow', settings: { url: server.origin, timeoutMs: 60_000 } };
  const answers = [...Array(140).fill('busy'), 'quiet'].map((id) => askHook(hook, callBy(id)));

  await expect.poll(() => asked.length, { interval: 5 }).toBe(128);
  for (const response of held.splice(0, 2)) allow(response);
  await expect.poll(() => asked.slice(128).sort(), { interval: 5 }).toEqual(['busy', 'quiet']);
  isHolding = false;
  for (const response of held) allow(response);
  expect(await Promise.all(answers)).toHaveLength(141);
});
