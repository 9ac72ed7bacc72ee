import { Button, Drawer, Stack } from '@mantine/core';
import type { AuditRecord } from '@sluice/contracts';
import { indentJson } from '@sluice/exact-json';
import { Download, RefreshCw, ScrollText } from 'lucide-react';
import { useState } from 'react';
import { apiUrl, withQuery } from '../../api/client.ts';
import { usePages } from '../../api/queries.ts';
import { useDraft, useSettled } from '../../ui/form.tsx';
import { duration, short } from '../../ui/format.ts';
import { Card, Facts, Page } from '../../ui/layout.tsx';
import { Empty, NoMatch } from '../../ui/states.tsx';
import { byId, type Column, LoadedTable, RowButton, Titled } from '../../ui/table.tsx';
import { AccessTag, State, Tag } from '../../ui/tags.tsx';
import { Code, moment } from '../../ui/text.tsx';
import { FilterFields, NO_FILTERS, queryOf } from './filters.tsx';

function tokensOf({ tokensBefore, tokensAfter }: AuditRecord) {
  if (tokensBefore === undefined || tokensAfter === undefined) return undefined;
  return tokensBefore === tokensAfter ? short(tokensAfter) : `${short(tokensBefore)} → ${short(tokensAfter)}`;
}

function Details(record: AuditRecord) {
  const mono = (text?: string) => text && <code>{text}</code>;
  return (
    <Stack>
      <Facts
        of={{
          Time: moment(record.at),
          Outcome: <State of={record.outcome} />,
          Caller: record.caller,
          'Caller ID': mono(record.callerId),
          Action: mono(record.action),
          Tool: mono(record.tool),
          Class: record.access && <AccessTag access={record.access} />,
          Definition: mono(record.digest),
          Took: duration(record.durationMs),
          Tokens: tokensOf(record),
          Request: mono(record.requestId),
        }}
      />
      {record.arguments && <Code label="Arguments" text={indentJson(record.arguments)} exact />}
    </Stack>
  );
}

export function AuditPage() {
  const draft = useDraft(NO_FILTERS);
  const filters = useSettled(draft.values);
  const query = queryOf(filters);
  const records = usePages<AuditRecord>('/audit', query);
  const [chosen, choose] = useState<AuditRecord>();
  const isFiltered = Object.values(draft.values).some(Boolean);

  const columns: Column<AuditRecord>[] = [
    { title: 'Time', cell: ({ at }) => <span className="quiet">{moment(at)}</span> },
    {
      title: 'What',
      kind: 'main',
      cell: (record) => (
        <Titled about={record.caller}>
          <RowButton onClick={() => choose(record)}>{record.tool ?? record.action}</RowButton>{' '}
          {record.kind !== 'call' && <Tag>{record.kind}</Tag>}
        </Titled>
      ),
    },
    { title: 'Outcome', cell: ({ outcome }) => <State of={outcome} /> },
    { title: 'Took', kind: 'number', cell: ({ durationMs }) => duration(durationMs) },
    { title: 'Tokens', kind: 'number', cell: tokensOf },
  ];
  const actions = (
    <>
      {isFiltered && (
        <Button variant="subtle" onClick={() => draft.set(NO_FILTERS)}>
          Clear filters
        </Button>
      )}
      <Button
        variant="default"
        leftSection={<RefreshCw />}
        loading={records.isRefetching}
        onClick={() => records.refetch()}
      >
        Refresh
      </Button>
      <Button
        component="a"
        href={apiUrl(withQuery('/audit/export', query))}
        download
        variant="default"
        leftSection={<Download />}
      >
        Export
      </Button>
    </>
  );

  return (
    <Page title="Audit" lead="Every call, refusal, approval and change, newest first." actions={actions}>
      <FilterFields draft={draft} />
      <Card flush>
        <LoadedTable
          query={records}
          columns={columns}
          keyOf={byId}
          empty={isFiltered ? <NoMatch /> : <Empty icon={ScrollText} title="Nothing has happened yet" />}
        />
      </Card>
      <Drawer
        opened={chosen !== undefined}
        onClose={() => choose(undefined)}
        position="right"
        size="lg"
        title="Audit record"
      >
        {chosen && <Details {...chosen} />}
      </Drawer>
    </Page>
  );
}
