// Makes the gateway's parts, a layer at a time. Each function is given the parts of the layers below it.
import { migrate } from '@sluice/database';
import type { App } from '@sluice/service';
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
import { createScriptRuns } from '../calls/scripts/runs.ts';
import { createArgumentValidator } from '../calls/validation/validator.ts';
import { createApprovals } from '../features/approvals/approvals.ts';
import { endApprovalsOf } from '../features/approvals/expiry.ts';
import { createGrants } from '../features/approvals/grants.ts';
import { createMasking } from '../features/guardrails/masking/masking.ts';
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
import { createUpstreams } from '../integrations/upstreams/upstreams.ts';
import { createAudit } from '../platform/audit/audit.ts';
import { createUsage } from '../platform/audit/usage.ts';
import { createConfigStore } from '../platform/configuration/config-store.ts';
import { checkKeys, recordKey } from '../platform/crypto/key-ring.ts';
import { createSecrets } from '../platform/crypto/secrets.ts';
import { createSigningKeys } from '../platform/crypto/signing-keys.ts';
import { MIGRATIONS } from '../platform/database/migrations/index.ts';
import { createSnapshotSync } from '../platform/database/snapshot-sync.ts';
import { createOutbox } from '../platform/events/outbox.ts';
import type { GatewayOptions } from '../platform/options.ts';
import { createReplicas } from '../platform/replicas/replicas.ts';
import { observeCalls } from '../platform/telemetry/calls.ts';
import { createDailyUsage } from '../platform/usage/daily-usage.ts';
import type { McpEndpoint } from './routes.ts';

export type PlatformParts = Awaited<ReturnType<typeof createPlatformParts>>;
type IntegrationParts = ReturnType<typeof createIntegrationParts>;

/** Also migrates the database, once the secret keys are known to fit it. */
export async function createPlatformParts(options: GatewayOptions, baseUrl: () => string) {
  const { database, log } = options;
  const secrets = createSecrets(options.secretKeys);
  await checkKeys(database, secrets);
  await migrate(database, 'gateway', MIGRATIONS);
  await recordKey(database, secrets);

  const snapshotSync = createSnapshotSync(database, log, options.embedded);
  const configStore = createConfigStore(database, secrets, snapshotSync);
  const settings = () => configStore.snapshot.settings;
  const outbox = createOutbox({ configStore, secrets, baseUrl });
  const usage = createUsage(database, log);
  const dailyUsage = createDailyUsage(database, log);
  const callListeners = [usage.count, dailyUsage.count, observeCalls(log, options.telemetry.metrics, configStore)];
  const audit = createAudit(database, log, outbox, callListeners);
  return {
    options,
    database,
    log,
    baseUrl,
    secrets,
    snapshotSync,
    configStore,
    settings,
    outbox,
    usage,
    dailyUsage,
    audit,
  };
}

export function createAccessParts({
  options,
  database,
  log,
  secrets,
  snapshotSync,
  configStore,
  audit,
}: PlatformParts) {
  const onAccessEnded = endApprovalsOf;
  const people = createPeople({ database, snapshotSync, configStore, onAccessEnded });
  const keys = createKeys(database, snapshotSync, onAccessEnded);
  const adminTokens = createAdminTokens(database);
  const oauthStore = createOAuthStore(database, secrets, snapshotSync);
  const identityRevalidator = createIdentityRevalidator({
    database,
    secrets,
    snapshotSync,
    configStore,
    people,
    onAccessEnded,
    audit,
    log,
  });
  return {
    people,
    keys,
    adminTokens,
    oauthStore,
    identityRevalidator,
    sessions: createSessions({ database, people, identityRevalidator, adminTokens, audit, options }),
    callers: createCallers({ keys, oauthStore, identityRevalidator, configStore, snapshotSync }),
    rateLimits: createRateLimits(database),
  };
}

/** `endpoint` is made after these parts, and is not asked for until an upstream has something to report. */
export function createIntegrationParts(platform: PlatformParts, app: App, endpoint: () => McpEndpoint) {
  const { database, log, baseUrl, secrets, snapshotSync, configStore, settings, outbox } = platform;
  const { version, launcher } = platform.options;
  const delegation = {
    signingKeys: createSigningKeys(secrets),
    providerTokens: createProviderTokens({ database, secrets, configStore }),
    baseUrl,
  };
  const connections = createConnections({ database, secrets, snapshotSync, configStore, delegation });
  const listings = createListings(database, snapshotSync);
  const replicas = createReplicas({ app, database, secrets, log });
  const events: UpstreamEvents = {
    listChanged: (id, list) => (list === 'tools' ? refresher.hint(id) : endpoint().subscriptions.listChanged(id, list)),
    notice: (notice) => endpoint().subscriptions.spread(notice),
    sessionToolsChanged: (id, requester) => sessionTools.announce(id, requester),
    connectedClients: (callerId) => endpoint().connectedClients.list(callerId),
    findRevokedCallers: (callerIds) => findRevokedCallers(database, callerIds),
    connection: async (id) => connections.byId(id) ?? snapshotSync.sync().then(() => connections.byId(id)),
  };
  const limits = () => settings().limits;
  const upstreams = createUpstreams({ database, secrets, replicas, log, limits, events, version, launcher });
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
  const onChange = (callerId: string) => endpoint().subscriptions.sessionToolsChanged(callerId);
  const sessionTools = createSessionTools({ connections, listings, refresher, upstreams, replicas, onChange });
  const toolAccess = createToolAccess({ configStore, connections, listings, refresher, sessionTools, upstreams });
  const seenDefinitions = createSeenDefinitions(database, log);
  return { connections, listings, replicas, upstreams, refresher, toolAccess, seenDefinitions };
}

/** The features, and the parts of the pipeline that have state. */
export function createFeatureParts(platform: PlatformParts, { listings, toolAccess }: IntegrationParts) {
  const { options, database, log, baseUrl, secrets, snapshotSync, configStore, settings, outbox, audit } = platform;
  const client = createSearchClient(options.search);
  const search = createSearch({ client, toolAccess, snapshotSync, configStore });
  return {
    searchClient: client,
    search: observeSearches(search, log, options.telemetry.metrics),
    searchFeedback: createSearchFeedback(database, client, log),
    publisher: createPublisher({ client, configStore, listings, snapshotSync, log }),
    approvals: createApprovals({ outbox, database, secrets, snapshotSync, audit, configStore }),
    grants: createGrants(database, snapshotSync),
    proposals: createProposals(database, secrets, outbox),
    masking: createMasking({ secrets, log, settings }),
    webhooks: createWebhooks({ database, secrets, configStore, log, baseUrl }),
    results: createResults({ database, secretKeys: options.secretKeys, log, settings }),
    learnedTypes: createLearnedTypes(database, secrets, log),
    scripts: createScriptRuns(database, secrets, settings, log),
    validator: createArgumentValidator(log),
  };
}
