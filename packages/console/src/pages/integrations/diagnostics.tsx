import type { IntegrationDetail, Skipped } from '@sluice/contracts';
import { Link } from 'wouter';
import { route } from '../../api/client.ts';
import { Card, Facts } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { type Column, Table } from '../../ui/table.tsx';
import { State } from '../../ui/tags.tsx';
import { Code, When } from '../../ui/text.tsx';
import { ConnectButton } from '../account/connect-button.tsx';

type Props = { integration: IntegrationDetail };

/** Why agents cannot use it now, if they cannot. */
export function Problem({ integration: { name, state, retired, lastError, stderr, connectedPeople } }: Props) {
  if (retired) {
    return <Notice title="It has left the configuration file">Its connections are kept until you remove it.</Notice>;
  }
  if (state === 'down') {
    return (
      <Notice tone="bad" title="The server cannot be reached">
        <div className="prose">{lastError ?? 'It has not answered yet.'}</div>
        {stderr && <Link href="?tab=diagnostics">See what it wrote to standard error</Link>}
      </Notice>
    );
  }
  if (state === 'needs sign-in') {
    return (
      <Notice
        tone="warn"
        title="An admin must sign in, once for everybody"
        action={<ConnectButton path={route`/integrations/${name}/connect`} />}
      >
        {lastError}
      </Notice>
    );
  }
  if (state !== 'personal' || connectedPeople) return null;
  return (
    <Notice
      tone="accent"
      title="Each person connects an account of their own"
      action={<ConnectButton path={route`/me/connections/${name}`} />}
    >
      Its tools appear here once somebody has.
    </Notice>
  );
}

const SKIPPED: Column<Skipped[number]>[] = [
  { title: 'Tool', cell: ({ tool }) => <code>{tool.slice(0, 80)}</code> },
  { title: 'Reason', kind: 'main', cell: ({ reason }) => reason },
];

export function Diagnostics({ integration: { state, transport, listedAt, lastError, stderr, skipped } }: Props) {
  return (
    <>
      <Card title="Connection">
        <Facts
          of={{
            State: <State of={state} />,
            Transport: transport,
            'Last listed': <When at={listedAt} otherwise="never" />,
            'Last error': lastError ?? 'none',
          }}
        />
      </Card>
      {transport === 'stdio' && (
        <Card title="Standard error" lead="The end of what the server wrote, with its secrets masked.">
          {stderr ? <Code label="Standard error" text={stderr} /> : <p className="quiet">It has written nothing.</p>}
        </Card>
      )}
      {skipped.length > 0 && (
        <Card flush title="Skipped tools" lead="The server lists these, but they cannot be served.">
          <Table rows={skipped} columns={SKIPPED} keyOf={(row) => String(skipped.indexOf(row))} />
        </Card>
      )}
    </>
  );
}
