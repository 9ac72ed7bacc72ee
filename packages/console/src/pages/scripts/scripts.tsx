import { Button } from '@mantine/core';
import type { NamedScript } from '@sluice/contracts';
import { fullName, SAVED_SCRIPTS } from '@sluice/contracts/names';
import { SquareCode } from 'lucide-react';
import { Link } from 'wouter';
import { withQuery } from '../../api/client.ts';
import { useList } from '../../api/queries.ts';
import { ADD_BUTTON, DialogButton, ROW_BUTTON } from '../../ui/dialog.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { ItemActions } from '../../ui/named-item.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { byName, type Column, QueryTable, TitleCell } from '../../ui/table.tsx';
import { SourceTag } from '../../ui/tags.tsx';
import { ScriptEditor } from './editor.tsx';

const Actions = (script: NamedScript) => (
  <>
    <Button {...ROW_BUTTON} component={Link} href={withQuery('/playground', { tab: 'script', script: script.name })}>
      Try
    </Button>
    <ItemActions
      list="/scripts"
      item={script}
      editor={(close) => <ScriptEditor script={script} close={close} />}
      editorSize="xl"
      consequence="Agents will no longer find it, and its paused runs cannot be resumed."
    />
  </>
);

const COLUMNS: Column<NamedScript>[] = [
  {
    title: 'Script',
    kind: 'main',
    cell: ({ name, source, description }) => (
      <TitleCell subtitle={description}>
        {fullName(SAVED_SCRIPTS, name)} <SourceTag source={source} />
      </TitleCell>
    ),
  },
  { title: 'Actions', kind: 'actions', cell: (script) => <Actions {...script} /> },
];

export function ScriptsPage() {
  const add = (
    <DialogButton label="Create script" button={ADD_BUTTON} size="xl">
      {(close) => <ScriptEditor close={close} />}
    </DialogButton>
  );
  const empty = (
    <EmptyState icon={SquareCode} title="No saved scripts yet">
      Save a task that takes several calls, and agents will find it as one tool. Try it first in the{' '}
      <Link href="/playground?tab=script">playground</Link>.
    </EmptyState>
  );
  return (
    <Page title="Scripts" subtitle="Scripts that agents run as tools, each with the agent's own rights." actions={add}>
      <Card flush>
        <QueryTable query={useList<NamedScript>('/scripts')} columns={COLUMNS} rowKey={byName} empty={empty} />
      </Card>
    </Page>
  );
}
