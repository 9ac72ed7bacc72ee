import { Button, Checkbox, Stack } from '@mantine/core';
import type { ImportedIntegration, Page } from '@sluice/contracts';
import { useState } from 'react';
import { useCancellation } from '../../api/cancellation.ts';
import { send } from '../../api/client.ts';
import { notify, useSubmit } from '../../api/queries.ts';
import { CodeInput } from '../../ui/code-input.tsx';
import { Form } from '../../ui/form.tsx';
import { formatCount } from '../../ui/format.ts';
import { Notice } from '../../ui/states.tsx';
import { TestResult } from './test-result.tsx';

const EXAMPLE = `{
  "mcpServers": {
    "memory": { "command": "npx", "args": ["-y", "@modelcontextprotocol/server-memory"] }
  }
}`;

const isUsable = ({ error, trial }: ImportedIntegration) => !error && trial?.ok !== false;

function ServerChoice({ name, error, trial }: ImportedIntegration) {
  if (error) {
    return (
      <Notice tone="bad" title={`${name} cannot be added`}>
        {error}
      </Notice>
    );
  }
  return (
    <Stack gap={6}>
      <Checkbox value={name} label={trial?.ok === false ? `Add ${name} anyway` : `Add ${name}`} />
      {trial ? (
        <TestResult name={name} trial={trial} />
      ) : (
        <Notice title={`${name} is disabled, so it was not tested`} />
      )}
    </Stack>
  );
}

/** Tests each server of a client's configuration, and then adds the chosen ones. */
export function PasteServers({ close }: { close(): void }) {
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<string[]>([]);
  const cancellation = useCancellation();
  const request = (options: object, signal?: AbortSignal) =>
    send<Page<ImportedIntegration>>('POST', '/integrations/import', { text, ...options }, {}, signal);

  const test = useSubmit(
    () => request({ dryRun: true, test: true, partial: true }, cancellation.start()),
    ({ items }) => setChosen(items.filter(isUsable).map(({ name }) => name)),
  );
  const found = test.data?.items;
  const add = useSubmit(
    () => request({ only: chosen }),
    () => {
      const failing = found?.filter((server) => chosen.includes(server.name) && !isUsable(server)) ?? [];
      const warning = failing.length > 0 ? ` Not working yet: ${failing.map(({ name }) => name).join(', ')}.` : '';
      notify(`Added ${formatCount(chosen.length, 'integration')}.${warning}`);
      close();
    },
  );
  const canAdd = found && chosen.length > 0;
  const otherButton = test.isPending ? (
    <Button variant="default" onClick={cancellation.cancel}>
      Cancel the test
    </Button>
  ) : (
    canAdd && (
      <Button variant="default" onClick={() => test.mutate()}>
        Test again
      </Button>
    )
  );

  return (
    <Form
      mutation={canAdd ? add : test}
      submitLabel={canAdd ? `Add ${formatCount(chosen.length, 'integration')}` : 'Test'}
      unsaved={text !== ''}
      extraButtons={otherButton}
    >
      <CodeInput
        label="Configuration"
        description="The file of Claude Desktop, Claude Code, Cursor, VS Code, Codex, Gemini CLI or another client, as it is."
        rows={9}
        placeholder={EXAMPLE}
        required
        readOnly={test.isPending}
        value={text}
        onChange={(event) => {
          setText(event.currentTarget.value);
          test.reset();
          add.reset();
        }}
      />
      {found && (
        <Checkbox.Group aria-label="Servers to add" value={chosen} onChange={setChosen}>
          <Stack>
            {found.map((server) => (
              <ServerChoice key={server.name} {...server} />
            ))}
          </Stack>
        </Checkbox.Group>
      )}
    </Form>
  );
}
