import { DAY_MS, every } from '@sluice/service';
import type { Gateway } from '../api/gateway.ts';
import { expireAudit } from '../platform/audit/expiry.ts';

import type { McpEndpoint } from './routes.ts';

const SWEEP_MS = 60_000;

/** Deletes expired rows once a minute. */
export function startSweeper(gateway: Gateway, endpoint: McpEndpoint) {
  const { database, configStore, log } = gateway;
  const keptAsLongAsAudit = [gateway.approvals, gateway.proposals, gateway.searchFeedback, gateway.dailyUsage];
  const withOwnExpiry = [
    gateway.grants,
    gateway.usage,
    gateway.seenDefinitions,
    gateway.rateLimits,
    gateway.sessions,
    gateway.oauthStore,
    endpoint.subscriptions,
    gateway.connections.links,
    gateway.webhooks,
    gateway.scripts.store,
    gateway.learnedTypes,
  ];
  return every(SWEEP_MS, 'Removing expired rows', log, async () => {
    const oldest = new Date(Math.max(0, Date.now() - configStore.snapshot.settings.audit.retentionDays * DAY_MS));
    await expireAudit(database, oldest);
    for (const part of keptAsLongAsAudit) await part.sweep(oldest);
    for (const part of withOwnExpiry) await part.sweep();
  });
}
