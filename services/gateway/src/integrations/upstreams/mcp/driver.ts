import { SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Logger } from '@sluice/service';
import type { Secrets } from '../../../platform/crypto/secrets.ts';
import type { Replicas } from '../../../platform/replicas/contract.ts';
import { findConnection } from '../caller-connections.ts';
import {
  type Connection,
  internalRequest,
  type Limits,
  type ListName,
  type UpstreamEvents,
  type UpstreamReply,
} from '../contract.ts';
import type { DriverFactory, DriverRequest } from '../driver.ts';
import { createForwarding } from './forwarding.ts';
import { createLeases } from './leases.ts';
import { fetchList, fetchPages } from './listing.ts';
import { PendingElicitations } from './pending-elicitations.ts';
import { defaultProcessBudget, ProcessMemory } from './process-memory.ts';
import { createRouting } from './routing.ts';
import { createSessionHistory } from './session-history.ts';
import { SessionOwners } from './session-owners.ts';
import { SessionPool } from './session-pool.ts';
import { callTool } from './tasks.ts';
import { UpstreamClient, type UpstreamClientOptions } from './upstream-client.ts';

/** A call to an unknown tool waits for this list, and should not wait long for a server that is busy. */
const SESSION_TOOLS_TIMEOUT_MS = 5000;
const CANCEL_ELICITATION = 'cancel elicitation';

export interface McpDriverOptions {
  database: Database;
  secrets: Secrets;
  replicas: Replicas;
  log: Logger;
  limits(): Limits;
  events: UpstreamEvents;
  /** The gateway's version, which upstreams are told. */
  version: string;
  /** A program and arguments to put in front of every stdio command. */
  launcher?: string[];
  /** The memory that stdio servers may use together. By default, half of the machine's or container's. */
  processBudgetBytes?: number;
}

/** The drivers for MCP servers, over stdio, Streamable HTTP and SSE. `serve` runs a request from another replica. */
export function createMcpDrivers(
  options: McpDriverOptions,
  serve: (connection: Connection, request: DriverRequest) => Promise<UpstreamReply>,
): DriverFactory & { checkCallers(): void } {
  const { database, secrets, replicas, log, limits, events, version, launcher = [] } = options;
  const leases = createLeases({ database, secrets, replicas, log, idleMs: () => limits().sessionIdleMs });
  const memory = new ProcessMemory(options.processBudgetBytes ?? defaultProcessBudget());
  const pool = new SessionPool(limits, memory);
  const history = createSessionHistory(database, log);
  const owners = new SessionOwners({ ...events, replicaId: replicas.id, leases, pool, history, log });
  const forward = createForwarding(replicas, async (connectionId, request, caller) => {
    const connection = await findConnection(events, connectionId, caller);
    if (!connection) throw new SluiceError('upstream_down', 'The integration has just been removed or disabled.');
    return serve(connection, request);
  });
  const { route, resumeAt } = createRouting(forward, owners, pool);
  const elicitations = new PendingElicitations(replicas.id, secrets, () => limits().callCeilingMs);
  const clientOptions: UpstreamClientOptions = {
    clientInfo: { name: 'sluice', version },
    launcher,
    memory,
    log,
    events,
    onElicitation: (call, elicitation) => elicitations.add(call, elicitation),
  };
  replicas.on(CANCEL_ELICITATION, ({ ticket }) => elicitations.cancel(String(ticket)));

  async function call(client: UpstreamClient, request: DriverRequest): Promise<UpstreamReply> {
    const { active } = client;
    const waiting = elicitations.locate(active.connection.integration, request);
    if (!waiting) return await active.run(request, (pending) => route(client, pending));
    if (waiting.replica === replicas.id) return elicitations.resume(waiting.ticket, request);
    // A retry that is already cancelled is not forwarded, so the replica with the waiting call has to be told.
    if (request.signal.aborted) replicas.send(waiting.replica, CANCEL_ELICITATION, waiting).catch(() => {});
    return active.run(request, (pending) => resumeAt(client, waiting.replica, pending));
  }

  return {
    open(active) {
      const client = new UpstreamClient(active, clientOptions);
      const { integration } = active.connection;
      const answered = new Set<ListName>();
      const channel = { integration, limits, send: (request: DriverRequest) => call(client, request) };
      return {
        list: async (list, requester) =>
          fetchList(list, await client.openAnySession(), { limits: limits(), answered }, (method, params) =>
            requester
              ? call(client, { ...internalRequest(method, params), ...requester })
              : client.request(method, params),
          ),
        describe: async () => (await client.openAnySession()).description,
        async listSessionTools(requester) {
          if (!client.connector.stateful || active.connection.settings.isolation === 'shared') return [];
          const signal = AbortSignal.timeout(SESSION_TOOLS_TIMEOUT_MS);
          return fetchPages('tools', false, limits(), (method, params) =>
            call(client, { ...internalRequest(method, params), ...requester, signal }),
          );
        },
        call(request) {
          // The replica that took a call follows its task, and forwards each request about it separately.
          if (request.method !== 'tools/call' || request.awaitPermit) return call(client, request);
          return callTool(channel, request);
        },
        hasSessions: () => client.groups.size > 0,
        close(handOver) {
          if (!handOver) owners.releaseAll(client);
          return client.close(handOver);
        },
      };
    },
    checkCallers: () => owners.checkCallers(),
    async close(handOver) {
      elicitations.close();
      await Promise.all([owners.close(), history.close(), leases.close(handOver)]);
    },
  };
}
