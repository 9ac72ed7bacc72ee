import { createApp } from '@sluice/service';
import { observeHttp } from '@sluice/telemetry';
import type { Gateway } from '../api/gateway.ts';
import { watchIntegrations } from '../features/guardrails/webhooks/integration-events.ts';
import { isTrial } from '../integrations/upstreams/contract.ts';
import { guardOrigins } from '../platform/http/origins.ts';
import type { GatewayOptions } from '../platform/options.ts';
import { observeHealth } from './health-metrics.ts';

import { createAccessParts, createFeatureParts, createIntegrationParts, createPlatformParts } from './parts.ts';
import { type McpEndpoint, serveRoutes } from './routes.ts';
import { startSweeper } from './sweeper.ts';

/** Makes the parts and wires them together, with their snapshots loaded. Nothing listens or reaches an upstream yet. */
export async function assemble(options: GatewayOptions, isReady: () => boolean) {
  const { database, log } = options;
  const { metrics } = options.telemetry;
  const platform = await createPlatformParts(options, (): string => gateway.baseUrl);
  const { settings, outbox, ...shared } = platform;
  const { configStore, snapshotSync } = platform;
  const applied = options.configuration && (await configStore.applyFile(options.configuration));
  await snapshotSync.sync();

  const app = createApp({ log, bodyLimit: settings().limits.requestBytes, isReady });
  observeHttp(app, 'gateway', log, metrics);
  guardOrigins(app, options);
  const integrations = createIntegrationParts(platform, app, (): McpEndpoint => endpoint);
  const { searchClient, ...features } = createFeatureParts(platform, integrations);
  const gateway: Gateway = { ...shared, ...createAccessParts(platform), ...integrations, ...features, baseUrl: '' };
  const { connections, upstreams, refresher, replicas, publisher, scripts } = gateway;
  // Loads the snapshots that the new parts watch.
  await snapshotSync.sync();

  if (metrics) observeHealth(gateway, metrics);
  const endpoint = await serveRoutes(app, gateway);
  const integrationWatch = watchIntegrations({ database, configStore, upstreams, outbox, log });
  const sweeper = startSweeper(gateway, endpoint);

  function followChanges() {
    upstreams.retain((connection) => isTrial(connection) || connections.isCurrent(connection));
    upstreams.checkCallers();
    refresher.followConfiguration();
    void publisher.publish();
  }

  return {
    app,
    gateway,
    applied,

    /** Once it listens: joins the other replicas, and starts listing upstreams. */
    async start(replicaUrl: string) {
      await replicas.announce(replicaUrl);
      snapshotSync.afterChange(followChanges);
      followChanges();
      sweeper.now().catch(() => {});
    },

    /** Lets the calls in flight finish, then stops the background work, and last writes what is still buffered. */
    async close() {
      const closeAll = (...parts: { close(): unknown }[]) => Promise.all(parts.map((part) => part.close()));
      gateway.stopping = true;
      refresher.close();
      await Promise.all([app.close(), endpoint.drain(), scripts.drain()]);
      await gateway.learnedTypes.close();
      const { results, validator, masking, webhooks } = gateway;
      await Promise.all([
        closeAll(upstreams, results, scripts.sandbox, validator, masking, webhooks, publisher),
        integrationWatch.stop(),
        sweeper.stop(),
      ]);
      await connections.close();
      const { audit, usage, dailyUsage, seenDefinitions, searchFeedback } = gateway;
      await closeAll(audit, usage, dailyUsage, seenDefinitions, searchFeedback, replicas, snapshotSync);
      await searchClient.close();
    },
  };
}
