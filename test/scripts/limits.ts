import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { agent, answer, failure, hold, idsSentTo, setLimits, shop, sluice, text, usualAnswer } from './product.ts';

describe('the limits of a run', () => {
  const LIMITS = { memoryMb: 16, calls: 10, concurrentCalls: 2 };
  beforeAll(() => setLimits(LIMITS));
  afterAll(() => setLimits({}));

  test.each([
    ['try { for (;;) {} } catch {}', { computingMs: 100 }, '100 ms of computing'],
    // The engine cannot interrupt this search, so its thread is ended.
    [`'a'.repeat(4e6).indexOf('a'.repeat(2e6) + 'b');`, { computingMs: 100 }, '100 ms of computing'],
    ['const all = []; for (;;) all.push(new Array(1e5).fill(0));', {}, '16 MB of memory'],
    ['await Promise.all(Array.from({ length: 10 }, (_, id) => tools.shop__add_note({ id })));', {}, '10 calls'],
  ])('stop %s, and the next run works', async (code, limits, named) => {
    await setLimits({ ...LIMITS, ...limits });
    expect(
      await failure(code.includes('add_note') ? `await tools.shop__add_note({ id: 99 });\n${code}` : code),
    ).toContain(`limit of ${named}`);
    expect(idsSentTo('add_note').filter((id) => id !== 99)).toEqual([]);
    await setLimits(LIMITS);
    expect(await answer('return 1')).toBe('1');
  });

  test('refuse one result that is over a quarter of the memory', async () => {
    shop.onCall = () => text('x'.repeat(5e6));
    expect(await failure('await tools.shop__list_orders({});')).toContain('over the limit of 4 MB');
  });

  test('let many runs wait for their calls at once', async () => {
    const gate = hold(() => true);
    const clients = await Promise.all([1, 2, 3].map(() => sluice.agent()));
    const ids = Array.from({ length: 24 }, (_, id) => id);
    const replies = ids.map((id) => answer(`return (await tools.shop__get_order({ id: ${id} })).id;`, clients[id % 3]));
    await expect.poll(() => idsSentTo('get_order')).toEqual(ids);
    gate.release();
    expect(await Promise.all(replies)).toEqual(ids.map(String));
  });

  test('are reported with the writes that were done', async () => {
    const reply = await failure('for (let id = 0; ; id++) await tools.shop__add_note({ id });');
    expect(reply).toMatch(/limit of 10 calls.*\nshop__add_note \{id:0\} .* \{id:9\}/s);
  });

  test('keep its calls in flight within bounds', async () => {
    let [inFlight, most] = [0, 0];
    shop.onCall = async (name, args) => {
      most = Math.max(most, ++inFlight);
      await expect.poll(() => most, { interval: 5 }).toBeGreaterThan(1);
      inFlight--;
      return usualAnswer(name, args);
    };
    await answer('return Promise.all([1, 2, 3, 4, 5, 6].map((id) => tools.shop__get_order({ id })));');
    expect(most).toBe(2);
  });

  test('let a write in flight finish when the script fails', async () => {
    const gate = hold((name) => name === 'add_note');
    shop.onCall = (
      (held) => async (name, args) =>
        name === 'get_order' ? gate.arrived.then(() => ({ content: [], isError: true })) : held(name, args)
    )(shop.onCall);
    await setLimits({ ...LIMITS, concurrentCalls: 32 });
    const reply = failure('await Promise.all([tools.shop__add_note({ id: 1 }), tools.shop__get_order({ id: 1 })]);');
    await gate.arrived;
    await expect
      .poll(async () => (await sluice.admin('GET', '/audit?tool=shop__get_order&limit=1')).items[0].outcome)
      .toBe('tool_error');
    gate.release();
    expect(await reply).toContain('Writes done; do not repeat them:\nshop__add_note {id:1}');
  });

  test('include an operator or a role turning scripts off', async () => {
    async function expectOff(client) {
      expect(await failure('return 1', client)).toContain('turned off');
      expect(JSON.stringify(await client.client.listTools())).not.toContain('run_script');
      expect(JSON.stringify((await client.search('sluice__run_script')).tools)).not.toContain('run_script');
    }
    await expectOff(await sluice.agent({ role: 'scriptless' }));
    await setLimits({ enabled: false });
    await expectOff(agent);
    expect((await agent.execute('scripts__annotate', { id: 1 })).isError).toBe(true);
  });
});
