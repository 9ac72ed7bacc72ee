import { NativeSelect } from '@mantine/core';
import type { IssuedKey, Key } from '@sluice/contracts';
import { KeyRound } from 'lucide-react';
import { route, send } from '../../api/client.ts';
import { useChange, useList } from '../../api/queries.ts';
import { Confirm, Dialog, IN_ROW } from '../../ui/dialog.tsx';
import { Form, useDraft } from '../../ui/form.tsx';
import { Empty } from '../../ui/states.tsx';
import { byId, type Column, LoadedTable, Titled } from '../../ui/table.tsx';
import { Tags } from '../../ui/tags.tsx';
import { When } from '../../ui/text.tsx';
import { usePeople } from './people.ts';
import { Issued } from './snippets.tsx';

const GRACES = [
  { value: '0', label: 'At once' },
  { value: '3600', label: 'In an hour' },
  { value: '86400', label: 'In a day' },
];

function Rotation({ path, close }: { path: string; close(): void }) {
  const { values, text } = useDraft({ grace: '0' });
  const rotate = useChange(() => send<IssuedKey>('POST', `${path}/rotate`, { graceSeconds: Number(values.grace) }));
  if (rotate.data) return <Issued issued={rotate.data} close={close} />;
  return (
    <Form change={rotate} submit="Rotate" danger>
      <p>The key gets a new secret, and keeps its name, roles and history.</p>
      <NativeSelect label="The present secret stops working" data={GRACES} {...text('grace')} />
    </Form>
  );
}

const Actions = ({ path, name }: { path: string; name: string }) => (
  <>
    <Dialog label="Rotate" title={`Rotate ${name}`} button={IN_ROW}>
      {(close) => <Rotation path={path} close={close} />}
    </Dialog>
    <Confirm label="Revoke" title={`Revoke ${name}?`} action={() => send('DELETE', path)} done={`Revoked ${name}.`}>
      Every agent that uses it is cut off at once.
    </Confirm>
  </>
);

export function KeyTable({ path }: { path: string }) {
  const isOwn = path === '/me/keys';
  const names = new Map(usePeople(!isOwn).map(({ value, label }) => [value, label]));
  const columns: Column<Key>[] = [
    {
      title: 'Key',
      kind: 'main',
      cell: ({ name, prefix, person }) => (
        <Titled about={`${prefix}…${person && !isOwn ? ` · acts as ${names.get(person) ?? person}` : ''}`}>
          {name}
        </Titled>
      ),
    },
    { title: 'Roles', cell: ({ roles }) => <Tags of={roles} /> },
    { title: 'Last used', cell: ({ lastUsedAt }) => <When at={lastUsedAt} otherwise="never" /> },
    { title: 'Expires', cell: ({ expiresAt }) => <When at={expiresAt} otherwise="never" /> },
    { title: 'Actions', kind: 'actions', cell: ({ id, name }) => <Actions path={path + route`/${id}`} name={name} /> },
  ];
  const none = (
    <Empty icon={KeyRound} title="No keys yet">
      Create one for each agent, so that the audit tells them apart and each can be revoked alone.
    </Empty>
  );
  return <LoadedTable query={useList<Key>(path, { live: true })} columns={columns} keyOf={byId} empty={none} />;
}
