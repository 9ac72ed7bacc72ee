import type { IntegrationConnection, OwnConnection } from '@sluice/contracts';
import { Unplug } from 'lucide-react';
import { route, send } from '../../api/client.ts';
import { useList } from '../../api/queries.ts';
import { Confirm } from '../../ui/dialog.tsx';
import { whole } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Empty } from '../../ui/states.tsx';
import { type Column, LoadedTable, Titled } from '../../ui/table.tsx';
import { State } from '../../ui/tags.tsx';
import { When } from '../../ui/text.tsx';
import { ConnectButton } from './connect-button.tsx';

export const STATE_COLUMNS: Column<OwnConnection | IntegrationConnection>[] = [
  { title: 'State', cell: ({ state }) => <State of={state} /> },
  { title: 'Tools', kind: 'number', cell: ({ toolCount }) => whole(toolCount) },
  { title: 'Signed in', cell: ({ connectedAt }) => <When at={connectedAt} otherwise="–" /> },
];

function Actions({ integration, personal, state, connectedAt }: OwnConnection) {
  const path = route`/me/connections/${integration}`;
  if (!personal) return <span className="quiet">shared</span>;
  return (
    <>
      {state === 'needs sign-in' && <ConnectButton path={path} />}
      {connectedAt && (
        <Confirm
          label="Disconnect"
          title={`Disconnect from ${integration}?`}
          action={() => send('DELETE', path)}
          done="Disconnected."
        >
          Your credential is deleted, and your agents lose its tools until you connect again.
        </Confirm>
      )}
    </>
  );
}

const COLUMNS: Column<OwnConnection>[] = [
  {
    title: 'Integration',
    kind: 'main',
    cell: ({ integration, description, problem }) => <Titled about={problem ?? description}>{integration}</Titled>,
  },
  ...STATE_COLUMNS,
  { title: 'Actions', kind: 'actions', cell: (connection) => <Actions {...connection} /> },
];

export function OwnConnections() {
  const connections = useList<OwnConnection>('/me/connections');
  const personalFirst = connections.data?.toSorted((a, b) => Number(b.personal) - Number(a.personal));
  const none = (
    <Empty icon={Unplug} title="No integrations are open to you">
      An admin adds integrations, and your roles decide which you can use.
    </Empty>
  );
  return (
    <Card flush title="Connections" lead="The integrations that your agents can use.">
      <LoadedTable
        query={{ ...connections, data: personalFirst }}
        columns={COLUMNS}
        keyOf={({ integration }) => integration}
        empty={none}
      />
    </Card>
  );
}
