// Reads the files of an OpenAPI document, from its own origin or its own folder and from nowhere else.
import { addAbortListener } from 'node:events';
import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { dirname, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { codeOf, httpAddress, isHttpUrl } from '@sluice/contracts';
import { ByteBudget } from '../../../platform/memory/byte-budget.ts';
import { MB } from '../../../platform/memory/process-memory.ts';
import type { Connection } from '../contract.ts';
import { TransportError } from '../transport-error.ts';
import { ApiClient, configuredApiKey } from './api-client.ts';
import { DocumentError } from './document/errors.ts';
import { readStream } from './read-stream.ts';

/** For each file, and for all the files of a document together. */
export const MAX_DOCUMENT_BYTES = 64 * MB;
/** For documents that are being read or wait for conversion. It is not that of results, so that no call waits for them. */
export const documentBytesInFlight = new ByteBudget(32 * MB);
const ACCEPT = 'application/json, application/yaml;q=0.9, */*;q=0.8';

export interface DocumentSource {
  /** The URL of the main file, without any user name and password. */
  url: string;
  /** Throws a `DocumentError` for a file that is absent or out of bounds. Any other failure may be temporary. */
  read(url: URL): Promise<Uint8Array>;
}

function folderSource(path: string): DocumentSource {
  const url = pathToFileURL(path).href;
  return {
    url,
    async read(address) {
      const outside = new DocumentError("is outside the document's folder");
      if (!address.href.startsWith(new URL('.', url).href)) throw outside;
      try {
        // Links are resolved first, so that none can lead out of the folder.
        const [file, folder] = await Promise.all([realpath(fileURLToPath(address)), realpath(dirname(path))]);
        if (address.href !== url && !file.startsWith(folder.endsWith(sep) ? folder : folder + sep)) throw outside;
        if (!(await stat(file)).isFile()) throw new DocumentError('is not a file');
        const bytes = await readStream(createReadStream(file), documentBytesInFlight, MAX_DOCUMENT_BYTES);
        if (!bytes) throw new DocumentError(`is over ${MAX_DOCUMENT_BYTES} bytes`);
        return bytes;
      } catch (error) {
        throw error instanceof DocumentError ? error : new DocumentError(`cannot be read (${codeOf(error)})`);
      }
    },
  };
}

function describeRefusal(status: number, location: unknown): string {
  if (status === 401 || status === 403)
    return `is refused to the gateway (HTTP ${status}); credentials are sent for it only if it is on the API's origin`;
  const target = status < 400 && URL.parse(String(location))?.origin;
  return target ? `redirects to another origin, ${target}; give its final URL` : `cannot be fetched (HTTP ${status})`;
}

function originSource(
  address: URL,
  { settings, credential }: Connection,
  api: ApiClient,
  userAgent: string,
  signal: AbortSignal,
): DocumentSource {
  const isOnApi = address.origin === new URL(httpAddress(settings) ?? '').origin && !address.username;
  const client = isOnApi ? api : new ApiClient(address, userAgent);
  const url = address.origin + address.pathname + address.search;
  // Most documents are public, so one is tried even if no token can be had for the gateway itself.
  const usableCredential = isOnApi
    ? credential?.headers().then(
        () => credential,
        () => undefined,
      )
    : undefined;
  return {
    url,
    async read({ origin, pathname, search }) {
      if (origin !== address.origin) throw new DocumentError("is not on the document's origin");
      const request = {
        method: 'GET',
        path: pathname,
        query: search.slice(1),
        headers: { accept: ACCEPT },
        cookies: [],
      };
      const authorization = { credential: await usableCredential, apiKey: configuredApiKey(settings) };
      let stopListening = () => {};
      const { status, headers, body } = await client
        .send(request, authorization, {
          budget: documentBytesInFlight,
          maxBytes: MAX_DOCUMENT_BYTES,
          limitName: 'the limit for an OpenAPI document',
          assertSendable: () => signal.throwIfAborted(),
          onAbort(abort) {
            stopListening();
            stopListening = addAbortListener(signal, () => abort(signal.reason))[Symbol.dispose];
          },
        })
        .finally(() => stopListening());
      if (status < 300) return body;
      if (status >= 500 || status === 429)
        throw new TransportError('not_sent', `did not serve its OpenAPI document (HTTP ${status})`);
      throw new DocumentError(describeRefusal(status, headers.location));
    },
  };
}

export function openDocumentSource(
  connection: Connection,
  api: ApiClient,
  userAgent: string,
  signal: AbortSignal,
): DocumentSource {
  const { openapi = '' } = connection.settings;
  return isHttpUrl(openapi)
    ? originSource(new URL(openapi), connection, api, userAgent, signal)
    : folderSource(openapi);
}
