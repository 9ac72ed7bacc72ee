import { Button } from '@mantine/core';
import type { Person } from '@sluice/contracts';
import { Users } from 'lucide-react';
import { route, send } from '../../api/client.ts';
import { useAction, usePages, useSession } from '../../api/queries.ts';
import { Confirm, IN_ROW } from '../../ui/dialog.tsx';
import { Filter, useFilter } from '../../ui/form.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { Empty, NoMatch } from '../../ui/states.tsx';
import { byId, type Column, LoadedTable, Titled } from '../../ui/table.tsx';
import { State, Tag, Tags } from '../../ui/tags.tsx';
import { When } from '../../ui/text.tsx';

function Actions({ id, name, disabled }: Person) {
  const toggle = () => send('PATCH', route`/people/${id}`, { disabled: !disabled });
  const enable = useAction(toggle, `Enabled ${name}.`);
  if (useSession().data?.principal?.person?.id === id) return <span className="quiet">you</span>;
  return disabled ? (
    <Button {...IN_ROW} onClick={() => enable.mutate()}>
      Enable
    </Button>
  ) : (
    <Confirm label="Disable" title={`Disable ${name}?`} action={toggle} done={`Disabled ${name}.`}>
      Their tokens, keys, sessions and connections stop working at once.
    </Confirm>
  );
}

const COLUMNS: Column<Person>[] = [
  {
    title: 'Person',
    kind: 'main',
    cell: ({ name, email, admin, groups }) => (
      <Titled about={[email, groups.join(', ')].filter(Boolean).join(' · ')}>
        {name} {admin && <Tag tone="accent">admin</Tag>}
      </Titled>
    ),
  },
  { title: 'Roles', cell: ({ roles }) => <Tags of={roles} most={3} /> },
  { title: 'State', cell: ({ disabled }) => <State of={disabled ? 'disabled' : 'active'} /> },
  { title: 'Signed in', cell: ({ signedInAt }) => <When at={signedInAt} otherwise="–" /> },
  { title: 'Actions', kind: 'actions', cell: (person) => <Actions {...person} /> },
];

export function PeoplePage() {
  const { search, filter } = useFilter();
  const none = (
    <Empty icon={Users} title="Nobody has signed in yet">
      Name an identity provider in the configuration file, and people appear here after their first sign-in.
    </Empty>
  );
  return (
    <Page
      title="People"
      lead="Everyone who has signed in. Roles follow from their groups at the identity provider."
      actions={<Filter label="Filter people" {...filter} />}
    >
      <Card flush>
        <LoadedTable
          query={usePages<Person>('/people', { search })}
          columns={COLUMNS}
          keyOf={byId}
          empty={search ? <NoMatch /> : none}
        />
      </Card>
    </Page>
  );
}
