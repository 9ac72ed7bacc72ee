import { Button, NativeSelect, Radio, Stack } from '@mantine/core';
import type { Approval } from '@sluice/contracts';
import { splitName } from '@sluice/contracts/names';
import { indentJson } from '@sluice/exact-json';
import { useParams } from 'wouter';
import { route, send } from '../../api/client.ts';
import { useChange, useGet } from '../../api/queries.ts';
import { Form, useDraft } from '../../ui/form.tsx';
import { Card, Facts, Page } from '../../ui/layout.tsx';
import { Failure, Loaded, Notice } from '../../ui/states.tsx';
import { AccessTag, type Tone } from '../../ui/tags.tsx';
import { Code, hasInvisible, Legible, When } from '../../ui/text.tsx';

const TIMES = [
  { value: '15', label: '15 minutes' },
  { value: '60', label: '1 hour' },
  { value: '480', label: '8 hours' },
  { value: '1440', label: '1 day' },
  { value: '10080', label: '7 days' },
];

const ENDINGS: Record<Exclude<Approval['status'], 'pending'>, [Tone, string, string]> = {
  approved: [
    'good',
    'Approved',
    'Tell the agent to go on. The call runs once, when it is repeated with these arguments.',
  ],
  used: ['good', 'Approved', 'If the agent is still waiting, tell it to go on.'],
  denied: ['plain', 'Denied', 'The call was not run.'],
  expired: ['plain', 'Expired', 'The call was not run. The agent can ask again.'],
};

function Ending({ status, decidedBy }: { status: keyof typeof ENDINGS; decidedBy?: string }) {
  const [tone, title, text] = ENDINGS[status];
  return (
    <Notice tone={tone} title={decidedBy && status !== 'expired' ? `${title} by ${decidedBy}` : title}>
      {text}
    </Notice>
  );
}

function Decision({ id, tool, caller }: Approval) {
  const { values, text, control } = useDraft({ scope: 'call', minutes: '60' });
  const { scope, minutes } = values;
  const consent = scope === 'call' ? { scope } : { scope, minutes: Number(minutes) };
  const approve = useChange(() => send('POST', route`/approvals/${id}/approve`, consent));
  const deny = useChange(() => send('POST', route`/approvals/${id}/deny`));
  const denial = (
    <Button variant="default" loading={deny.isPending} onClick={() => deny.mutate()}>
      Deny
    </Button>
  );
  const freely = `For a time, ${caller} may call it with any arguments.`;
  return (
    <Card title="Your decision">
      <Form change={approve} submit="Approve" beside={denial}>
        <Radio.Group aria-label="What to allow" {...control('scope')}>
          <Stack gap="sm">
            <Radio value="call" label="This call only" description="Once, with exactly these arguments." />
            <Radio value="tool" label="This tool" description={freely} />
            <Radio
              value="integration"
              label={`Every tool of ${splitName(tool)?.integration}`}
              description="For a time, whatever would need this approval there."
            />
          </Stack>
        </Radio.Group>
        {scope !== 'call' && <NativeSelect label="For" data={TIMES} w="12rem" {...text('minutes')} />}
        <Failure error={deny.error} />
      </Form>
    </Card>
  );
}

function Request({ caller, tool, access, arguments: json, status, createdAt, expiresAt }: Approval) {
  return (
    <Card>
      <Facts
        of={{
          Tool: (
            <>
              <code>
                <Legible text={tool} />
              </code>{' '}
              <AccessTag access={access} />
            </>
          ),
          Caller: <Legible text={caller} />,
          Asked: <When at={createdAt} />,
          Expires: (status === 'pending' || status === 'approved') && <When at={expiresAt} />,
        }}
      />
      {json && hasInvisible(json) && (
        <Notice tone="warn" title="The arguments hold invisible characters">
          They are spelt out and highlighted below, and will be sent.
        </Notice>
      )}
      {json && <Code label="Arguments" text={indentJson(json)} exact />}
    </Card>
  );
}

export function ApprovalPage() {
  const { id = '' } = useParams();
  const query = useGet<Approval>(route`/approvals/${id}`, { live: true });
  const isPending = query.data?.status === 'pending';
  return (
    <Page
      title={isPending ? 'Approve this call?' : 'Approval'}
      lead={isPending && 'An agent wants to run a tool with these arguments. Nothing has been sent yet.'}
      parent={{ title: 'Approvals', href: '/approvals' }}
      narrow
    >
      <Loaded query={query}>
        {(approval) => (
          <>
            <Request {...approval} />
            {approval.status === 'pending' ? (
              <Decision {...approval} />
            ) : (
              <Ending status={approval.status} decidedBy={approval.decidedBy} />
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
