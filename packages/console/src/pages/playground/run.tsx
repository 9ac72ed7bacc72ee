import { Button, Checkbox, NumberInput, Textarea } from '@mantine/core';
import type { PlaygroundResult, ToolDetail } from '@sluice/contracts';
import { BUILT_IN, fullName } from '@sluice/contracts/names';
import { useState } from 'react';
import { CONSOLE_PATH, route, send } from '../../api/client.ts';
import { useChange, useGet } from '../../api/queries.ts';
import { Form, useDraft } from '../../ui/form.tsx';
import { duration, share } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { ToolInput, useToolNames } from '../../ui/tool-input.tsx';
import { blankArguments, Parameters } from './parameters.tsx';
import { ReadingCard } from './reading.tsx';

const READ_RESULT = fullName(BUILT_IN, 'read_result');

function Verdict({ refusal, isError, raw, shaped, durationMs }: PlaygroundResult) {
  if (refusal === 'approval_pending') {
    const id = /\/console\/approvals\/([\w-]+)/.exec(shaped.text)?.[1];
    const review = (
      <Button component="a" href={`${CONSOLE_PATH}/approvals/${id}`} target="_blank" size="xs" variant="default">
        Open the approval
      </Button>
    );
    return (
      <Notice tone="warn" title="This role needs an approval" action={review}>
        Decide it in another tab, then run the same call again.
      </Notice>
    );
  }
  if (isError)
    return (
      <Notice tone="bad" title={refusal ? `The gateway answered ${refusal}` : 'The tool answered with an error'} />
    );
  const saving =
    raw &&
    raw.tokens > shaped.tokens &&
    `Shaping saved ${share(raw.tokens - shaped.tokens, raw.tokens)} of its tokens.`;
  return (
    <Notice tone="good" title={`Answered in ${duration(durationMs)}`}>
      {saving}
    </Notice>
  );
}

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });

function Result({ result, onRead }: { result: PlaygroundResult; onRead(args: string): void }) {
  const { raw, shaped, next, isError } = result;
  return (
    <div className="page" ref={reveal}>
      <Verdict {...result} />
      <div className="columns">
        {raw && <ReadingCard title="What the upstream returned" reading={raw} tone="plain" />}
        <ReadingCard title="What the agent reads" reading={shaped} tone={isError ? 'bad' : 'accent'}>
          {next && (
            <Button variant="default" onClick={() => onRead(next)}>
              Read the next page
            </Button>
          )}
        </ReadingCard>
      </div>
    </div>
  );
}

export function Run({ role, initialTool }: { role: string; initialTool: string }) {
  const { values, control } = useDraft({ name: initialTool, maxTokens: '' });
  const [typed, setTyped] = useState<string>();
  const { name, maxTokens } = values;
  const { data: tool } = useGet<ToolDetail>(route`/tools/${name}`, { enabled: useToolNames(name).includes(name) });
  const args = typed ?? (tool ? blankArguments(tool.definition) : '{}');

  const call = useChange((call: { name: string; arguments: string }) =>
    send<PlaygroundResult>('POST', '/playground/call', { roles: [role], ...call, maxTokens: maxTokens || undefined }),
  );
  const isDestructive = tool?.access === 'destructive';
  const run = () => call.mutate({ name, arguments: args });

  return (
    <div className="page">
      <div className="columns">
        <Card title="Call" lead="It reaches the real server, and the audit has it under your name.">
          <Form change={{ ...call, mutate: run }} submit="Run" danger={isDestructive}>
            <ToolInput {...control('name')} />
            <Textarea
              label="Arguments"
              className="literal"
              rows={6}
              resize="vertical"
              spellCheck={false}
              value={args}
              onChange={(event) => setTyped(event.currentTarget.value)}
            />
            <NumberInput
              label="Budget"
              placeholder="Default"
              suffix=" tokens"
              w="12rem"
              min={1}
              {...control('maxTokens')}
            />
            {isDestructive && (
              <Checkbox key={name} label="I know that this may delete or overwrite real data" required />
            )}
          </Form>
        </Card>
        {tool && <Parameters {...tool} />}
      </div>
      {call.data && (
        <Result result={call.data} onRead={(next) => call.mutate({ name: READ_RESULT, arguments: next })} />
      )}
    </div>
  );
}
