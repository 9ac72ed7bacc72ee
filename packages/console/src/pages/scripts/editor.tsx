import { TextInput } from '@mantine/core';
import type { NamedScript } from '@sluice/contracts';
import { stringifyIndented } from '@sluice/exact-json';
import { encodedPath, send } from '../../api/client.ts';
import { CodeInput, parseObjectField } from '../../ui/code-input.tsx';
import { ItemForm } from '../../ui/named-item.tsx';
import { useForm } from '../../ui/use-form.ts';

interface Props {
  script?: NamedScript;
  /** The code that a new script starts with. */
  initialCode?: string;
  close(): void;
}

export function ScriptEditor({ script, initialCode = '', close }: Props) {
  const form = useForm({
    saved: {
      name: script?.name ?? '',
      description: script?.description ?? '',
      inputSchema: script?.inputSchema ? stringifyIndented(script.inputSchema) : '',
      code: script?.code ?? initialCode,
    },
    version: script?.version,
    submit: async ({ name, description, inputSchema, code }, { headers }) =>
      send(
        'PUT',
        encodedPath`/scripts/${name}`,
        { description, inputSchema: parseObjectField('The input schema', inputSchema), code },
        headers,
      ),
    onSuccess: close,
  });
  const { text } = form;
  return (
    <ItemForm item={script} form={form}>
      <TextInput
        label="Description"
        description="What it does and returns. Search reads this."
        required
        {...text('description')}
      />
      <CodeInput
        label="Code"
        description="The body of an async function. It reads its arguments from input."
        rows={12}
        required
        {...text('code')}
      />
      <CodeInput
        label="Input schema"
        description="JSON Schema of its arguments."
        placeholder='{"properties": {"repo": {"type": "string"}}, "required": ["repo"]}'
        rows={5}
        {...text('inputSchema')}
      />
    </ItemForm>
  );
}
