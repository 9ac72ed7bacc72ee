import { Button, Tabs } from '@mantine/core';
import type { IntegrationDetail } from '@sluice/contracts';
import { RefreshCw } from 'lucide-react';
import { Link, useParams } from 'wouter';
import { route, send } from '../../api/client.ts';
import { useAction, useGet } from '../../api/queries.ts';
import { useAddress } from '../../ui/address.ts';
import { count } from '../../ui/format.ts';
import { Page } from '../../ui/layout.tsx';
import { Remove } from '../../ui/remove.tsx';
import { Loaded } from '../../ui/states.tsx';
import { State, Tag } from '../../ui/tags.tsx';
import { Changes } from './changes.tsx';
import { Connections } from './connections.tsx';
import { Diagnostics, Problem } from './diagnostics.tsx';
import { Settings } from './settings.tsx';
import { Tools } from './tools.tsx';

function Actions({ name, source, retired, state }: IntegrationDetail) {
  const refresh = useAction(() => send('POST', route`/integrations/${name}/refresh`), 'Its tools were listed again.');
  return (
    <>
      {(source === 'api' || retired) && (
        <Remove list="/integrations" name={name}>
          Agents lose its tools at once. Its credentials, people's connections and the history of its definitions are
          deleted.
        </Remove>
      )}
      <Button
        variant="default"
        leftSection={<RefreshCw />}
        disabled={state === 'disabled'}
        loading={refresh.isPending}
        onClick={() => refresh.mutate()}
      >
        Refresh
      </Button>
      <Button component={Link} href="/keys?add=1" variant="default">
        Connect an agent
      </Button>
    </>
  );
}

function Sections({ integration }: { integration: IntegrationDetail }) {
  const address = useAddress();
  const { pendingReviews, skipped, settings } = integration;
  const sections = [
    { value: 'tools', title: 'Tools', Section: Tools },
    { value: 'changes', title: 'Changes', Section: Changes, waiting: pendingReviews },
    ...(settings.auth ? [{ value: 'connections', title: 'Connections', Section: Connections }] : []),
    { value: 'diagnostics', title: 'Diagnostics', Section: Diagnostics, waiting: skipped.length },
    { value: 'settings', title: 'Settings', Section: Settings },
  ];
  return (
    <Tabs value={address.get('tab') || 'tools'} onChange={(tab) => address.set({ tab })}>
      <Tabs.List mb="lg">
        {sections.map(({ value, title, waiting }) => (
          <Tabs.Tab key={value} value={value}>
            {title} {waiting ? <Tag tone="warn">{waiting}</Tag> : null}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {sections.map(({ value, Section }) => (
        <Tabs.Panel key={value} value={value}>
          <div className="page">
            <Section integration={integration} />
          </div>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}

export function IntegrationPage() {
  const { name = '' } = useParams();
  const query = useGet<IntegrationDetail>(route`/integrations/${name}`, { live: true });
  const { data } = query;
  const lead = data && (
    <>
      <State of={data.state} /> · {count(data.toolCount, 'tool')} · <code>{data.target}</code>
    </>
  );
  return (
    <Page
      title={name}
      parent={{ title: 'Integrations', href: '/integrations' }}
      lead={lead}
      actions={data && <Actions {...data} />}
    >
      <Loaded query={query}>
        {(integration) => (
          <>
            <Problem integration={integration} />
            <Sections integration={integration} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
