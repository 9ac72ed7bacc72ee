import { MultiSelect, NativeSelect, Select, TextInput } from '@mantine/core';
import type { IssuedKey } from '@sluice/contracts';
import { send } from '../../api/client.ts';
import { useChange } from '../../api/queries.ts';
import { ADDS, Dialog } from '../../ui/dialog.tsx';
import { Form, useDraft } from '../../ui/form.tsx';
import { ReachSummary } from '../access/reach.tsx';
import { usePeople } from './people.ts';
import { Issued } from './snippets.tsx';

const DAY_MS = 86_400_000;
const LIVES = [
  { value: '', label: 'Never' },
  ...['7', '30', '90', '365'].map((value) => ({ value, label: `In ${value} days` })),
];

interface Props {
  /** An admin's keys, which may be for anybody, or a person's own. */
  path: '/keys' | '/me/keys';
  /** The roles to choose from. */
  roles: string[];
}

function KeyForm({ path, roles, close }: Props & { close(): void }) {
  const isAdmin = path === '/keys';
  const firstRoles = isAdmin || roles.includes('standard') ? ['standard'] : roles;
  const { values, text, control } = useDraft({ name: '', roles: firstRoles, days: '', person: '' });
  const people = usePeople(isAdmin);
  const create = useChange(() => {
    const { days, person, ...key } = values;
    const expiresAt = days ? new Date(Date.now() + Number(days) * DAY_MS) : undefined;
    return send<IssuedKey>('POST', path, { ...key, expiresAt, person: person || undefined });
  });
  if (create.data) return <Issued issued={create.data} close={close} />;
  return (
    <Form change={create} submit="Create">
      <TextInput
        label="Name"
        description="The audit shows its calls under this name."
        placeholder="Claude Code on my laptop"
        maxLength={200}
        required
        data-autofocus
        {...text('name')}
      />
      <MultiSelect label="Roles" data={roles} required={values.roles.length === 0} {...control('roles')} />
      {isAdmin && values.roles.length > 0 && <ReachSummary of={{ roles: values.roles }} />}
      <div className="fields">
        <NativeSelect label="Expires" data={LIVES} {...text('days')} />
        {isAdmin && (
          <Select
            label="Acts as"
            placeholder="Nobody"
            description="It then uses this person's connections."
            searchable
            clearable
            data={people}
            {...control('person')}
            value={values.person || null}
          />
        )}
      </div>
    </Form>
  );
}

export const NewKey = (props: Props) => (
  <Dialog label="Create key" button={ADDS} linked>
    {(close) => <KeyForm {...props} close={close} />}
  </Dialog>
);
