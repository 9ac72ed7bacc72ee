import { migrate } from '@sluice/database';
import { createApp, DAY_MS, every } from '@sluice/service';
import { observeHttp } from '@sluice/telemetry';
import { createCallers } from '../access/callers/callers.ts';
import { createKeys } from '../access/callers/keys.ts';
import { createOAuthStore } from '../access/callers/oauth-store.ts';
import { findRevokedCallers } from '../access/callers/revoked-callers.ts';
import { createAdminTokens } from '../access/people/admin-tokens.ts';
import { createIdentityRevalidator } from '../access/people/identity-revalidator.ts';
import { createPeople } from '../access/people/people.ts';
import { createProviderTokens } from '../access/people/provider-tokens.ts';
import { createSessions } from '../access/people/sessions.ts';
import { createRateLimits } from '../access/policy/rate-limits.ts';
import { serveAdminApi } from '../api/admin/api.ts';
import type { Gateway } from '../api/gateway.ts';
import { serveMcp } from '../api/mcp/routes.ts';
import { serveAuthorization } from '../api/oauth-server/routes.ts';
import { serveCallerKeys } from '../api/web/caller-keys.ts';
import { connectPages } from '../api/web/connect.ts';
import { serveConsole } from '../api/web/console.ts';
import { servePages } from '../api/web/page.ts';
import { signInPages } from '../api/web/sign-in.ts';
import { createScriptRuns } from '../calls/scripts/runs.ts';
import { createArgumentValidator } from '../calls/validation/validator.ts';
import { createApprovals } from '../features/approvals/approvals.ts';
import { endApprovalsOf } from '../features/approvals/expiry.ts';
import { createGrants } from '../features/approvals/grants.ts';
import { createMasking } from '../features/guardrails/masking/masking.ts';
import { watchIntegrations } from '../features/guardrails/webhooks/integration-events.ts';
import { createWebhooks } from '../features/guardrails/webhooks/webhooks.ts';
import { createLearnedTypes } from '../features/result-types/learned-types.ts';
import { createResults } from '../features/results/results.ts';
import { createSearchClient } from '../features/search/client.ts';
import { createSearchFeedback } from '../features/search/feedback.ts';
import { createPublisher } from '../features/search/publisher.ts';
import { createSearch } from '../features/search/search.ts';
import { observeSearches } from '../features/search/telemetry.ts';
import { createProposals } from '../features/teams/proposals.ts';
import { createListings } from '../integrations/catalog/listings.ts';
import { createRefresher } from '../integrations/catalog/refresher.ts';
import { createSeenDefinitions } from '../integrations/catalog/seen-definitions.ts';
import { createSessionTools } from '../integrations/catalog/session-tools.ts';
import { createToolAccess } from '../integrations/catalog/tool-access.ts';
import { createConnections } from '../integrations/connections/connections.ts';
import type { UpstreamEvents } from '../integrations/upstreams/contract.ts';
import { isTrial } from '../integrations/upstreams/contract.ts';
import { createUpstreams } from '../integrations/upstreams/upstreams.ts';
import { createAudit } from '../platform/audit/audit.ts';
import { expireAudit } from '../platform/audit/expiry.ts';
import { createUsage } from '../platform/audit/usage.ts';
import { createConfigStore } from '../platform/configuration/config-store.ts';
import { checkKeys, recordKey } from '../platform/crypto/key-ring.ts';
import { createSecrets } from '../platform/crypto/secrets.ts';
import { createSigningKeys } from '../platform/crypto/signing-keys.ts';
import { MIGRATIONS } from '../platform/database/migrations/index.ts';
import { createSnapshotSync } from '../platform/database/snapshot-sync.ts';
import { createOutbox } from '../platform/events/outbox.ts';
import { guardOrigins } from '../platform/http/origins.ts';
import type { GatewayOptions } from '../platform/options.ts';
import { createReplicas } from '../platform/replicas/replicas.ts';
import { observeCalls } from '../platform/telemetry/calls.ts';
import { createDailyUsage } from '../platform/usage/daily-usage.ts';
import { observeHealth } from './health-metrics.ts';

const SWEEP_MS = 60_000;

