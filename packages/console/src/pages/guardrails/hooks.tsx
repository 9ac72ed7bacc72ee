import { NumberInput, TagsInput } from '@mantine/core';
import type { HookAnswer, NamedHook } from '@sluice/contracts';
import { Gavel } from 'lucide-react';
import { encodedPath } from '../../api/client.ts';
import { useList } from '../../api/queries.ts';
import { ADD_BUTTON, DialogButton, ROW_BUTTON } from '../../ui/dialog.tsx';
import { undefinedIfEmpty } from '../../ui/format.ts';
import { Card, Page } from '../../ui/layout.tsx';
import { ItemActions, ItemForm } from '../../ui/named-item.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { byName, type Column, QueryTable } from '../../ui/table.tsx';
import { Tags } from '../../ui/tags.tsx';
import { useForm } from '../../ui/use-form.ts';
import { CallSelectorFields } from '../access/call-selector.tsx';
import { ReceiverCell, ReceiverFields, receiverValues, saveReceiver } from './receiver.tsx';
import { DecisionNotice, SampleCallForm } from './sample-call.tsx';

function Editor({ hook, close }: { hook?: NamedHook; close(): void }) {
  const form = useForm({
    saved: {
      ...receiverValues(hook),
      access: hook?.access,
      integrations: hook?.integrations,
      tools: hook?.tools,
      when: hook?.when,
      approvers: hook?.approvers ?? [],
      timeoutMs: hook?.timeoutMs ?? '',
    },
    version: hook?.version,
    submit(values, { headers }) {
      const options = {
        access: values.access,
        integrations: values.integrations,
        tools: values.tools,
        when: values.when?.trim() || undefined,
        approvers: undefinedIfEmpty(values.approvers),
        timeoutMs: values.timeoutMs || undefined,
      };
      return saveReceiver('/hooks', hook, values, options, headers);
    },
    onSuccess: close,
  });
  const { control } = form;
  return (
    <ItemForm item={hook} form={form}>
      <ReceiverFields item={hook} form={form} />
      <h3>Calls that it is asked about</h3>
      <CallSelectorFields value={form.values} onChange={form.set} errorAt={form.errorAt} />
      <div className="fields">
        <TagsInput
          label="Approvers"
          description="For an answer of ask. If empty, the caller's person."
          {...control('approvers')}
        />
        <NumberInput
          label="Timeout"
          description="A call without an answer is refused."
          placeholder="5000 ms"
          suffix=" ms"
          min={1}
          {...control('timeoutMs')}
        />
      </div>
    </ItemForm>
  );
}

const TestButton = ({ name }: NamedHook) => (
  <DialogButton label="Test" title={`Ask ${name} about a call`} button={ROW_BUTTON}>
    {() => (
      <SampleCallForm<HookAnswer> path={encodedPath`/hooks/${name}/test`}>
        {({ decision, reason }) => <DecisionNotice effect={decision}>{reason}</DecisionNotice>}
      </SampleCallForm>
    )}
  </DialogButton>
);

const COLUMNS: Column<NamedHook>[] = [
  { title: 'Hook', kind: 'main', cell: (hook) => <ReceiverCell {...hook} needsSignature /> },
  {
    title: 'Asked about',
    cell: ({ access = [], integrations = [], tools = [], when }) => {
      const limits = [...integrations, ...tools, ...access, ...(when ? ['with a condition'] : [])];
      return limits.length > 0 ? <Tags items={limits} max={4} /> : 'Every call';
    },
  },
  {
    title: 'Actions',
    kind: 'actions',
    cell: (hook) => (
      <>
        <TestButton {...hook} />
        <ItemActions
          list="/hooks"
          item={hook}
          consequence="Calls will then be decided by roles alone."
          editor={(close) => <Editor hook={hook} close={close} />}
        />
      </>
    ),
  },
];

export function HooksPage() {
  const add = (
    <DialogButton label="Add hook" button={ADD_BUTTON}>
      {(close) => <Editor close={close} />}
    </DialogButton>
  );
  const empty = (
    <EmptyState icon={Gavel} title="No hooks yet">
      A hook sends a call's caller, tool and arguments to a service of yours, which answers allow, ask or deny.
    </EmptyState>
  );
  return (
    <Page title="Hooks" subtitle="Services that can refuse a call which the roles allow." actions={add}>
      <Card flush>
        <QueryTable query={useList<NamedHook>('/hooks')} columns={COLUMNS} rowKey={byName} empty={empty} />
      </Card>
    </Page>
  );
}
