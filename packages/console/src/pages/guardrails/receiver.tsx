// What the pages of hooks and webhooks have in common.

import { Button, Checkbox, Textarea, TextInput } from '@mantine/core';
import type { NamedHook, NamedWebhook } from '@sluice/contracts';
import { encodedPath, type RequestHeaders, send } from '../../api/client.ts';
import { ROW_BUTTON } from '../../ui/dialog.tsx';
import type { Fields } from '../../ui/fields.ts';
import { TitleCell } from '../../ui/table.tsx';
import { SourceTag, Tag } from '../../ui/tags.tsx';
import { parseHeaders } from '../integrations/server-input.ts';

type Item = NamedHook | NamedWebhook;

const SECRET_BYTES = 32;

/** The gateway never shows the address, the secret or the headers, so these are empty until they are to be changed. */
export const receiverValues = (item?: Item) => ({
  name: item?.name ?? '',
  url: '',
  secret: '',
  headers: '',
  removeHeaders: false,
});
type Values = ReturnType<typeof receiverValues>;

const generateSecret = () =>
  `whsec_${btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(SECRET_BYTES))))}`;

/** Creates the item, or patches it so that the secrets which were left empty are kept. */
export function saveReceiver(
  list: '/hooks' | '/webhooks',
  item: Item | undefined,
  { name, url, secret, headers, removeHeaders }: Values,
  options: object,
  conditions: RequestHeaders,
) {
  const secrets = {
    url: url.trim() || undefined,
    secret: secret || undefined,
    headers: parseHeaders(headers) ?? (removeHeaders ? null : undefined),
  };
  const cleared = Object.entries(options).map(([key, value]) => [key, item ? (value ?? null) : value]);
  const body = { ...secrets, ...Object.fromEntries(cleared) };
  return send(item ? 'PATCH' : 'PUT', list + encodedPath`/${name}`, body, conditions);
}

export function ReceiverFields({
  item,
  form,
}: {
  item?: Item;
  form: Pick<Fields<Values>, 'text' | 'set' | 'checkbox'>;
}) {
  const { text, set } = form;
  const kept = (names: string) => `Leave it empty to keep ${names}.`;
  return (
    <>
      <TextInput
        label="URL"
        type="url"
        required={!item}
        placeholder={item?.target ?? 'https://'}
        description={item && kept('the present one')}
        autoComplete="off"
        {...text('url')}
      />
      <TextInput
        label="Signing secret"
        description={item?.signed ? kept('the present one') : 'Copy it to the receiver now: it is not shown again.'}
        autoComplete="off"
        spellCheck={false}
        rightSectionWidth={90}
        rightSection={
          <Button {...ROW_BUTTON} onClick={() => set({ secret: generateSecret() })}>
            Generate
          </Button>
        }
        {...text('secret')}
      />
      <Textarea
        label="Headers"
        description={item?.headerNames.length ? kept(item.headerNames.join(', ')) : 'One on each line, as Name: value.'}
        autosize
        spellCheck={false}
        {...text('headers')}
      />
      {item && item.headerNames.length > 0 && (
        <Checkbox label="Remove the stored headers" {...form.checkbox('removeHeaders')} />
      )}
    </>
  );
}

export const ReceiverCell = ({ name, source, target, signed, needsSignature }: Item & { needsSignature: boolean }) => (
  <TitleCell subtitle={target}>
    {name} <SourceTag source={source} />
    {needsSignature && !signed && <Tag tone="warn">unsigned</Tag>}
  </TitleCell>
);