/** Makes the parts and wires them together, with their snapshots loaded. Nothing listens or reaches an upstream yet. */
export async function assemble(options: GatewayOptions, isReady: () => boolean) {
  const { database, log, secretKeys, version, launcher } = options;
  const { metrics } = options.telemetry;
  const secrets = createSecrets(secretKeys);
  await checkKeys(database, secrets);
  await migrate(database, 'gateway', MIGRATIONS);
  await recordKey(database, secrets);

  const snapshotSync = createSnapshotSync(database, log, options.embedded);
  const configStore = createConfigStore(database, secrets, snapshotSync);
  const settings = () => configStore.snapshot.settings;
  const baseUrl = (): string => gateway.baseUrl;
  const outbox = createOutbox({ configStore, secrets, baseUrl });
  const people = createPeople({ database, snapshotSync, configStore, onAccessEnded: endApprovalsOf });
  const keys = createKeys(database, snapshotSync, endApprovalsOf);
  const delegation = {
    signingKeys: createSigningKeys(secrets),
    providerTokens: createProviderTokens({ database, secrets, configStore }),
    baseUrl: (): string => gateway.baseUrl,
  };
  const connections = createConnections({ database, secrets, snapshotSync, configStore, delegation });
  const listings = createListings(database, snapshotSync);
  const grants = createGrants(database, snapshotSync);
  const applied = options.configuration && (await configStore.applyFile(options.configuration));
  await snapshotSync.sync();

  const app = createApp({ log, bodyLimit: settings().limits.requestBytes, isReady });
  observeHttp(app, 'gateway', log, metrics);
  guardOrigins(app, options);
  const replicas = createReplicas({ app, database, secrets, log });
  const events: UpstreamEvents = {
    listChanged: (id, list) => (list === 'tools' ? refresher.hint(id) : endpoint.subscriptions.listChanged(id, list)),
    notice: (notice) => endpoint.subscriptions.spread(notice),
    sessionToolsChanged: (id, requester) => sessionTools.announce(id, requester),
    connectedClients: (callerId) => endpoint.connectedClients.list(callerId),
    findRevokedCallers: (callerIds) => findRevokedCallers(database, callerIds),
    connection: async (id) => connections.byId(id) ?? snapshotSync.sync().then(() => connections.byId(id)),
  };
  const upstreams = createUpstreams({
    database,
    secrets,
    replicas,
    log,
    limits: () => settings().limits,
    events,
    version,
    launcher,
  });
  const refresher = createRefresher({
    configStore,
    connections,
    listings,
    upstreams,
    snapshotSync,
    secrets,
    outbox,
    log,
  });
  const sessionTools = createSessionTools({
    connections,
    listings,
    refresher,
    upstreams,
    replicas,
    onChange: (callerId) => endpoint.subscriptions.sessionToolsChanged(callerId),
  });
  const toolAccess = createToolAccess({ configStore, connections, listings, refresher, sessionTools, upstreams });
  const client = createSearchClient(options.search);
  const publisher = createPublisher({ client, configStore, listings, snapshotSync, log });
  const usage = createUsage(database, log);
  const dailyUsage = createDailyUsage(database, log);
  const audit = createAudit(database, log, outbox, [
    usage.count,
    dailyUsage.count,
    observeCalls(log, metrics, configStore),
  ]);
  const identityRevalidator = createIdentityRevalidator({
    onAccessEnded: endApprovalsOf,
    database,
    secrets,
    snapshotSync,
    configStore,
    people,
    audit,
    log,
  });
  const adminTokens = createAdminTokens(database);
  const oauthStore = createOAuthStore(database, secrets, snapshotSync);

  const gateway: Gateway = {
    options,
    baseUrl: '',
    log,
    database,
    secrets,
    snapshotSync,
    configStore,
    replicas,
    people,
    identityRevalidator,
    oauthStore,
    sessions: createSessions({ database, people, identityRevalidator, adminTokens, audit, options }),
    adminTokens,
    proposals: createProposals(database, secrets, outbox),
    keys,
    callers: createCallers({ keys, oauthStore, identityRevalidator, configStore, snapshotSync }),
    connections,
    upstreams,
    listings,
    refresher,
    toolAccess,
    publisher,
    grants,
    audit,
    usage,
    dailyUsage,
    masking: createMasking({ secrets, log, settings }),
    webhooks: createWebhooks({ database, secrets, configStore, log, baseUrl }),
    seenDefinitions: createSeenDefinitions(database, log),
    search: observeSearches(createSearch({ client, toolAccess, snapshotSync, configStore }), log, metrics),
    searchFeedback: createSearchFeedback(database, client, log),
    rateLimits: createRateLimits(database),
    approvals: createApprovals({ outbox, database, secrets, snapshotSync, audit, configStore }),
    validator: createArgumentValidator(log),
    learnedTypes: createLearnedTypes(database, secrets, log),
    scripts: createScriptRuns(database, secrets, settings, log),
    results: createResults({ database, secretKeys, log, settings }),
  };
  if (metrics) observeHealth(gateway, metrics);
  const endpoint = await serveMcp(app, gateway);
  await serveAdminApi(app, gateway);
  await serveAuthorization(app, gateway);
  await servePages(app, log, (pages) => signInPages(pages, gateway));
  serveCallerKeys(app, delegation);
  await serveConsole(app, options);
  await servePages(app, log, (pages) => connectPages(pages, gateway));

  const integrationWatch = watchIntegrations({ database, configStore, upstreams, outbox, log });

  function followChanges() {
    upstreams.retain((connection) => isTrial(connection) || connections.isCurrent(connection));
    upstreams.checkCallers();
    refresher.followConfiguration();
    void publisher.publish();
  }

  const sweeper = every(SWEEP_MS, 'Removing expired rows', log, async () => {
    const oldest = new Date(Math.max(0, Date.now() - settings().audit.retentionDays * DAY_MS));
    await expireAudit(database, oldest);
    for (const part of [
      gateway.approvals,
      gateway.proposals,
      gateway.searchFeedback,
      grants,
      usage,
      dailyUsage,
      gateway.seenDefinitions,
      gateway.rateLimits,
    ])
      await part.sweep(oldest);
    for (const part of [
      gateway.sessions,
      oauthStore,
      endpoint.subscriptions,
      connections.links,
      gateway.webhooks,
      gateway.scripts.store,
      gateway.learnedTypes,
    ])
      await part.sweep();
  });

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

    /** Lets the calls in flight finish, and writes what waits to be written. */
    async close() {
      gateway.stopping = true;
      refresher.close();
      await Promise.all([app.close(), endpoint.drain(), gateway.scripts.drain()]);
      await gateway.learnedTypes.close();
      await Promise.all([
        upstreams.close(),
        gateway.results.close(),
        gateway.scripts.sandbox.close(),
        gateway.validator.close(),
        gateway.masking.close(),
        gateway.webhooks.close(),
        integrationWatch.stop(),
        publisher.close(),
        sweeper.stop(),
      ]);
      await connections.close();
      await Promise.all(
        [audit, usage, dailyUsage, gateway.seenDefinitions, gateway.searchFeedback, replicas, snapshotSync].map(
          (part) => part.close(),
        ),
      );
      await client.close();
    },
  };
}
