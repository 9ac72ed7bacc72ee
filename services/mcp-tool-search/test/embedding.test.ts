// The life cycle of the embedding model, with a stand-in for its arithmetic. test/search-model.test.ts runs the real one.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { afterAll, afterEach, describe, expect, test } from 'vitest';
import { newDatabase } from '../../../test/support/database.ts';
import { scratch } from '../../../test/support/processes.ts';
import { DEFAULT_MODEL, resolveModel } from '../src/embedding/model-files.ts';
import { cosine, toVector } from '../src/embedding/vectors.ts';
import { listing, tool } from './listings.ts';
import { closeAll, start } from './service.ts';

const database = await newDatabase();
const lab = listing('lab', [tool('calibrate', 'Calibrate the spectrometer'), tool('order', 'Order reagents')]);
const QUERY = { query: 'zap zorblax' };

afterEach(closeAll);
afterAll(() => database.close());

// Counts words, and takes "zorblax" for "spectrometer".
function createModel(digest = 'one') {
  const model = { texts: [], broken: false, starts: 0 };
  async function embed({ text }) {
    await model.paused;
    if (model.broken) throw new Error('broken');
    model.texts.push(text);
    const values = new Int8Array(512);
    for (const word of text.replace('zorblax', 'spectrometer').match(/\w+/g)) values[crc32(word) % 512]++;
    return values;
  }
  model.startEmbedder = async () => {
    model.starts++;
    return { digest, embed, close() {} };
  };
  return model;
}

const readState = async (service) => (await service.send('GET', '/catalog')).model;
const untilState = (service, state) => expect.poll(() => readState(service)).toBe(state);
const countTools = ({ texts }) => texts.filter((text) => text.startsWith('lab ')).length;

test('search answers by words until the tools are embedded, and a restart embeds none of them again', async () => {
  const model = createModel();
  let resume;
  model.paused = new Promise((resolve) => {
    resume = resolve;
  });
  const service = await start(database, model);
  await service.put('lab', lab);
  expect(await readState(service)).toBe('loading');
  expect(await service.names([lab], QUERY)).toEqual([]);
  resume();
  await untilState(service, 'ready');
  expect((await service.names([lab], QUERY))[0]).toBe('lab__calibrate');
  expect(model.texts).toContain('lab calibrate: Calibrate the spectrometer (id)');

  const again = createModel();
  const restarted = await start(database, again);
  await untilState(restarted, 'ready');
  expect((await restarted.names([lab], QUERY))[0]).toBe('lab__calibrate');
  expect(countTools(again)).toBe(0);
});

test('the model reads a query without its numbers and addresses, and only once', async () => {
  const model = createModel();
  const service = await start(database, model);
  await untilState(service, 'ready');
  for (const query of ['zap the zorblax of ann@example.com', 'zap the  zorblax of PAY-12'])
    await service.search([lab], { query });
  expect(model.texts.filter((text) => text.startsWith('zap'))).toEqual(['zap the zorblax of']);
});

test('the cosine of vectors is exact for negative values and for any number of dimensions', () => {
  const [a, b] = [Int8Array.of(-127, 3, -4, 100, -12), Int8Array.of(90, -7, -1, 2, -127)];
  const product = a.reduce((sum, value, at) => sum + value * b[at], 0);
  expect(cosine(toVector(a), toVector(b))).toBeCloseTo(product / Math.hypot(...a) / Math.hypot(...b), 12);
});

test('another model embeds every tool again, and a changed listing only its new tools', async () => {
  const model = createModel('two');
  const service = await start(database, model);
  await service.put('lab', lab);
  await untilState(service, 'ready');
  expect(countTools(model)).toBe(2);
  await service.put('lab', listing('lab', [...lab.tools, tool('clean', 'Clean the bench')]));
  await untilState(service, 'ready');
  expect(countTools(model)).toBe(3);
});

test('when the model fails, search answers by words, and the model is started again', async () => {
  const model = createModel();
  const service = await start(database, model);
  await service.put('lab', lab);
  await untilState(service, 'ready');
  model.broken = true;
  expect(await service.names([lab], QUERY)).toEqual([]);
  expect(await readState(service)).toBe('failed');
  model.broken = false;
  await untilState(service, 'ready');
  expect(model.starts).toBeGreaterThan(1);
  expect((await service.names([lab], QUERY))[0]).toBe('lab__calibrate');
});

test('without a model the state is off', async () => {
  expect(await readState(await start(database))).toBe('off');
});

describe('fetching a model', async () => {
  const requests = [];
  const hub = createServer(({ url }, response) => {
    requests.push(url);
    if (url.includes('missing')) response.writeHead(404).end();
    else if (url.startsWith('/files/')) response.end(url.split('/').at(-1));
    else response.writeHead(302, { location: `/files${url}` }).end();
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => hub.close());
  const source = (model) => ({ model, hubUrl: `http://127.0.0.1:${hub.address().port}`, cacheFolder: scratch() });

  test('it is downloaded once, and has the same digest as a folder', async () => {
    const named = source('acme/tiny');
    const files = await resolveModel(named);
    expect(readFileSync(join(files.folder, 'tokenizer.json'), 'utf8')).toBe('tokenizer.json');
    requests.length = 0;
    expect(await resolveModel(named)).toEqual(files);
    expect(await resolveModel({ model: files.folder })).toEqual(files);
    expect(requests).toEqual([]);
  });

  test('the default model is refused, and not kept, unless it has the pinned digest', async () => {
    const pinned = source(DEFAULT_MODEL);
    await expect(resolveModel(pinned)).rejects.toThrow('does not have the expected SHA-256 digest');
    const kept = readdirSync(pinned.cacheFolder, { recursive: true, withFileTypes: true });
    expect(kept.filter((entry) => entry.isFile())).toEqual([]);
  });

  test('an unknown name and a folder without a model are refused with the cause', async () => {
    await expect(resolveModel(source('acme/missing'))).rejects.toThrow('HTTP 404');
    await expect(resolveModel({ model: scratch() })).rejects.toThrow('has no file onnx/model_quantized.onnx');
  });
});
