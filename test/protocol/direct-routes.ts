import { describe, expect, test } from 'vitest';
import { GENERATIONS, textOf } from '../support/agent.ts';
import { LARGE_RESOURCE } from '../support/showcase-server.mjs';
import { answerAll, connect, listener, namesOf, showcase, sluice } from './product.ts';

describe.each(GENERATIONS)('on the direct routes, a client of %s', (generation) => {
  test('gets a toolset beside the helpers, shaped and so without output schemas', async () => {
    const { client, call } = await connect('?tools=core,picks', { generation });
    expect(namesOf((await client.listTools()).tools).slice(4)).toEqual([
      'notes__read_note',
      'show__test_simple_text',
      'sluice__read_result',
    ]);
    expect(namesOf((await client.listPrompts()).prompts)).toEqual(['show__test_simple_prompt']);
    expect(textOf(await call('notes__read_note', {}))).toBe('ran read_note');
    await expect(call('notes__append_note', {})).rejects.toMatchObject({ code: -32602 });
    await expect(client.getPrompt({ name: 'show__test_prompt_with_image' })).rejects.toMatchObject({ code: -32602 });

    for (const path of ['?tools=everything', '/everything?max_tokens=500']) {
      const shaped = await connect(path, { generation });
      const { tools } = await shaped.client.listTools();
      expect(tools.filter(({ outputSchema }) => outputSchema)).toEqual([]);
      const result = await shaped.call(
        namesOf(tools).find((name) => name.endsWith('structured-content')),
        { location: 'Chicago' },
      );
      expect([textOf(result), result.structuredContent]).toEqual([expect.stringContaining('humidity'), undefined]);
    }
  });

  test('reaches the prompts, resources and completions of the right one among several integrations', async () => {
    const { client } = await connect('?tools=show,notes', { generation, onElicit: answerAll });
    const prompt = await client.getPrompt({ name: 'show__test_input_required_result_prompt' });
    expect(prompt.messages[0].content.text).toBe('accept');
    const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
    expect([await read('notes://today'), await read('test://template/7/data')]).toEqual([
      'text of notes://today',
      '{"id":"7"}',
    ]);
    const complete = async (ref) =>
      (await client.complete({ ref, argument: { name: 'id', value: '4' } })).completion.values;
    expect(await complete({ type: 'ref/prompt', name: 'show__test_simple_prompt' })).toEqual([
      '4 for test_simple_prompt',
    ]);
    expect(await complete({ type: 'ref/resource', uri: 'test://template/{id}/data' })).toEqual([
      '4 for test://template/{id}/data',
    ]);
    expect(await complete({ type: 'ref/prompt', name: 'notes__summarise' })).toEqual([]);

    const code = generation === '2026-07-28' ? -32602 : -32002;
    for (const each of [client, (await connect('/show', { generation })).client])
      await expect(each.readResource({ uri: 'test://absent' })).rejects.toMatchObject({ code });
    await expect(client.listPrompts({ cursor: 'made up' })).rejects.toMatchObject({ code: -32602 });
  });

  test('reads a large resource whole', async () => {
    const { client } = await connect('/show', { generation });
    expect((await client.readResource({ uri: LARGE_RESOURCE.uri })).contents).toEqual([LARGE_RESOURCE]);
  });

  test('is promised by a pass-through only what its upstream has', async () => {
    const { client } = await connect('/odd', { generation });
    expect(client.getServerCapabilities()).toEqual({ tools: { listChanged: true } });
  });

  test.each(['old-http', 'new-http'])('hears that the tools of %s have changed', async (name) => {
    const { client, call, heard } = await listener(`?tools=${name}`, generation);
    const before = (await client.listTools()).tools.length;
    await call(`${name}__grow`, {});
    await expect.poll(() => heard).toContain('tools/list_changed');
    expect((await client.listTools()).tools).toHaveLength(before + 1);
  });

  test('hears of a new prompt, and of a change in its own rights', async () => {
    await sluice.admin('PUT', '/roles/shrinking', { rules: [{ effect: 'allow' }] });
    const { call, heard, client } = await listener('/show', generation, [], {
      key: (await sluice.newKey('shrinking')).key,
    });
    await call('test_trigger_prompt_change', {});
    await expect.poll(() => heard).toContain('prompts/list_changed');
    await sluice.admin('PUT', '/roles/shrinking', { rules: [{ effect: 'allow', tools: ['test_simple_text'] }] });
    await expect.poll(() => heard).toContain('tools/list_changed');
    expect(namesOf((await client.listTools()).tools)).toEqual(['test_simple_text']);
  });

  test('hears of the resources that it subscribed to, in either generation of upstream, and of no other', async () => {
    const [watched, dynamic] = ['test://watched-resource', 'demo://resource/dynamic/text/1'];
    const other = await listener('/show', generation, ['test://static-text']);
    const { call, heard } = await listener('?tools=show,everything', generation, [watched, dynamic]);
    for (const uri of ['test://static-text', watched]) showcase.notify.resourceUpdated(uri);
    for (const _ of ['on', 'off']) await call('everything__toggle-subscriber-updates', {});
    const updates = (all) => [...new Set(all.filter((each) => each.startsWith('resources/updated')))].sort();
    await expect.poll(() => updates(heard)).toEqual([dynamic, watched].map((uri) => `resources/updated ${uri}`));
    await expect.poll(() => updates(other.heard)).toEqual(['resources/updated test://static-text']);
  });
});

test('a subscription outlasts the loss of its stream from the upstream', async () => {
  const uri = 'test://static-binary';
  const { heard } = await listener('/show', '2026-07-28', [uri]);
  showcase.dropConnections();
  const update = async () => {
    showcase.notify.resourceUpdated(uri);
    return heard;
  };
  await expect.poll(update).toContain(`resources/updated ${uri}`);
});
