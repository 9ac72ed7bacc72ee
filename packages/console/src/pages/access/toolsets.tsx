import { TextInput } from '@mantine/core';
import type { NamedToolset } from '@sluice/contracts';
import { Layers } from 'lucide-react';
import { encodedPath, send } from '../../api/client.ts';
import { useList, useStatus } from '../../api/queries.ts';
import { ADD_BUTTON, DialogButton } from '../../ui/dialog.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { ItemActions, ItemForm } from '../../ui/named-item.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { byName, type Column, QueryTable, TitleCell } from '../../ui/table.tsx';
import { SourceTag, Tags } from '../../ui/tags.tsx';
import { CodeBlock } from '../../ui/text.tsx';
import { ToolsInput } from '../../ui/tool-input.tsx';
import { useForm } from '../../ui/use-form.ts';
import { Matches, WarningsTag } from './matches.tsx';

function Editor({ toolset, close }: { toolset?: NamedToolset; close(): void }) {
  const endpoint = useStatus().data?.endpoint;
  const form = useForm({
    saved: { name: toolset?.name ?? '', description: toolset?.description ?? '', tools: toolset?.tools ?? [] },
    version: toolset?.version,
    submit: ({ name, description, tools }, { headers }) =>
      send('PUT', encodedPath`/toolsets/${name}`, { description: description || undefined, tools }, headers),
    onSuccess: close,
  });
  const { text, control } = form;
  return (
    <div className="page">
      {toolset && <CodeBlock label="Its endpoint" text={`${endpoint}?tools=core,${toolset.name}`} />}
      <ItemForm item={toolset} form={form}>
        <TextInput label="Description" {...text('description')} />
        <ToolsInput label="Tools" description="Full names, or patterns such as github__list_*." {...control('tools')} />
        <Matches path="/toolsets/matches" body={{ tools: form.values.tools }} shownError={form.errorAt('tools')} />
      </ItemForm>
    </div>
  );
}

const Actions = (toolset: NamedToolset) => (
  <ItemActions
    list="/toolsets"
    item={toolset}
    editor={(close) => <Editor toolset={toolset} close={close} />}
    consequence="Clients whose URL names it will have to be changed."
  />
);

const COLUMNS: Column<NamedToolset>[] = [
  {
    title: 'Toolset',
    kind: 'main',
    cell: ({ name, source, description, warnings }) => (
      <TitleCell subtitle={description}>
        {name} <SourceTag source={source} />
        <WarningsTag warnings={warnings} />
      </TitleCell>
    ),
  },
  {
    title: 'Tools',
    cell: ({ tools }) => <Tags items={tools} max={2} />,
  },
  { title: 'Actions', kind: 'actions', cell: (toolset) => <Actions {...toolset} /> },
];

export function ToolsetsPage() {
  const add = (
    <DialogButton label="Create toolset" button={ADD_BUTTON}>
      {(close) => <Editor close={close} />}
    </DialogButton>
  );
  const empty = (
    <EmptyState icon={Layers} title="No toolsets yet">
      Group the tools that an agent uses most. With <code>?tools=core,NAME</code> in its URL, they are listed without a
      search.
    </EmptyState>
  );
  return (
    <Page title="Toolsets" subtitle="Named sets of tools that a client can have listed directly." actions={add}>
      <Card flush>
        <QueryTable query={useList<NamedToolset>('/toolsets')} columns={COLUMNS} rowKey={byName} empty={empty} />
      </Card>
    </Page>
  );
}
