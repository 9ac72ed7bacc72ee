import { Button } from '@mantine/core';
import type { NamedRole, Rule } from '@sluice/contracts';
import { Link } from 'wouter';
import { useList } from '../../api/queries.ts';
import { ADDS } from '../../ui/dialog.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { byName, type Column, LoadedTable, Titled } from '../../ui/table.tsx';
import { SourceTag, Tags } from '../../ui/tags.tsx';

const TONES = { allow: 'good', ask: 'warn', deny: 'bad' } as const;
const toneOf = (brief: string) => Object.entries(TONES).find(([effect]) => brief.startsWith(effect))?.[1];

function inBrief({ effect, access, tools, integrations }: Rule): string {
  const what = [access?.join(', '), tools?.join(', ')].filter(Boolean).join(' ') || 'all';
  return `${effect} ${what}${integrations ? ` in ${integrations.join(', ')}` : ''}`;
}

const COLUMNS: Column<NamedRole>[] = [
  {
    title: 'Role',
    kind: 'main',
    cell: ({ name, source, description }) => (
      <Titled about={description}>
        <Link className="row-link" href={`/roles/${name}`}>
          {name}
        </Link>{' '}
        <SourceTag source={source} />
      </Titled>
    ),
  },
  {
    title: 'Rules',
    cell: ({ rules }) => <Tags of={rules.map(inBrief)} most={3} toneOf={toneOf} />,
  },
  {
    title: 'Rate limit',
    cell: ({ rateLimit: limit }) =>
      limit ? `${limit.calls} in ${limit.seconds} s` : <span className="quiet">none</span>,
  },
];

export function RolesPage() {
  const add = (
    <Button component={Link} href="/new-role" {...ADDS}>
      Create role
    </Button>
  );
  return (
    <Page title="Roles" lead="What a caller may find and run, and which calls a person must approve." actions={add}>
      <Card flush>
        <LoadedTable query={useList<NamedRole>('/roles')} columns={COLUMNS} keyOf={byName} />
      </Card>
    </Page>
  );
}
