import { Checkbox, NumberInput } from '@mantine/core';
import type { PlaygroundResult, ToolDetail } from '@sluice/contracts';
import { useState } from 'react';
import { encodedPath, send } from '../../api/client.ts';
import { useGet, useSubmit } from '../../api/queries.ts';
import { CodeInput } from '../../ui/code-input.tsx';
import { bindFields } from '../../ui/fields.ts';
import { Form } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { ToolInput, useToolNames } from '../../ui/tool-input.tsx';
import { useUrlFields } from '../../ui/url-state.ts';
import { CallResult } from './call-result.tsx';
import { blankArguments, DefinitionCard } from './definition.tsx';

export function Run({ role }: { role: string }) {
  const fields = useUrlFields({ tool: '', budget: '' });
  // Arguments may hold secrets, so they stay out of the URL.
  const [typedArguments, setTypedArguments] = useState<string>();
  const name = fields.values.tool.trim();
  const { data: tool } = useGet<ToolDetail>(encodedPath`/tools/${name}`, {
    enabled: useToolNames(name).includes(name),
  });
  const args = typedArguments ?? (tool ? blankArguments(tool.definition) : '{}');

  // A confirmation holds for one run of exactly this call.
  const callKey = JSON.stringify([role, name, args]);
  const [confirmedKey, setConfirmedKey] = useState<string>();
  const isConfirmed = confirmedKey === callKey;

  function callTool(name: string, args: string, allowDestructive = false) {
    const maxTokens = Number(fields.values.budget) || undefined;
    const body = { roles: [role], name, arguments: args, maxTokens, allowDestructive };
    return send<PlaygroundResult>('POST', '/playground/call', body);
  }
  const call = useSubmit(async () => {
    setConfirmedKey(undefined);
    return { role, name, result: await callTool(name, args, isConfirmed) };
  });
  const { control, errorAt } = bindFields(fields.values, fields.set, call.error);
  const confirmationError = errorAt('allowDestructive');
  const isDestructive = tool?.access === 'destructive' || confirmationError !== undefined;
  const result = call.data?.role === role && call.data.name === name && call.data.result;

  return (
    <div className="page">
      <div className="columns">
        <Card title="Call" subtitle="The call goes to the real server, and is recorded in the audit under your name.">
          <Form mutation={call} submitLabel="Run" danger={isDestructive}>
            <ToolInput {...control('tool')} />
            <CodeInput
              label="Arguments"
              rows={6}
              value={args}
              onChange={(event) => setTypedArguments(event.currentTarget.value)}
            />
            <NumberInput
              label="Token budget"
              placeholder="Default"
              suffix=" tokens"
              w="12rem"
              min={1}
              {...control('budget', 'maxTokens')}
            />
            {isDestructive && (
              <Checkbox
                label="I know that this may delete or overwrite real data"
                checked={isConfirmed}
                error={confirmationError}
                onChange={() => setConfirmedKey(isConfirmed ? undefined : callKey)}
              />
            )}
          </Form>
        </Card>
        {tool && <DefinitionCard {...tool} />}
      </div>
      {result && <CallResult key={call.submittedAt} result={result} callTool={callTool} />}
    </div>
  );
}
