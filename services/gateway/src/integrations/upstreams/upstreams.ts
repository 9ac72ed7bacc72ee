import { SluiceError } from '@sluice/contracts';
import { ActiveConnection } from './active-connection.ts';
import { findConnection, reportOnBaseConnection } from './caller-connections.ts';
import { ConcurrencyLimiter } from './concurrency-limiter.ts';
import { baseConnectionId, type Connection, isPersonalConnection, type Upstreams } from './contract.ts';
import { credentialMasker, maskList, sendMasked } from './credential-masking.ts';
import type { Driver, DriverRequest } from './driver.ts';
import { createMcpDrivers, type McpDriverOptions } from './mcp/driver.ts';

import { createOpenApiDrivers } from './openapi/driver.ts';

const SWEEP_MS = 250;

interface Entry {
  active: ActiveConnection;
  driver: Driver;
}

/** Opens a driver for each connection when it is first used, and closes it when it is replaced, removed or idle. */
export function createUpstreams(options: McpDriverOptions): Upstreams {
  const { replicas, log, limits, events } = options;
  const mcp = createMcpDrivers({ ...options, events: reportOnBaseConnection(events) }, request);
  const openApi = createOpenApiDrivers(options);
  /** By connection id. */
  const current = new Map<string, Entry>();
  /** Those that are finishing their calls, or closing. */
  const retiring = new Set<Entry>();
  /** By integration: all of its connections share one limit. */
  const limiters = new Map<string, ConcurrencyLimiter>();
  let closed = false;

  function open(connection: Connection): Entry {
    const limiter = limiters.get(connection.integration) ?? new ConcurrencyLimiter();
    limiters.set(connection.integration, limiter);
    const active = new ActiveConnection(connection, limiter, limits, log);
    const entry = { active, driver: (connection.settings.openapi ? openApi : mcp).open(active) };
    current.set(connection.id, entry);
    return entry;
  }

  function retire(entry: Entry) {
    entry.active.retired = true;
    current.delete(entry.active.connection.id);
    retiring.add(entry);
  }

  async function findOrOpen(given: Connection): Promise<Entry> {
    // A call that was prepared just before a change of settings must not bring the old settings back.
    const differs = current.get(given.id)?.active.matches(given) === false;
    const connection = differs ? ((await findConnection(events, given.id, given.caller)) ?? given) : given;
    if (closed) throw new SluiceError('upstream_down', 'The gateway is shutting down.');
    const entry = current.get(connection.id);
    if (entry?.active.matches(connection)) {
      entry.active.connection = connection;
      return entry;
    }
    if (entry) retire(entry);
    return open(connection);
  }

  async function request(connection: Connection, given: DriverRequest) {
    // A caller for whom there is no token is refused before an approval is spent or a session is opened.
    if (connection.caller) await connection.credential?.headers();
    else if (connection.forCaller) throw new Error("A request was not sent on its caller's connection.");
    const { active, driver } = await findOrOpen(connection);
    return await sendMasked(active.connection, given, (masked) => driver.call(masked));
  }

  const sweeper = setInterval(() => {
    const idleBefore = performance.now() - limits().sessionIdleMs;
    for (const entry of current.values()) {
      const { connection, inFlight, usedAt } = entry.active;
      const idle = inFlight === 0 && usedAt < idleBefore && !entry.driver.hasSessions();
      // There can be thousands of personal connections, so only shared ones stay open when idle.
      if (idle && isPersonalConnection(connection)) retire(entry);
    }
    for (const entry of retiring) {
      if (entry.active.inFlight === 0) void entry.driver.close(false).then(() => retiring.delete(entry));
    }
  }, SWEEP_MS).unref();

  return {
    request,
    async list(connection, list, requester) {
      const { active, driver } = await findOrOpen(connection);
      return maskList(active.connection, await active.track(() => driver.list(list, requester)));
    },
    async listSessionTools(connection, requester) {
      const { active, driver } = await findOrOpen(connection);
      return maskList(active.connection, await active.track(async () => driver.listSessionTools?.(requester) ?? []));
    },
    async describe(connection) {
      const { active, driver } = await findOrOpen(connection);
      const { capabilities, instructions } = await active.track(() => driver.describe());
      const { maskText } = await credentialMasker(active.connection);
      return { capabilities, instructions: instructions && maskText(instructions) };
    },
    health: (connectionId) => current.get(connectionId)?.active.health.report(),
    retain(keep) {
      for (const entry of current.values()) {
        const { connection } = entry.active;
        if (!keep({ ...connection, id: baseConnectionId(connection.id) })) retire(entry);
      }
    },
    checkCallers: mcp.checkCallers,
    async close() {
      closed = true;
      clearInterval(sweeper);
      const handOver = replicas.count() > 1;
      for (const entry of current.values()) retire(entry);
      await Promise.all([
        mcp.close(handOver),
        openApi.close(handOver),
        ...[...retiring].map(({ driver }) => driver.close(handOver)),
      ]);
    },
  };
}
