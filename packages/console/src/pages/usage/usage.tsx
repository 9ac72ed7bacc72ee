import { Button, NativeSelect } from '@mantine/core';
import type { UsageCounts, UsageDimension, UsageReport } from '@sluice/contracts';
import { ChartColumn, Download } from 'lucide-react';
import { apiUrl, withQuery } from '../../api/client.ts';
import { useGet, useNames, useSession } from '../../api/queries.ts';
import { Chart, type Series } from '../../ui/chart.tsx';
import { DAY_MS, formatCompact, formatDuration, formatInteger } from '../../ui/format.ts';
import { Card, Page } from '../../ui/layout.tsx';
import { EmptyState, QueryResult } from '../../ui/states.tsx';
import { byId, type Column, RowButton, Table } from '../../ui/table.tsx';
import { useUrlFields } from '../../ui/url-state.ts';

type Item = UsageReport['items'][number];

const DIMENSIONS: Record<UsageDimension, string> = {
  person: 'Person',
  group: 'Group',
  role: 'Role',
  integration: 'Integration',
  tool: 'Tool',
  caller: 'Caller',
};
const PERIODS = ['7', '30', '90'].map((days) => ({ value: days, label: `Last ${days} days` }));
const DAY_FORMAT = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });

const CHARTS: { title: string; format(value: number): string; series: Series<UsageCounts>[] }[] = [
  {
    title: 'Calls',
    format: formatCompact,
    series: [
      { label: 'All', tone: 'accent', value: ({ calls }) => calls },
      { label: 'Refused', tone: 'warn', value: ({ refusals }) => refusals },
    ],
  },
  {
    title: 'Tokens saved',
    format: formatCompact,
    series: [{ label: 'Saved', tone: 'accent', value: ({ tokensSaved }) => tokensSaved }],
  },
  {
    title: 'Time',
    format: formatDuration,
    series: [{ label: 'All calls', tone: 'plain', value: ({ durationMs }) => durationMs }],
  },
  {
    title: 'Errors',
    format: formatCompact,
    series: [{ label: 'Failed calls', tone: 'bad', value: ({ errors }) => errors }],
  },
];

const COUNT_COLUMNS: Column<Item>[] = [
  { title: 'Calls', kind: 'number', cell: ({ calls }) => formatInteger(calls) },
  { title: 'Errors', kind: 'number', cell: ({ errors }) => formatInteger(errors) },
  { title: 'Refused', kind: 'number', cell: ({ refusals }) => formatInteger(refusals) },
  { title: 'Time', kind: 'number', cell: ({ durationMs }) => formatDuration(durationMs) },
  { title: 'Tokens saved', kind: 'number', cell: ({ tokensSaved }) => formatInteger(tokensSaved) },
];

function Charts({ days }: UsageReport) {
  const points = days.map(({ day, ...counts }) => ({ at: day, ...counts }));
  const sum = (name: keyof UsageCounts) => days.reduce((total, day) => total + day[name], 0);
  const totals: UsageCounts = {
    calls: sum('calls'),
    errors: sum('errors'),
    refusals: sum('refusals'),
    durationMs: sum('durationMs'),
    tokensBefore: sum('tokensBefore'),
    tokensAfter: sum('tokensAfter'),
    tokensSaved: sum('tokensSaved'),
  };
  return (
    <div className="columns">
      {CHARTS.map(({ title, ...chart }) => (
        <Card key={title} title={title}>
          <Chart points={points} totals={totals} timeFormat={DAY_FORMAT} {...chart} />
        </Card>
      ))}
    </div>
  );
}

export function UsagePage() {
  const { admin, owns = [] } = useSession().data?.principal ?? {};
  // An owner may see only one of their own integrations at a time.
  const integration = admin ? '' : (owns[0] ?? '');
  const { values, applied, set, text } = useUrlFields({ by: 'person', days: '30', integration, name: '' });
  const { days, ...filters } = applied;
  const since = new Date(Date.now() - ((Number(days) || 30) - 1) * DAY_MS).toISOString().slice(0, 10);
  const query = useGet<UsageReport>(withQuery('/usage', { ...filters, since }), { keepPrevious: true });
  const actions = (
    <>
      <NativeSelect
        aria-label="Sum by"
        data={Object.entries(DIMENSIONS).map(([value, label]) => ({ value, label: `By ${label.toLowerCase()}` }))}
        value={values.by}
        onChange={(event) => set({ by: event.currentTarget.value, name: '' })}
      />
      <NativeSelect
        aria-label="Integration"
        data={[...(admin ? [{ value: '', label: 'All integrations' }] : []), ...useNames('/integrations')]}
        {...text('integration')}
      />
      <NativeSelect aria-label="Period" data={PERIODS} {...text('days')} />
      <Button
        component="a"
        href={apiUrl(withQuery('/usage/export', { ...filters, since }))}
        variant="default"
        leftSection={<Download />}
      >
        Export CSV
      </Button>
    </>
  );
  const showAll = (
    <Button size="xs" variant="default" onClick={() => set({ name: '' })}>
      Show all
    </Button>
  );
  return (
    <Page title="Usage" subtitle="By day, in UTC. Choose a row to chart it alone." actions={actions}>
      <QueryResult query={query}>
        {(report) => (
          <>
            {report.items.length > 0 && <Charts {...report} />}
            <Card flush title={applied.name && `Only ${report.items[0]?.name ?? applied.name}`} actions={showAll}>
              <Table<Item>
                rows={report.items}
                rowKey={byId}
                columns={[
                  {
                    title: DIMENSIONS[report.by],
                    kind: 'main',
                    cell: ({ id, name }) => <RowButton onClick={() => set({ name: id })}>{name}</RowButton>,
                  },
                  ...COUNT_COLUMNS,
                ]}
                empty={<EmptyState icon={ChartColumn} title="There were no calls in this period" />}
              />
            </Card>
          </>
        )}
      </QueryResult>
    </Page>
  );
}
