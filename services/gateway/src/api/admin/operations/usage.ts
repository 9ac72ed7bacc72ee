import { UsageQuery, UsageReport } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { exportUsage, readUsage } from '../../../platform/usage/report.ts';
import type { Gateway } from '../../gateway.ts';

export function usageRoutes(api: App, { database, dailyUsage }: Gateway) {
  const tags = ['audit'];

  api.get(
    '/usage',
    {
      schema: {
        tags,
        summary: 'Calls, errors, time and tokens saved, by item and by day',
        querystring: UsageQuery,
        response: { 200: UsageReport },
      },
    },
    async ({ query }) => {
      await dailyUsage.flush();
      return readUsage(database, query);
    },
  );

  api.get(
    '/usage/export',
    { schema: { tags, summary: 'Usage as CSV, with a row for each day and item', querystring: UsageQuery } },
    async ({ query }, reply) => {
      await dailyUsage.flush();
      const csv = await exportUsage(database, query);
      reply.header('content-disposition', `attachment; filename="sluice-usage-by-${query.by ?? 'integration'}.csv"`);
      return reply.type('text/csv; charset=utf-8').send(csv);
    },
  );
}
