import { Group, SegmentedControl } from '@mantine/core';
import type { Integration } from '@sluice/contracts';
import { Blocks } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { useList } from '../../api/queries.ts';
import { useAddress } from '../../ui/address.ts';
import { ADDS, Dialog } from '../../ui/dialog.tsx';
import { Filter } from '../../ui/form.tsx';
import { whole } from '../../ui/format.ts';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty, Loaded, NoMatch } from '../../ui/states.tsx';
import { byName, type Column, Table, Titled } from '../../ui/table.tsx';
import { SourceTag, State, Tag } from '../../ui/tags.tsx';
import { When } from '../../ui/text.tsx';
import { AddIntegration } from './add.tsx';
import { isUnconnected } from './state.ts';

const COLUMNS: Column<Integration>[] = [
  {
    title: 'Integration',
    kind: 'main',
    cell: ({ name, source, settings, target, pendingReviews, state, lastError }) => (
      <Titled about={(state === 'down' && lastError) || settings.description || target}>
        <Link className="row-link" href={`/integrations/${name}`}>
          {name}
        </Link>{' '}
        <SourceTag source={source} />
        {pendingReviews > 0 && <Tag tone="warn">{pendingReviews} to review</Tag>}
      </Titled>
    ),
  },
  { title: 'State', cell: ({ state }) => <State of={state} /> },
  { title: 'Transport', cell: ({ transport }) => transport },
  { title: 'Tools', kind: 'number', cell: ({ toolCount }) => whole(toolCount) },
  { title: 'Listed', cell: ({ listedAt }) => <When at={listedAt} otherwise="never" /> },
];

const VIEWS = [
  { value: 'all', label: 'All' },
  { value: 'attention', label: 'Needs attention' },
];

function Listed({ integrations }: { integrations: Integration[] }) {
  const address = useAddress();
  const [filter, setFilter] = useState('');
  const show = address.get('show') || 'all';
  const rows = integrations
    .filter((each) => show === 'all' || isUnconnected(each) || each.pendingReviews > 0)
    .filter(({ name, settings }) =>
      `${name} ${settings.description ?? ''}`.toLowerCase().includes(filter.toLowerCase()),
    )
    .toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      <Group justify="space-between">
        <Filter label="Filter integrations" value={filter} onChange={setFilter} />
        <SegmentedControl
          aria-label="Show"
          size="xs"
          data={VIEWS}
          value={show}
          onChange={(show) => address.set({ show })}
        />
      </Group>
      <Card flush>
        <Table rows={rows} columns={COLUMNS} keyOf={byName} empty={<NoMatch />} />
      </Card>
    </>
  );
}

export function IntegrationsPage() {
  const integrations = useList<Integration>('/integrations', { live: true });
  const none = (
    <Card flush>
      <Empty icon={Blocks} title="No integrations yet">
        Add an MCP server by its URL or command, or paste the configuration that your client already has.
      </Empty>
    </Card>
  );
  return (
    <Page
      title="Integrations"
      lead="The MCP servers whose tools agents find through Sluice."
      actions={
        <Dialog label="Add integration" button={ADDS} linked>
          {(close) => <AddIntegration close={close} />}
        </Dialog>
      }
    >
      <Loaded query={integrations}>{(all) => (all.length > 0 ? <Listed integrations={all} /> : none)}</Loaded>
    </Page>
  );
}
