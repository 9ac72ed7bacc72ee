import { Button, NativeSelect, NumberInput, Switch } from '@mantine/core';
import type { NamedWebhook } from '@sluice/contracts';
import { EVENT_TYPES } from '@sluice/contracts/events';
import { Webhook } from 'lucide-react';
import { encodedPath, send } from '../../api/client.ts';
import { useAction, useList } from '../../api/queries.ts';
import { ADD_BUTTON, DialogButton, ROW_BUTTON } from '../../ui/dialog.tsx';
import { formatInteger } from '../../ui/format.ts';
import { Card, Page } from '../../ui/layout.tsx';
import { ChoicesInput } from '../../ui/list-inputs.tsx';
import { ItemActions, ItemForm } from '../../ui/named-item.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { byName, type Column, QueryTable } from '../../ui/table.tsx';
import { Tags } from '../../ui/tags.tsx';
import { RelativeTime } from '../../ui/text.tsx';
import { useForm } from '../../ui/use-form.ts';
import { ReceiverCell, ReceiverFields, receiverValues, saveReceiver } from './receiver.tsx';

const FORMATS = [
  { value: 'json', label: 'JSON, as Standard Webhooks' },
  { value: 'slack', label: 'Slack message' },
];

function Editor({ webhook, close }: { webhook?: NamedWebhook; close(): void }) {
  const form = useForm({
    saved: {
      ...receiverValues(webhook),
      events: webhook?.events ?? ['approval.requested'],
      format: webhook?.format ?? 'json',
      arguments: webhook?.arguments ?? false,
      batch: webhook?.batch ?? '',
    },
    version: webhook?.version,
    submit: (values, { headers }) =>
      saveReceiver(
        '/webhooks',
        webhook,
        values,
        {
          events: values.events,
          format: values.format,
          arguments: values.arguments,
          batch: (values.format === 'json' && values.batch) || undefined,
        },
        headers,
      ),
    onSuccess: close,
  });
  const choices = [...new Set(['*', 'audit.*', ...EVENT_TYPES, ...(webhook?.events ?? [])])];
  return (
    <ItemForm item={webhook} form={form}>
      <ReceiverFields item={webhook} form={form} />
      <ChoicesInput label="Events" description="* stands for all of them." data={choices} {...form.control('events')} />
      <NativeSelect label="Format" data={FORMATS} {...form.text('format')} />
      {form.values.format === 'json' && (
        <NumberInput label="Events in one request" placeholder="One" min={2} max={1000} {...form.control('batch')} />
      )}
      <Switch
        label="Include arguments"
        description="Those of calls that wait for approval, and those that the audit stores."
        {...form.checkbox('arguments')}
      />
    </ItemForm>
  );
}

function TestButton({ name }: NamedWebhook) {
  const test = useAction(
    () => send('POST', encodedPath`/webhooks/${name}/test`),
    'The receiver accepted the test event.',
  );
  return (
    <Button {...ROW_BUTTON} loading={test.isPending} onClick={() => test.mutate()}>
      Test
    </Button>
  );
}

const COLUMNS: Column<NamedWebhook>[] = [
  {
    title: 'Webhook',
    kind: 'main',
    cell: (webhook) => <ReceiverCell {...webhook} needsSignature={webhook.format !== 'slack'} />,
  },
  { title: 'Events', cell: ({ events }) => <Tags items={events} max={2} /> },
  {
    title: 'Backlog',
    cell: ({ backlog, oldestAt }) => (
      <>
        <div>{formatInteger(backlog)}</div>
        {oldestAt && (
          <div className="muted">
            oldest <RelativeTime at={oldestAt} />
          </div>
        )}
      </>
    ),
  },
  {
    title: 'Last delivery',
    cell: ({ deliveredAt, lastError }) => (
      <>
        <RelativeTime at={deliveredAt} fallback="Never" />
        {lastError && (
          <div className="state" data-tone="bad">
            {lastError}
          </div>
        )}
      </>
    ),
  },
  {
    title: 'Actions',
    kind: 'actions',
    cell: (webhook) => (
      <>
        <TestButton {...webhook} />
        <ItemActions
          list="/webhooks"
          item={webhook}
          consequence="Events that have not been delivered are deleted."
          editor={(close) => <Editor webhook={webhook} close={close} />}
        />
      </>
    ),
  },
];

export function WebhooksPage() {
  const add = (
    <DialogButton label="Add webhook" button={ADD_BUTTON}>
      {(close) => <Editor close={close} />}
    </DialogButton>
  );
  const empty = (
    <EmptyState icon={Webhook} title="No webhooks yet">
      Tell approvers in Slack that a call waits, or send the audit to your security team's system.
    </EmptyState>
  );
  const query = useList<NamedWebhook>('/webhooks', { poll: true });
  return (
    <Page
      title="Webhooks"
      subtitle="Events are kept for 7 days, and sent again until the receiver accepts them."
      actions={add}
    >
      <Card flush>
        <QueryTable query={query} columns={COLUMNS} rowKey={byName} empty={empty} />
      </Card>
    </Page>
  );
}
