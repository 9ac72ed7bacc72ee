import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { codeOf, SluiceError } from '@sluice/contracts';
import { parseExact } from '@sluice/exact-json';
import type { Logger } from '@sluice/service';
import { LRUCache } from 'lru-cache';
import { MB } from '../../../platform/memory/process-memory.ts';
import { WorkerPool } from '../../../platform/workers/worker-pool.ts';
import type { ActiveConnection } from '../active-connection.ts';
import { type ApiClient, listConfiguredNames } from './api-client.ts';
import type { Conversion, ConversionJob } from './document/convert.ts';
import { DocumentError } from './document/errors.ts';
import type { Files } from './document/references.ts';
import {
  type DocumentSource,
  documentBytesInFlight,
  MAX_DOCUMENT_BYTES,
  openDocumentSource,
} from './document-source.ts';

const MAX_FILES = 5000;
/** Each round fetches the files that the previous one's files refer to. */
const MAX_ROUNDS = 40;
const FETCHES_AT_ONCE = 8;
const HASHED_PER_TURN = 2 ** 21;
const PARSED_PER_TURN = 2 ** 18;
const MAX_CACHED_LENGTH = 32 * MB;
/** The thread ends soon after a conversion, which gives back the memory that the parsed document took. */
const POOL = { threads: 1, heapMb: 1024, idleMs: 50, timeoutMs: 120_000 };
const WORKER_SCRIPT = new URL('./openapi-worker.js', import.meta.url);

const countBytes = (files: Files) =>
  [...files.values()].reduce((total, file) => total + (file instanceof Uint8Array ? file.length : 0), 0);

async function fetchMissing(source: DocumentSource, urls: string[], files: Files) {
  if (files.size + urls.length > MAX_FILES) throw new DocumentError(`is split over more than ${MAX_FILES} files`);
  let size = countBytes(files);
  const queue = urls.values();
  async function fetchInTurn() {
    for (const url of queue) {
      const file = await source.read(new URL(url)).catch((error) => {
        if (error instanceof DocumentError) return { problem: error.message };
        throw error;
      });
      size += file instanceof Uint8Array ? file.length : 0;
      if (size > MAX_DOCUMENT_BYTES) throw new DocumentError(`is over ${MAX_DOCUMENT_BYTES} bytes in all`);
      files.set(url, file);
    }
  }
  await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, fetchInTurn));
  return files;
}

async function digestInSlices(bytes: Uint8Array): Promise<string> {
  const hash = createHash('sha256');
  for (let start = 0; start < bytes.length; start += HASHED_PER_TURN) {
    hash.update(bytes.subarray(start, start + HASHED_PER_TURN));
    await setImmediate();
  }
  return hash.digest('base64');
}

/** A small file shares its buffer with other data, and is copied instead. */
async function prepareTransfer(job: ConversionJob) {
  const buffers = [...job.files.values()].flatMap((file) =>
    file instanceof Uint8Array && file.buffer instanceof ArrayBuffer && file.buffer.byteLength === file.length
      ? file.buffer
      : [],
  );
  return { job, buffers: buffers.filter(({ byteLength }) => byteLength > Buffer.poolSize) };
}

async function parseDefinitions(texts: string[]): Promise<unknown[]> {
  const definitions: unknown[] = [];
  let length = 0;
  for (const text of texts) {
    definitions.push(parseExact(text));
    length += text.length;
    if (length < PARSED_PER_TURN) continue;
    length = 0;
    await setImmediate();
  }
  return definitions;
}

/** Fetches OpenAPI documents and converts them in a worker thread. */
export function createDocumentLoader(log: Logger, userAgent: string) {
  const pool = new WorkerPool<ConversionJob, Conversion>({ ...POOL, script: WORKER_SCRIPT, prepareTransfer, log });
  /** A document is fetched again every few minutes, and once for each person, and has seldom changed. */
  const converted = new LRUCache<string, string[]>({
    maxSize: MAX_CACHED_LENGTH,
    sizeCalculation: (texts) => texts.reduce((total, { length }) => total + length, 1),
  });

  async function convert(integration: string, source: DocumentSource, options: Omit<ConversionJob, 'files'>) {
    const main = await source.read(new URL(source.url));
    const key = JSON.stringify([options, await documentBytesInFlight.holdDuring(main.length, digestInSlices(main))]);
    const known = converted.get(key);
    if (known) return known;
    let files: Files = new Map([[source.url, main]]);
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const conversion = await documentBytesInFlight
        .holdDuring(countBytes(files), pool.run(integration, { ...options, files }))
        .catch((error) => {
          throw error instanceof SluiceError
            ? error
            : new DocumentError(`is too complex to convert (${codeOf(error)})`);
        });
      if ('problem' in conversion) throw new DocumentError(conversion.problem);
      if ('missing' in conversion) files = await fetchMissing(source, conversion.missing, conversion.files);
      else {
        if (files.size === 1) converted.set(key, conversion.definitions);
        return conversion.definitions;
      }
    }
    throw new DocumentError(`has files that refer to each other over ${MAX_ROUNDS} deep`);
  }

  return {
    /** The tools of a connection's document, and its skipped operations. */
    async load(active: ActiveConnection, api: ApiClient): Promise<unknown[]> {
      const { integration, settings } = active.connection;
      const { callTimeoutMs, toolsPerIntegration } = active.limits();
      const timeoutMs = Math.max(callTimeoutMs, active.timeouts.timeoutMs);
      const signal = AbortSignal.timeout(timeoutMs);
      setMaxListeners(FETCHES_AT_ONCE, signal);
      const source = openDocumentSource(active.connection, api, userAgent, signal);
      try {
        const texts = await convert(integration, source, {
          documentUrl: source.url,
          apiOrigin: settings.url && new URL(settings.url).origin,
          filter: settings.operations,
          configured: listConfiguredNames(settings),
          maxOperations: toolsPerIntegration,
        });
        return await parseDefinitions(texts);
      } catch (error) {
        const subject = `The OpenAPI document of ${integration}`;
        if (error instanceof DocumentError)
          throw new SluiceError(
            'upstream_invalid',
            `${subject} ${error.message}.`,
            'Any earlier listing stays in use.',
          );
        if (error === signal.reason)
          throw new SluiceError('upstream_down', `${subject} did not arrive within ${timeoutMs} ms.`);
        throw error;
      }
    },
    close: () => pool.close(),
  };
}
