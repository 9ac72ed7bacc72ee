import { TagsInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { send } from '../../api/client.ts';
import { useSingleMutation } from '../../api/queries.ts';
import { CodeInput, parseObjectField } from '../../ui/code-input.tsx';
import { useFields } from '../../ui/fields.ts';
import { Form } from '../../ui/form.tsx';
import { Notice } from '../../ui/states.tsx';
import { ToolInput } from '../../ui/tool-input.tsx';

interface Props<Reply> {
  path: string;
  /** Further members of the request. */
  body?: object;
  children(reply: Reply): ReactNode;
}

/** A call that rules or a hook are asked about. It is never run. */
export function SampleCallForm<Reply>({ path, body, children }: Props<Reply>) {
  const { values, text, control } = useFields<{ tool: string; json: string; email: string; groups: string[] }>({
    tool: '',
    json: '',
    email: '',
    groups: [],
  });
  const question = JSON.stringify([body, values]);
  const mutation = useSingleMutation({
    async mutationFn() {
      const { json, ...call } = values;
      const reply = await send<Reply>('POST', path, {
        ...body,
        ...call,
        arguments: parseObjectField('Arguments', json),
      });
      return { question, reply };
    },
  });
  // An edit to the call or to the rules makes the last decision meaningless.
  const answer = mutation.data?.question === question && mutation.data;
  return (
    <Form mutation={mutation} submitLabel="Decide">
      <ToolInput {...control('tool')} />
      <CodeInput label="Arguments" placeholder="{}" autosize {...text('json')} />
      <div className="fields">
        <TextInput label="Caller's e-mail address" {...text('email')} />
        <TagsInput label="Caller's groups" {...control('groups')} />
      </div>
      <div role="status">{answer && children(answer.reply)}</div>
    </Form>
  );
}

const TONES = { allow: 'good', ask: 'warn', deny: 'bad' } as const;
const TITLES = { allow: 'Allowed', ask: 'Needs approval', deny: 'Denied' };

export const DecisionNotice = ({ effect, children }: { effect: keyof typeof TONES; children?: ReactNode }) => (
  <Notice tone={TONES[effect]} title={TITLES[effect]}>
    {children}
  </Notice>
);
