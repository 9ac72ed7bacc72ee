import { Group, SegmentedControl } from '@mantine/core';
import type { Integration } from '@sluice/contracts';
import { Blocks } from 'lucide-react';
import { Link } from 'wouter';
import { useIsAdmin, useList } from '../../api/queries.ts';
import { ADD_BUTTON, DialogButton } from '../../ui/dialog.tsx';
import { formatInteger } from '../../ui/format.ts';
import { FilterInput } from '../../ui/inputs.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { EmptyState, NoMatch, QueryResult } from '../../ui/states.tsx';
import { byName, type Column, Table, TitleCell } from '../../ui/table.tsx';
import { SourceTag, StateLabel, Tag } from '../../ui/tags.tsx';
import { RelativeTime } from '../../ui/text.tsx';
import { useUrlFields } from '../../ui/url-state.ts';
import { AddIntegration } from './add.tsx';
import { isUnconnected } from './state.ts';

const COLUMNS: Column<Integration>[] = [
  {
    title: 'Integration',
    kind: 'main',
    cell: ({ name, source, settings, target, pendingReviews, state, lastError }) => (
      <TitleCell subtitle={(state === 'down' && lastError) || settings.description || target}>
        <Link className="row-link" href={`/integrations/${name}`}>
          {name}
        </Link>{' '}
        <SourceTag source={source} />
        {pendingReviews > 0 && <Tag tone="warn">{pendingReviews} to review</Tag>}
      </TitleCell>
    ),
  },
  { title: 'State', cell: ({ state }) => <StateLabel state={state} /> },
  { title: 'Transport', cell: ({ transport }) => transport },
  { title: 'Tools', kind: 'number', cell: ({ toolCount }) => formatInteger(toolCount) },
  { title: 'Listed', cell: ({ listedAt }) => <RelativeTime at={listedAt} fallback="never" /> },
];

const VIEWS = [
  { value: 'all', label: 'All' },
  { value: 'attention', label: 'Needs attention' },
];

function IntegrationTable({ integrations }: { integrations: Integration[] }) {
  const { values, text, control } = useUrlFields({ search: '', show: 'all' });
  const { search, show } = values;
  const rows = integrations
    .filter((each) => show === 'all' || isUnconnected(each) || each.pendingReviews > 0)
    .filter(({ name, settings }) =>
      `${name} ${settings.description ?? ''}`.toLowerCase().includes(search.trim().toLowerCase()),
    )
    .toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <Group justify="space-between">
        <FilterInput label="Filter integrations" {...text('search')} />
        <SegmentedControl aria-label="Show" size="xs" data={VIEWS} value={show} onChange={control('show').onChange} />
      </Group>
      <Card flush>
        <Table rows={rows} columns={COLUMNS} rowKey={byName} empty={<NoMatch />} />
      </Card>
    </>
  );
}

export function IntegrationsPage() {
  const integrations = useList<Integration>('/integrations', { poll: true });
  const isAdmin = useIsAdmin();
  const empty = (
    <Card flush>
      <EmptyState icon={Blocks} title="No integrations yet">
        Add an MCP server by its URL or command, or paste the configuration that your client already has.
      </EmptyState>
    </Card>
  );
  return (
    <Page
      title="Integrations"
      subtitle="The MCP servers and REST APIs whose tools agents find through Sluice."
      actions={
        isAdmin && (
          <DialogButton label="Add integration" button={ADD_BUTTON} openFromUrl>
            {(close) => <AddIntegration close={close} />}
          </DialogButton>
        )
      }
    >
      <QueryResult query={integrations}>
        {(all) => (all.length > 0 ? <IntegrationTable integrations={all} /> : empty)}
      </QueryResult>
    </Page>
  );
}
