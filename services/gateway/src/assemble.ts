import { migrate } from '@sluice/database';
import { createApp, every } from '@sluice/service';
import { observeHttp } from '@sluice/telemetry';
import { serveAdminApi } from './admin/api.ts';
import { createApprovals } from './approvals/approvals.ts';
import { createGrants } from './approvals/grants.ts';
import { createAudit } from './audit/audit.ts';
import { expireAudit } from './audit/expiry.ts';
import { createUsage } from './audit/usage.ts';
import { createRecords } from './authorization/records.ts';
import { serveAuthorization } from './authorization/routes.ts';
import { createCallers } from './callers/callers.ts';
import { createKeys } from './callers/keys.ts';
import { createConfigured } from './configuration/configured.ts';
import { createConnections } from './connections/connections.ts';
import { connectPages } from './connections/routes.ts';
import { serveConsole } from './http/console.ts';
import { guardOrigins } from './http/origins.ts';
import { createListings } from './listings/listings.ts';
import { serveMcp } from './mcp/routes.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { servePages } from './pages/page.ts';
import type { Gateway, GatewayOptions } from './parts.ts';
import { createPeople } from './people/people.ts';
import { createStanding } from './people/standing.ts';
import { createRateLimits } from './policy/rate-limits.ts';
import { createRefresher } from './refreshing/refresher.ts';
import { createReplicas } from './replicas/replicas.ts';
import { createResults } from './results/results.ts';
import { checkKeys, recordKey } from './rotation/key-ring.ts';
import { createSearchClient } from './search/client.ts';
import { createMisses } from './search/misses.ts';
import { createPublisher } from './search/publisher.ts';
import { createSearch } from './search/search.ts';
import { createSecrets } from './secrets/secrets.ts';
import { createSessions } from './sessions/sessions.ts';
import { signInPages } from './sessions/sign-in.ts';
import { createChanges } from './state/changes.ts';
import { observeCalls } from './telemetry/calls.ts';
import { observeHealth } from './telemetry/health.ts';
import { observeSearches } from './telemetry/searches.ts';
import type { UpstreamEvents } from './upstreams/contract.ts';
import { isTrial } from './upstreams/trial.ts';
import { createUpstreams } from './upstreams/upstreams.ts';
import { createShown } from './views/shown.ts';
import { createViews } from './views/views.ts';

const SWEEP_MS = 60_000;
const DAY_MS = 24 * 3600 * 1000;

/** Makes the parts and wires them together, with their snapshots loaded. Nothing listens or reaches an upstream yet. */
export async function assemble(options: GatewayOptions, isReady: () => boolean) {
  const { database, log, secretKeys, version, launcher } = options;
  const { metrics } = options.telemetry;
  const secrets = createSecrets(secretKeys);
  await checkKeys(database, secrets);
  await migrate(database, 'gateway', MIGRATIONS);
  await recordKey(database, secrets);

  const changes = createChanges(database, log, options.embedded);
  const configured = createConfigured(database, secrets, changes);
  const settings = () => configured.snapshot.settings;
  const people = createPeople({ database, changes, configured });
  const keys = createKeys(database, changes);
  const connections = createConnections({ database, secrets, changes, configured });
  const listings = createListings(database, changes);
  const grants = createGrants(database, changes);
  const applied = options.configuration && (await configured.applyFile(options.configuration));
  await changes.sync();

  const app = createApp({ log, bodyLimit: settings().limits.requestBytes, isReady });
  observeHttp(app, 'gateway', log, metrics);
  guardOrigins(app, options);
  const replicas = createReplicas({ app, database, secrets, log });
  const events: UpstreamEvents = {
    listChanged: (id, list) => (list === 'tools' ? refresher.hint(id) : endpoint.subscriptions.listChanged(id, list)),
    notice: (notice) => endpoint.subscriptions.spread(notice),
    connection: async (id) => connections.byId(id) ?? changes.sync().then(() => connections.byId(id)),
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
  const refresher = createRefresher({ configured, connections, listings, upstreams, changes, secrets, log });
  const views = createViews({ configured, connections, listings, refresher, upstreams });
  const client = createSearchClient(options.search);
  const publisher = createPublisher({ client, configured, listings, changes, log });
  const usage = createUsage(database, log);
  const audit = createAudit(database, log, [usage.count, observeCalls(log, metrics, configured)]);
  const standing = createStanding({ database, secrets, changes, configured, people, audit, log });
  const records = createRecords(database, secrets, changes);

  const gateway: Gateway = {
    options,
    baseUrl: '',
    log,
    database,
    secrets,
    changes,
    configured,
    replicas,
    people,
    standing,
    records,
    sessions: createSessions({ database, people, standing, audit, options }),
    keys,
    callers: createCallers({ keys, records, standing, configured, changes }),
    connections,
    upstreams,
    listings,
    refresher,
    views,
    publisher,
    grants,
    audit,
    usage,
    shown: createShown(database, log),
    search: observeSearches(createSearch({ client, views, changes }), log, metrics),
    misses: createMisses(database, log),
    rateLimits: createRateLimits(database),
    approvals: createApprovals({ database, secrets, changes, audit, configured }),
    results: createResults({ database, secretKeys, log, settings }),
  };
  if (metrics) observeHealth(gateway, metrics);
  const endpoint = await serveMcp(app, gateway);
  await serveAdminApi(app, gateway);
  await serveAuthorization(app, gateway);
  await servePages(app, log, (pages) => signInPages(pages, gateway));
  await serveConsole(app, options);
  await servePages(app, log, (pages) => connectPages(pages, gateway));

  function followChanges() {
    upstreams.retain((connection) => isTrial(connection) || connections.isCurrent(connection));
    refresher.followConfiguration();
    void publisher.publish();
  }

  const sweeper = every(SWEEP_MS, 'Removing expired rows', log, async () => {
    const oldest = new Date(Math.max(0, Date.now() - settings().audit.retentionDays * DAY_MS));
    await expireAudit(database, oldest);
    for (const part of [gateway.approvals, gateway.misses, grants, usage, gateway.shown, gateway.rateLimits])
      await part.sweep(oldest);
    for (const part of [gateway.sessions, records, endpoint.subscriptions, connections.links]) await part.sweep();
  });

  return {
    app,
    gateway,
    applied,

    /** Once it listens: joins the other replicas, and starts listing upstreams. */
    async start(replicaUrl: string) {
      await replicas.announce(replicaUrl);
      changes.afterChange(followChanges);
      followChanges();
      sweeper.now().catch(() => {});
    },

    /** Lets the calls in flight finish, and writes what waits to be written. */
    async close() {
      gateway.stopping = true;
      refresher.close();
      await Promise.all([app.close(), endpoint.drain()]);
      await Promise.all([
        upstreams.close(),
        client.close(),
        gateway.results.close(),
        publisher.close(),
        sweeper.stop(),
      ]);
      await connections.close();
      await Promise.all([audit, usage, gateway.shown, gateway.misses, replicas, changes].map((part) => part.close()));
    },
  };
}
