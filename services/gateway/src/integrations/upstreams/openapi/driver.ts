import { METHOD_NOT_FOUND } from '@modelcontextprotocol/client';
import {
  type ApiKeyLocation,
  type Definition,
  HttpOperation,
  httpAddress,
  type IntegrationSettings,
  OPERATION_META,
  SluiceError,
} from '@sluice/contracts';
import { isObject } from '@sluice/exact-json';
import type { Logger } from '@sluice/service';
import { Check } from 'typebox/value';
import { bytesInFlight } from '../../../platform/memory/byte-budget.ts';
import type { ActiveConnection } from '../active-connection.ts';
import { isPersonalConnection, type UpstreamReply } from '../contract.ts';
import type { Driver, DriverFactory, DriverRequest } from '../driver.ts';
import { TransportError } from '../transport-error.ts';
import { ApiClient, configuredApiKey, listConfiguredNames } from './api-client.ts';
import { buildRequest } from './calls/build-request.ts';
import { toReply } from './calls/to-reply.ts';
import { createDocumentLoader } from './document-loader.ts';

const PROBE_INTERVAL_MS = 5000;

const operations = new WeakMap<Definition, HttpOperation>();

function readOperation(integration: string, definition: Definition): HttpOperation {
  const known = operations.get(definition);
  if (known) return known;
  const operation = definition._meta?.[OPERATION_META];
  // The stored listing is an MCP server's, if the integration was one until its settings changed.
  if (!Check(HttpOperation, operation))
    throw new SluiceError('upstream_down', `The OpenAPI document of ${integration} has not been read yet.`);
  operations.set(definition, operation);
  return operation;
}

/** An entered token goes where the settings say, or else where the document does. */
function chooseApiKey(settings: IntegrationSettings, operation: HttpOperation): ApiKeyLocation | undefined {
  const { type, header, prefix } = settings.auth ?? {};
  if (type !== 'token') return undefined;
  return configuredApiKey(settings) ?? (header === undefined && prefix === undefined ? operation.apiKey : undefined);
}

/** The drivers for REST APIs that an OpenAPI document describes. They keep no state, so any replica serves any call. */
export function createOpenApiDrivers({ log, version }: { log: Logger; version: string }): DriverFactory {
  const userAgent = `sluice/${version}`;
  const loader = createDocumentLoader(log, userAgent);

  function open(active: ActiveConnection): Driver {
    const { integration, settings } = active.connection;
    const address = new URL(httpAddress(settings) ?? '');
    const api = new ApiClient(address, userAgent, settings.headers, settings.url && address.search.slice(1));
    const ownBasePath = settings.url ? address.pathname.replace(/\/+$/, '') : '';
    const configured = listConfiguredNames(settings).flatMap((each) => (each.in === 'header' ? [] : each.name));

    let probing: NodeJS.Timeout | undefined;

    /** Agents avoid an API that is down, so no call would show that it is back. Any answer to a HEAD request does. */
    function markDown(error: unknown) {
      active.health.markDown(error);
      if (probing || isPersonalConnection(active.connection)) return;
      probing = setInterval(async () => {
        if (active.health.up || (await api.isReachable(PROBE_INTERVAL_MS))) {
          active.health.markUp();
          clearInterval(probing);
          probing = undefined;
        }
      }, PROBE_INTERVAL_MS).unref();
    }

    async function call(request: DriverRequest): Promise<UpstreamReply> {
      const { method, definition, params } = request;
      if (method !== 'tools/call' || !definition)
        return { kind: 'error', error: { code: METHOD_NOT_FOUND, message: `${integration} has only tools.` } };
      const operation = readOperation(integration, definition);
      const apiRequest = buildRequest(operation, isObject(params.arguments) ? params.arguments : {}, configured);
      apiRequest.path = (operation.basePath ?? ownBasePath) + apiRequest.path;

      return active.run(request, async (pending) => {
        const { credential } = active.connection;
        await active.acquireSlot(pending);
        await pending.prepareToSend();
        const authorization = { credential, apiKey: chooseApiKey(active.connection.settings, operation) };
        try {
          const response = await api.send(apiRequest, authorization, {
            budget: bytesInFlight,
            maxBytes: active.limits().resultBytes,
            limitName: 'limits.resultBytes',
            assertSendable() {
              pending.assertSendable();
              pending.stage = 'sent';
            },
            onAbort(abort) {
              pending.onAbort(abort);
            },
          });
          active.health.markUp();
          return await toReply(response, operation, `sluice://${integration}${apiRequest.path}`);
        } catch (error) {
          if (error instanceof TransportError && error.code === 'not_sent') markDown(error);
          throw error;
        }
      });
    }

    return {
      call,
      async list(list) {
        if (list !== 'tools') return [];
        const tools = await loader.load(active, api).catch((error) => {
          // Otherwise the error of an earlier outage would be shown in place of this one.
          if (active.health.report()?.lastError) active.health.recordError(error);
          throw error;
        });
        if (!probing) active.health.markUp();
        return tools;
      },
      describe: async () => ({ capabilities: { tools: {} } }),
      hasSessions: () => false,
      close: async () => clearInterval(probing),
    };
  }

  return { open, close: () => loader.close() };
}
