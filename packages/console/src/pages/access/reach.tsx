import type { Page, Reach, Rule } from '@sluice/contracts';
import { ShieldOff } from 'lucide-react';
import { useComputed } from '../../api/queries.ts';
import { useSettled } from '../../ui/form.tsx';
import { count, whole } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { type Column, Table } from '../../ui/table.tsx';

type Subject = { roles: string[] } | { rules: Rule[] };

const useReach = (subject: Subject) => useComputed<Page<Reach>>('/roles/reach', subject, { steady: true });

function summaryOf(items: Reach[]): string {
  const sum = (of: (reach: Reach) => number) => items.reduce((total, reach) => total + of(reach), 0);
  const allowed = sum(({ allow }) => allow.length);
  const asked = sum(({ ask }) => ask.length);
  return `${count(allowed, 'tool')} allowed · ${whole(asked)} with approval · ${whole(sum(({ denied }) => denied))} denied`;
}

export function ReachSummary({ of }: { of: Subject }) {
  const { data } = useReach(of);
  return <p className="quiet">{data ? summaryOf(data.items) : 'Counting its tools…'}</p>;
}

const Names = ({ label, names }: { label: string; names: string[] }) =>
  names.length > 0 && (
    <p className="prose quiet">
      {label}: <code>{names.join(', ')}</code>
    </p>
  );

const COLUMNS: Column<Reach>[] = [
  {
    title: 'Integration',
    kind: 'main',
    cell: ({ integration, allow, ask }) => (
      <details>
        <summary>{integration}</summary>
        <Names label="Asks" names={ask} />
        <Names label="Allows" names={allow} />
      </details>
    ),
  },
  { title: 'Allow', kind: 'number', cell: ({ allow }) => whole(allow.length) },
  { title: 'Ask', kind: 'number', cell: ({ ask }) => whole(ask.length) },
  { title: 'Deny', kind: 'number', cell: ({ denied }) => whole(denied) },
];

/** What the rules reach as they stand, saved or not. */
export function ReachPreview({ rules }: { rules: Rule[] }) {
  const settled = useSettled(rules);
  const reach = useReach({ rules: settled });
  const none = (
    <Empty icon={ShieldOff} title="It reaches no tool">
      A tool that no rule allows is denied.
    </Empty>
  );
  return (
    <Card flush title="Reach" lead={reach.data && summaryOf(reach.data.items)}>
      <Loaded query={reach}>
        {({ items }) => (
          <Table
            rows={items.filter(({ allow, ask }) => allow.length + ask.length > 0)}
            columns={COLUMNS}
            keyOf={({ integration }) => integration}
            empty={none}
          />
        )}
      </Loaded>
    </Card>
  );
}
