import { Button } from '@mantine/core';
import type { NamedScript, PlaygroundResult } from '@sluice/contracts';
import { RUN_SCRIPT_NAME } from '@sluice/contracts/names';
import { stringifyExact } from '@sluice/exact-json';
import { Link } from 'wouter';
import { CONSOLE_PATH, encodedPath, send, withQuery } from '../../api/client.ts';
import { useGet, useSubmit } from '../../api/queries.ts';
import { CodeInput, parseObjectField } from '../../ui/code-input.tsx';
import { DialogButton } from '../../ui/dialog.tsx';
import { useFields } from '../../ui/fields.ts';
import { Form } from '../../ui/form.tsx';
import { formatCount, formatDuration } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Notice, QueryResult } from '../../ui/states.tsx';
import { ScriptEditor } from '../scripts/editor.tsx';
import { ResultTextCard } from './result-text.tsx';

const EXAMPLE = `const pulls = await tools.github__list_pull_requests({ owner: 'acme', repo: 'shop' });
return pulls.filter((pull) => pull.draft).map((pull) => pull.number);`;
const SMALL_BUTTON = { size: 'xs', variant: 'default' };

function RunStatus({ result, onResume }: { result: PlaygroundResult; onResume(run: string): void }) {
  const { script, refusal, durationMs } = result;
  if (!script) return <Notice tone="bad" title={`The gateway answered ${refusal}`} />;
  const { run, status, calls, waitsFor } = script;
  const approval = /\/console\/approvals\/(\w+)/.exec(waitsFor ?? '')?.[1];
  const actions = (
    <>
      {approval && (
        <Button {...SMALL_BUTTON} component="a" href={`${CONSOLE_PATH}/approvals/${approval}`} target="_blank">
          Open the approval
        </Button>
      )}
      {status === 'paused' ? (
        <Button size="xs" onClick={() => onResume(run)}>
          Resume
        </Button>
      ) : (
        <Button {...SMALL_BUTTON} component={Link} href={withQuery('/audit', { run })}>
          Show its calls
        </Button>
      )}
    </>
  );
  const tone = status === 'done' ? 'good' : status === 'paused' ? 'warn' : 'bad';
  const title = status === 'done' ? `Done in ${formatDuration(durationMs)}` : status === 'paused' ? 'Paused' : 'Failed';
  return <Notice tone={tone} title={`${title}, with ${formatCount(calls, 'call')}`} action={actions} />;
}

function ScriptForm({ role, initialCode }: { role: string; initialCode: string }) {
  const { values, text } = useFields({ code: initialCode, input: '' });
  const call = useSubmit(async (resume?: string) => {
    const args = resume ? { resume } : { code: values.code, input: parseObjectField('The input', values.input) };
    const result = await send<PlaygroundResult>('POST', '/playground/call', {
      roles: [role],
      name: RUN_SCRIPT_NAME,
      arguments: stringifyExact(args),
    });
    return { role, result };
  });
  const result = call.data?.role === role && call.data.result;
  const save = (
    <DialogButton label="Save as a tool" button={{ variant: 'default' }} size="xl">
      {(close) => <ScriptEditor initialCode={values.code} close={close} />}
    </DialogButton>
  );
  return (
    <div className="page">
      <Card
        title="Script"
        subtitle="Its calls go to the real servers, writes included, and are recorded in the audit under your name."
        actions={save}
      >
        <Form mutation={{ ...call, mutate: () => call.mutate(undefined) }} submitLabel="Run the script">
          <CodeInput
            label="Code"
            description="The body of an async function, in JavaScript or TypeScript."
            placeholder={EXAMPLE}
            rows={12}
            required
            {...text('code')}
          />
          <CodeInput
            label="Input"
            description="A JSON object, which the code reads from input."
            rows={2}
            {...text('input')}
          />
        </Form>
      </Card>
      {result && (
        <>
          <RunStatus result={result} onResume={call.mutate} />
          <ResultTextCard
            title="What the agent reads"
            reading={result.shaped}
            tone={result.isError ? 'bad' : 'accent'}
          />
        </>
      )}
    </div>
  );
}

/** Starts with the code of the saved script `saved`, if that is given. */
export function Script({ role, saved }: { role: string; saved: string }) {
  const query = useGet<NamedScript>(encodedPath`/scripts/${saved}`, { enabled: saved !== '' });
  if (!saved) return <ScriptForm role={role} initialCode="" />;
  return <QueryResult query={query}>{({ code }) => <ScriptForm role={role} initialCode={code} />}</QueryResult>;
}
