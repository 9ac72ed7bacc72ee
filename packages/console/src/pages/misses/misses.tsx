import { Button, TextInput } from '@mantine/core';
import type { Miss, ToolDetail } from '@sluice/contracts';
import { SearchCheck } from 'lucide-react';
import { Link } from 'wouter';
import { route, send, withQuery } from '../../api/client.ts';
import { announce, useAction, useChange, usePages } from '../../api/queries.ts';
import { Dialog, IN_ROW } from '../../ui/dialog.tsx';
import { Form, useDraft } from '../../ui/form.tsx';
import { whole } from '../../ui/format.ts';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty } from '../../ui/states.tsx';
import { byId, type Column, LoadedTable, Titled } from '../../ui/table.tsx';
import { When } from '../../ui/text.tsx';
import { ToolInput } from '../../ui/tool-input.tsx';

const dismiss = ({ id }: Miss) => send('DELETE', route`/search/misses/${id}`);

async function teach(miss: Miss, tool: string, alias: string) {
  const { addedAliases } = await send<ToolDetail>('GET', route`/tools/${tool}`);
  await send('PUT', route`/tools/${tool}/aliases`, { aliases: [...addedAliases, alias] });
  await dismiss(miss);
  announce(`Search now finds ${tool} by these words.`);
}

function AliasForm({ miss, close }: { miss: Miss; close(): void }) {
  const { values, text, control } = useDraft({ alias: miss.query, tool: '' });
  const save = useChange(() => teach(miss, values.tool, values.alias), close);
  return (
    <Form change={save} submit="Add alias">
      <TextInput label="Alias" required {...text('alias')} />
      <ToolInput label="The tool that it should find" {...control('tool')} />
    </Form>
  );
}

function Actions(miss: Miss) {
  const { tool, query } = miss;
  const act = useAction((action: () => Promise<void>) => action());
  return (
    <>
      {tool ? (
        <Button {...IN_ROW} disabled={act.isPending} onClick={() => act.mutate(() => teach(miss, tool, query))}>
          Add as alias
        </Button>
      ) : (
        <Dialog label="Choose a tool" title="Add an alias" button={IN_ROW}>
          {(close) => <AliasForm miss={miss} close={close} />}
        </Dialog>
      )}
      <Button {...IN_ROW} color="gray" disabled={act.isPending} onClick={() => act.mutate(() => dismiss(miss))}>
        Dismiss
      </Button>
    </>
  );
}

const storyOf = ({ kind, tool, rank, first }: Miss) =>
  kind === 'weak'
    ? `Nothing fitted well${first ? `; the nearest was ${first}` : ''}`
    : `The agent ran ${tool}, which stood at number ${rank}`;

const COLUMNS: Column<Miss>[] = [
  {
    title: 'Query',
    kind: 'main',
    cell: (miss) => (
      <Titled about={storyOf(miss)}>
        <Link href={withQuery('/playground', { query: miss.query })}>{miss.query}</Link>
      </Titled>
    ),
  },
  { title: 'Times', kind: 'number', cell: ({ count }) => whole(count) },
  { title: 'Last', cell: ({ lastAt }) => <When at={lastAt} /> },
  { title: 'Actions', kind: 'actions', cell: (miss) => <Actions {...miss} /> },
];

export function MissesPage() {
  const none = (
    <Empty icon={SearchCheck} title="No misses">
      A search appears here when nothing fitted it well, or when the agent passed over its first result.
    </Empty>
  );
  return (
    <Page
      title="Search misses"
      lead="Searches that went badly, the most frequent first. An alias teaches search their words."
    >
      <Card flush>
        <LoadedTable query={usePages<Miss>('/search/misses', {})} columns={COLUMNS} keyOf={byId} empty={none} />
      </Card>
    </Page>
  );
}
