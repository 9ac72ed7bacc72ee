import { Button, Group } from '@mantine/core';
import type { DefinitionChange, IntegrationDetail } from '@sluice/contracts';
import { splitName } from '@sluice/contracts/names';
import { indentJson } from '@sluice/exact-json';
import { GitCompare } from 'lucide-react';
import { route, send } from '../../api/client.ts';
import { useAction, usePages } from '../../api/queries.ts';
import { Confirm } from '../../ui/dialog.tsx';
import { count } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../../ui/states.tsx';
import { ShowMore } from '../../ui/table.tsx';
import { AccessTag, State } from '../../ui/tags.tsx';
import { Legible, When } from '../../ui/text.tsx';

function Decision({ id }: DefinitionChange) {
  const decide = useAction((verb: string) => send('POST', route`/definitions/${id}/${verb}`));
  return (
    <>
      <Button size="xs" variant="default" disabled={decide.isPending} onClick={() => decide.mutate('reject')}>
        Reject
      </Button>
      <Button size="xs" disabled={decide.isPending} onClick={() => decide.mutate('accept')}>
        Accept
      </Button>
    </>
  );
}

function Change({ change }: { change: DefinitionChange }) {
  const { tool, status, at, decidedBy, access, previousAccess, differences } = change;
  const lead = (
    <>
      <State of={status} />
      {decidedBy && ` by ${decidedBy}`} · <When at={at} />
    </>
  );
  return (
    <Card title={splitName(tool)?.tool} lead={lead} actions={status === 'pending' && <Decision {...change} />}>
      {previousAccess !== access && (
        <Group gap={6}>
          {previousAccess ? 'Its class changes from' : 'A new tool, of class'}
          {previousAccess && (
            <>
              <AccessTag access={previousAccess} /> to
            </>
          )}
          <span>
            <AccessTag access={access} />
          </span>
        </Group>
      )}
      {differences.map(({ path, before, after }) => (
        <div key={path} className="difference">
          <span data-tone="plain">
            <Legible text={path || 'the whole definition'} />
          </span>
          {before !== undefined && (
            <del data-tone="bad">
              <Legible text={indentJson(before)} />
            </del>
          )}
          {after !== undefined && (
            <ins data-tone="good">
              <Legible text={indentJson(after)} />
            </ins>
          )}
        </div>
      ))}
    </Card>
  );
}

/** What waits for review, if anything does, and otherwise the history. */
export function Changes({ integration: { name, pendingReviews } }: { integration: IntegrationDetail }) {
  const changes = usePages<DefinitionChange>(
    '/definitions',
    {
      integration: name,
      status: pendingReviews > 0 ? 'pending' : undefined,
    },
    true,
  );
  const acceptAll = (
    <Confirm
      label="Accept all"
      title={`Accept ${count(pendingReviews, 'definition')}?`}
      button={{ variant: 'default', size: 'xs' }}
      action={() => send('POST', route`/integrations/${name}/accept`)}
      done="Accepted."
    >
      They take effect at once, and some may open a tool to more callers or lift its need for approval.
    </Confirm>
  );
  return (
    <>
      {pendingReviews > 0 && (
        <Notice
          tone="warn"
          title={`${count(pendingReviews, 'definition')} held for review`}
          action={pendingReviews > 1 && acceptAll}
        >
          A held change gains nothing until you accept it. The history is shown once all are decided.
        </Notice>
      )}
      <Loaded query={changes}>{(all) => all.map((change) => <Change key={change.id} change={change} />)}</Loaded>
      {changes.data?.length === 0 && (
        <Card flush>
          <Empty icon={GitCompare} title="No changes">
            When the server changes a tool's definition, the difference appears here.
          </Empty>
        </Card>
      )}
      {changes.hasNextPage && <ShowMore loading={changes.isFetchingNextPage} onClick={() => changes.fetchNextPage()} />}
    </>
  );
}
