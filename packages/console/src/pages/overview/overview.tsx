import { SegmentedControl } from '@mantine/core';
import type { Integration, Key, Overview } from '@sluice/contracts';
import { withQuery } from '../../api/client.ts';
import { useGet, useList, useStatus } from '../../api/queries.ts';
import { useAddress } from '../../ui/address.ts';
import { Page } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { FirstSteps } from './first-steps.tsx';
import { Attention, Health } from './health.tsx';
import { Usage } from './usage.tsx';

const PERIODS = [
  { value: '1', label: 'Hour' },
  { value: '24', label: 'Day' },
  { value: '168', label: 'Week' },
  { value: '720', label: 'Month' },
];

export function OverviewPage() {
  const address = useAddress();
  const hours = address.get('hours') || '24';
  const overview = useGet<Overview>(withQuery('/overview', { hours }), { live: true, steady: true });
  const { data: status } = useStatus();
  const { data: integrations } = useList<Integration>('/integrations', { live: true });
  const { data: keys } = useList<Key>('/keys');
  const health = status && integrations && { status, integrations };

  return (
    <Page
      title="Overview"
      lead={health ? <Health {...health} /> : 'Checking…'}
      actions={
        <SegmentedControl
          aria-label="Period"
          size="xs"
          data={PERIODS}
          value={hours}
          onChange={(hours) => address.set({ hours })}
        />
      }
    >
      {health && <Attention {...health} />}
      <Loaded query={overview}>
        {(overview) => (
          <>
            {integrations && keys && (
              <FirstSteps integrations={integrations} keys={keys} calls={overview.totals.calls} />
            )}
            <Usage overview={overview} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
