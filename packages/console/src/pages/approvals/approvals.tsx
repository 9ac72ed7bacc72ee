import type { Approval, Grant } from '@sluice/contracts';
import { Stamp } from 'lucide-react';
import { Link } from 'wouter';
import { route, send } from '../../api/client.ts';
import { useList, usePages, useSession } from '../../api/queries.ts';
import { Confirm } from '../../ui/dialog.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty } from '../../ui/states.tsx';
import { byId, type Column, LoadedTable, Table, Titled } from '../../ui/table.tsx';
import { AccessTag, State } from '../../ui/tags.tsx';
import { When } from '../../ui/text.tsx';

const CALLS: Column<Approval>[] = [
  {
    title: 'Call',
    kind: 'main',
    cell: ({ id, tool, caller }) => (
      <Titled about={`for ${caller}`}>
        <Link className="row-link" href={route`/approvals/${id}`}>
          {tool}
        </Link>
      </Titled>
    ),
  },
  { title: 'Class', cell: ({ access }) => <AccessTag access={access} /> },
  { title: 'Asked', cell: ({ createdAt }) => <When at={createdAt} /> },
];
const WAITING: Column<Approval>[] = [...CALLS, { title: 'Expires', cell: ({ expiresAt }) => <When at={expiresAt} /> }];
const DECIDED: Column<Approval>[] = [
  ...CALLS,
  { title: 'Outcome', cell: ({ status }) => <State of={status} /> },
  { title: 'Decided by', cell: ({ decidedBy }) => decidedBy },
];

const GRANTS: Column<Grant>[] = [
  {
    title: 'Allows',
    kind: 'main',
    cell: ({ tool, integration, caller }) => (
      <Titled about={`for ${caller}`}>{tool ?? `Every tool of ${integration}`}</Titled>
    ),
  },
  { title: 'Granted by', cell: ({ grantedBy }) => grantedBy },
  { title: 'Ends', cell: ({ expiresAt }) => <When at={expiresAt} /> },
  {
    title: 'Actions',
    kind: 'actions',
    cell: ({ id, caller }) => (
      <Confirm
        label="End now"
        title="End this grant?"
        action={() => send('DELETE', route`/grants/${id}`)}
        done="The grant has ended."
      >
        {caller} will need an approval for each of these calls again.
      </Confirm>
    ),
  },
];

export function ApprovalsPage() {
  const waiting = usePages<Approval>('/approvals', { status: 'pending' }, true);
  const all = usePages<Approval>('/approvals', {}, true);
  const decided = all.data?.filter(({ status }) => status !== 'pending') ?? [];
  const { data: grants = [] } = useList<Grant>('/grants', {
    live: true,
    enabled: useSession().data?.principal?.admin === true,
  });
  const none = (
    <Empty icon={Stamp} title="Nothing is waiting">
      When a role says "ask" and the agent's client cannot ask you itself, the call waits here.
    </Empty>
  );
  return (
    <Page title="Approvals" lead="Calls that do not run until a person agrees.">
      <Card flush title="Waiting">
        <LoadedTable query={waiting} columns={WAITING} keyOf={byId} empty={none} />
      </Card>
      {grants.length > 0 && (
        <Card flush title="Grants" lead="Allowed for a time, without further questions.">
          <Table rows={grants} columns={GRANTS} keyOf={byId} />
        </Card>
      )}
      {decided.length > 0 && (
        <Card flush title="Earlier">
          <Table rows={decided} columns={DECIDED} keyOf={byId} more={all} />
        </Card>
      )}
    </Page>
  );
}
