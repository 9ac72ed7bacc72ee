import { Readable } from 'node:stream';
import { AUDIT_FILTERS, AuditRecord, Options, Overview, PAGING, Page } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import type { AuditFilter } from '../../../platform/audit/filters.ts';
import { exportAudit, readAudit } from '../../../platform/audit/reading.ts';
import { USAGE_RETENTION_HOURS } from '../../../platform/audit/usage.ts';
import type { Gateway } from '../../gateway.ts';

export function auditRoutes(api: App, { audit, usage, database, secrets, people }: Gateway) {
  const tags = ['audit'];

  const withPersonId = async (filter: AuditFilter): Promise<AuditFilter> =>
    filter.person ? { ...filter, person: (await people.find(filter.person)).id } : filter;

  api.get(
    '/audit',
    {
      schema: {
        tags,
        summary: 'The audit, newest first',
        querystring: Options({ ...AUDIT_FILTERS, ...PAGING }),
        response: { 200: Page(AuditRecord) },
      },
    },
    async ({ query }) => {
      await audit.flush();
      return readAudit(database, secrets, await withPersonId(query));
    },
  );

  api.get(
    '/audit/export',
    { schema: { tags, summary: 'Every matching record, as JSON Lines', querystring: Options(AUDIT_FILTERS) } },
    async ({ query }, reply) => {
      await audit.flush();
      const filter = await withPersonId(query);
      reply.type('application/x-ndjson').header('content-disposition', 'attachment; filename="sluice-audit.jsonl"');
      return reply.send(Readable.from(exportAudit(database, secrets, filter), { objectMode: false }));
    },
  );

  const querystring = Options({ hours: Type.Integer({ minimum: 1, maximum: USAGE_RETENTION_HOURS }) });
  api.get(
    '/overview',
    {
      schema: {
        tags,
        summary: 'Calls, errors, latency and tokens over time',
        querystring,
        response: { 200: Overview },
      },
    },
    ({ query }) => usage.overview(query.hours ?? 24),
  );
}
