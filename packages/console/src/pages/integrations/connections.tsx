import type { IntegrationConnection, IntegrationDetail } from '@sluice/contracts';
import { Unplug } from 'lucide-react';
import { route, send } from '../../api/client.ts';
import { useList } from '../../api/queries.ts';
import { Confirm } from '../../ui/dialog.tsx';
import { Card } from '../../ui/layout.tsx';
import { Empty } from '../../ui/states.tsx';
import { type Column, LoadedTable, Titled } from '../../ui/table.tsx';
import { STATE_COLUMNS } from '../account/connections.tsx';

export function Connections({ integration: { name } }: { integration: IntegrationDetail }) {
  const connections = useList<IntegrationConnection>(route`/integrations/${name}/connections`, { live: true });
  const pathOf = (personId?: string) =>
    personId ? route`/integrations/${name}/connections/${personId}` : route`/integrations/${name}/connection`;
  const columns: Column<IntegrationConnection>[] = [
    {
      title: 'Person',
      kind: 'main',
      cell: ({ personId, connectedBy, problem }) => (
        <Titled about={problem}>
          {personId ? (connectedBy ?? personId) : `Everybody${connectedBy ? `, through ${connectedBy}` : ''}`}
        </Titled>
      ),
    },
    ...STATE_COLUMNS,
    {
      title: 'Actions',
      kind: 'actions',
      cell: ({ personId, connectedAt }) =>
        connectedAt && (
          <Confirm
            label="Disconnect"
            title={`Disconnect from ${name}?`}
            action={() => send('DELETE', pathOf(personId))}
            done="Disconnected."
          >
            The credential is deleted, and its tools stop working until someone signs in again.
          </Confirm>
        ),
    },
  ];
  const none = (
    <Empty icon={Unplug} title="Nobody has connected yet">
      People connect from their account page, or through the link that their agent gives them.
    </Empty>
  );
  return (
    <Card flush>
      <LoadedTable query={connections} columns={columns} keyOf={({ personId }) => personId ?? ''} empty={none} />
    </Card>
  );
}
