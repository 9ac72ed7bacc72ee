import { NativeSelect, PasswordInput, Textarea, TextInput } from '@mantine/core';
import { send } from '../../api/client.ts';
import { notify, useSession } from '../../api/queries.ts';
import { EditForm } from '../../ui/form.tsx';
import { undefinedIfEmpty } from '../../ui/format.ts';
import { NameInput } from '../../ui/inputs.tsx';
import { ChoicesInput } from '../../ui/list-inputs.tsx';
import { useForm } from '../../ui/use-form.ts';

const KINDS = [
  { value: 'url', label: 'An MCP server' },
  { value: 'openapi', label: "A REST API's OpenAPI document" },
];
const CREDENTIALS = [
  { value: '', label: 'None' },
  { value: 'oauth', label: 'Each person signs in' },
  { value: 'token', label: 'Each person enters a token' },
  { value: 'header', label: 'One token for everybody' },
];

export function ProposalForm({ close }: { close(): void }) {
  const groups = useSession().data?.principal?.person?.groups ?? [];
  const owners: string[] = [];
  const form = useForm({
    saved: { name: '', kind: 'url', address: '', credential: '', token: '', owners, reason: '' },
    submit({ name, kind, address, credential, token, owners, reason }) {
      const auth =
        credential === 'header'
          ? { headers: { Authorization: `Bearer ${token}` } }
          : credential && { auth: { type: credential } };
      return send('POST', '/proposals', {
        name,
        reason,
        settings: { [kind]: address.trim(), ...auth, owners: undefinedIfEmpty(owners) },
      });
    },
    onSuccess() {
      notify('Proposed. An admin will decide.');
      close();
    },
  });
  const { values, text, control } = form;
  return (
    <EditForm form={form} submitLabel="Propose">
      <NameInput data-autofocus {...text('name')} />
      <NativeSelect label="Kind" data={KINDS} {...text('kind')} />
      <TextInput
        label="URL"
        description="Admins see it whole. Sluice does not contact it until one approves."
        required
        {...text('address', 'settings.url', 'settings.openapi')}
      />
      <NativeSelect label="Credential" data={CREDENTIALS} {...text('credential')} />
      {values.credential === 'header' && (
        <PasswordInput
          label="Token"
          description="Sent as a bearer token. It is never shown again."
          autoComplete="off"
          required
          {...text('token', 'settings.headers')}
        />
      )}
      <ChoicesInput
        label="Owners"
        description="Those of your groups that will manage it."
        data={groups}
        {...control('owners', 'settings.owners')}
      />
      <Textarea label="What it is for" maxLength={2000} {...text('reason')} />
    </EditForm>
  );
}
