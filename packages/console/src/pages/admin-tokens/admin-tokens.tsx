import { Button, Group, NativeSelect, Stack } from '@mantine/core';
import type { AdminToken, IssuedAdminToken } from '@sluice/contracts';
import { KeySquare } from 'lucide-react';
import { encodedPath, send } from '../../api/client.ts';
import { useList } from '../../api/queries.ts';
import { ADD_BUTTON, ConfirmButton, DialogButton } from '../../ui/dialog.tsx';
import { EXPIRY_OPTIONS, toExpiry } from '../../ui/expiry.ts';
import { EditForm } from '../../ui/form.tsx';
import { NameInput } from '../../ui/inputs.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { EmptyState, Notice } from '../../ui/states.tsx';
import { byId, type Column, QueryTable, TitleCell } from '../../ui/table.tsx';
import { Tag } from '../../ui/tags.tsx';
import { CodeBlock, RelativeTime } from '../../ui/text.tsx';
import { useForm } from '../../ui/use-form.ts';

const KINDS = [
  { value: 'read-only', label: 'Read-only: sees everything, changes nothing' },
  { value: 'full', label: 'Full: everything that an admin can do' },
];

const COLUMNS: Column<AdminToken>[] = [
  {
    title: 'Token',
    kind: 'main',
    cell: ({ name, createdBy }) => <TitleCell subtitle={`created by ${createdBy}`}>{name}</TitleCell>,
  },
  { title: 'Access', cell: ({ readOnly }) => (readOnly ? <Tag>read-only</Tag> : <Tag tone="warn">full</Tag>) },
  { title: 'Last used', cell: ({ lastUsedAt }) => <RelativeTime at={lastUsedAt} fallback="never" /> },
  { title: 'Expires', cell: ({ expiresAt }) => <RelativeTime at={expiresAt} fallback="never" /> },
  {
    title: 'Actions',
    kind: 'actions',
    cell: ({ id, name }) => (
      <ConfirmButton
        label="Revoke"
        title={`Revoke ${name}?`}
        action={() => send('DELETE', encodedPath`/admin-tokens/${id}`)}
        successMessage={`Revoked ${name}.`}
      >
        It stops working at once, and whoever signed in with it is signed out. Keys and tokens that were made with it
        stay.
      </ConfirmButton>
    ),
  },
];

function TokenForm({ close }: { close(): void }) {
  const form = useForm({
    saved: { name: '', kind: 'read-only', days: '90' },
    submit: ({ name, kind, days }) =>
      send<IssuedAdminToken>('POST', '/admin-tokens', {
        name,
        readOnly: kind === 'read-only',
        expiresAt: toExpiry(days),
      }),
  });
  const { text, mutation } = form;
  if (mutation.data)
    return (
      <Stack>
        <Notice tone="warn" title="Copy it now">
          The token is shown only this once.
        </Notice>
        <CodeBlock label="Token" text={mutation.data.token} />
        <Group justify="flex-end">
          <Button onClick={close}>Done</Button>
        </Group>
      </Stack>
    );
  return (
    <EditForm form={form} submitLabel="Create">
      <NameInput placeholder="grafana" data-autofocus {...text('name')} />
      <NativeSelect label="Access" data={KINDS} {...text('kind')} />
      <NativeSelect label="Expires" data={EXPIRY_OPTIONS} {...text('days')} />
    </EditForm>
  );
}

export function AdminTokensPage() {
  const empty = (
    <EmptyState icon={KeySquare} title="No named admin tokens">
      Give each script, dashboard or auditor its own, so that the audit tells them apart and each can be revoked alone.
    </EmptyState>
  );
  const create = (
    <DialogButton label="Create token" button={ADD_BUTTON}>
      {(close) => <TokenForm close={close} />}
    </DialogButton>
  );
  return (
    <Page
      title="Admin tokens"
      subtitle="They open the admin API, the command line and this console. Agents use keys instead."
      actions={create}
    >
      <Card flush>
        <QueryTable
          query={useList<AdminToken>('/admin-tokens', { poll: true })}
          columns={COLUMNS}
          rowKey={byId}
          empty={empty}
        />
      </Card>
    </Page>
  );
}
