import { Status } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { countPending } from '../../../integrations/catalog/history.ts';
import type { Gateway } from '../../gateway.ts';
import { commandsAllowed } from '../integrations/checks.ts';

export function statusRoutes(api: App, gateway: Gateway) {
  const { options, snapshotSync, database, approvals } = gateway;
  const tags = ['status'];

  api.get(
    '/status',
    { schema: { tags, summary: "Show this replica's status", response: { 200: Status } } },
    async () => {
      const databaseUp = snapshotSync.isDatabaseUp();
      const reviews = databaseUp ? [...(await countPending(database)).values()] : [];
      const searchModel = await gateway.publisher.readModelState();
      return {
        version: options.version,
        endpoint: `${gateway.baseUrl}/mcp`,
        embedded: options.embedded,
        databaseUp,
        searchUp: searchModel !== undefined,
        searchModel,
        replicas: gateway.replicas.count(),
        commandsAllowed: commandsAllowed(options),
        pendingApprovals: databaseUp ? await approvals.countPending() : 0,
        pendingProposals: databaseUp ? await gateway.proposals.countPending() : 0,
        pendingReviews: reviews.reduce((total, count) => total + count, 0),
        configurationError: gateway.configurationError,
      };
    },
  );
}
