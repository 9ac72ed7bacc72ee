import { TextInput } from '@mantine/core';
import type { NamedToolset } from '@sluice/contracts';
import { Layers } from 'lucide-react';
import { route, send } from '../../api/client.ts';
import { useChange, useList, useStatus } from '../../api/queries.ts';
import { ADDS, Confirm, Dialog, IN_ROW } from '../../ui/dialog.tsx';
import { assertFree, Form, NameInput, useDraft } from '../../ui/form.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty, FromFile } from '../../ui/states.tsx';
import { byName, type Column, LoadedTable, Titled } from '../../ui/table.tsx';
import { SourceTag, Tags } from '../../ui/tags.tsx';
import { Code } from '../../ui/text.tsx';
import { ToolsInput } from '../../ui/tool-input.tsx';

function Editor({ toolset, close }: { toolset?: NamedToolset; close(): void }) {
  const { data: toolsets = [] } = useList<NamedToolset>('/toolsets');
  const endpoint = useStatus().data?.endpoint;
  const { values, text, control } = useDraft({
    name: toolset?.name ?? '',
    description: toolset?.description ?? '',
    tools: toolset?.tools ?? [],
  });
  const { name, description, tools } = values;
  const save = useChange(async () => {
    if (!toolset) assertFree(name, toolsets);
    await send('PUT', route`/toolsets/${name}`, { description: description || undefined, tools });
  }, close);
  const isFromFile = toolset?.source === 'file';
  return (
    <div className="page">
      {isFromFile && <FromFile />}
      {toolset && <Code label="Its endpoint" text={`${endpoint}?tools=core,${name}`} />}
      <Form change={save} submit="Save" readOnly={isFromFile}>
        {!toolset && <NameInput {...text('name')} data-autofocus />}
        <TextInput label="Description" {...text('description')} />
        <ToolsInput label="Tools" description="Full names, or patterns such as github__list_*." {...control('tools')} />
      </Form>
    </div>
  );
}

function Actions(toolset: NamedToolset) {
  const { name, source } = toolset;
  return (
    <>
      <Dialog label={source === 'file' ? 'View' : 'Edit'} title={name} button={IN_ROW}>
        {(close) => <Editor toolset={toolset} close={close} />}
      </Dialog>
      {source === 'api' && (
        <Confirm
          label="Remove"
          title={`Remove ${name}?`}
          action={() => send('DELETE', route`/toolsets/${name}`)}
          done={`Removed ${name}.`}
        >
          Clients whose URL names it will have to be changed.
        </Confirm>
      )}
    </>
  );
}

const COLUMNS: Column<NamedToolset>[] = [
  {
    title: 'Toolset',
    kind: 'main',
    cell: ({ name, source, description }) => (
      <Titled about={description}>
        {name} <SourceTag source={source} />
      </Titled>
    ),
  },
  {
    title: 'Tools',
    cell: ({ tools }) => <Tags of={tools} most={2} />,
  },
  { title: 'Actions', kind: 'actions', cell: (toolset) => <Actions {...toolset} /> },
];

export function ToolsetsPage() {
  const add = (
    <Dialog label="Create toolset" button={ADDS}>
      {(close) => <Editor close={close} />}
    </Dialog>
  );
  const none = (
    <Empty icon={Layers} title="No toolsets yet">
      Gather the few tools that an agent uses all day. With <code>?tools=core,NAME</code> in its URL it has them without
      a search.
    </Empty>
  );
  return (
    <Page title="Toolsets" lead="Named sets of tools that a client can have listed directly." actions={add}>
      <Card flush>
        <LoadedTable query={useList<NamedToolset>('/toolsets')} columns={COLUMNS} keyOf={byName} empty={none} />
      </Card>
    </Page>
  );
}
