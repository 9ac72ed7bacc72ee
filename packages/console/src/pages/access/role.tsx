import { Button, TextInput } from '@mantine/core';
import type { NamedRole, Rule } from '@sluice/contracts';
import { ShieldOff } from 'lucide-react';
import { Link, useLocation, useParams } from 'wouter';
import { route, send, withQuery } from '../../api/client.ts';
import { announce, useChange, useList } from '../../api/queries.ts';
import { ADDS } from '../../ui/dialog.tsx';
import { assertFree, Form, NameInput, useDraft } from '../../ui/form.tsx';
import { Card, Page } from '../../ui/layout.tsx';
import { RateLimitFields, rateLimitOf, rateValues } from '../../ui/rate-limit.tsx';
import { Remove } from '../../ui/remove.tsx';
import { Empty, FromFile, Loaded, Notice } from '../../ui/states.tsx';
import { ReachPreview } from './reach.tsx';
import { RuleEditor } from './rule.tsx';

const NEW_RULE: Rule = { effect: 'allow', access: ['read'] };

function Editor({ role, roles }: { role: NamedRole | undefined; roles: NamedRole[] }) {
  const [, navigate] = useLocation();
  const { values, set, text } = useDraft({
    name: role?.name ?? '',
    description: role?.description ?? '',
    rules: role?.rules ?? [NEW_RULE],
  });
  const rate = useDraft(rateValues(role?.rateLimit));
  const { name, description, rules } = values;
  const isFixed = role && role.source !== 'api';

  async function store() {
    if (!role) assertFree(name, roles);
    await send('PUT', route`/roles/${name}`, {
      description: description || undefined,
      rules,
      rateLimit: rateLimitOf(rate.values),
    });
    announce(`Saved ${name}.`);
    navigate('/roles');
  }
  const save = useChange(store);

  return (
    <div className="columns">
      <Card title="Rules" lead="The strictest rule that matches wins: deny, then ask, then allow.">
        <Form change={save} submit="Save" readOnly={isFixed}>
          {!role && <NameInput {...text('name')} />}
          <TextInput label="Description" {...text('description')} />
          {[...rules.entries()].map(([position, rule]) => (
            <RuleEditor
              key={position}
              rule={rule}
              onChange={(changed) => set({ rules: rules.with(position, changed) })}
              onRemove={isFixed ? undefined : () => set({ rules: rules.toSpliced(position, 1) })}
            />
          ))}
          {!isFixed && (
            <Button variant="default" {...ADDS} onClick={() => set({ rules: [...rules, NEW_RULE] })}>
              Add rule
            </Button>
          )}
          <div className="fields">
            <RateLimitFields draft={rate} />
          </div>
        </Form>
      </Card>
      <ReachPreview rules={rules} />
    </div>
  );
}

function Actions({ name, source }: NamedRole) {
  return (
    <>
      {source === 'api' && (
        <Remove list="/roles" name={name}>
          Its rules are deleted. A role that a key still has cannot be removed.
        </Remove>
      )}
      <Button component={Link} href={withQuery('/playground', { role: name })} variant="default">
        Try in the playground
      </Button>
    </>
  );
}

export function RolePage() {
  const { name } = useParams();
  const query = useList<NamedRole>('/roles');
  const role = query.data?.find((each) => each.name === name);
  return (
    <Page
      title={name ?? 'New role'}
      parent={{ title: 'Roles', href: '/roles' }}
      actions={role && <Actions {...role} />}
    >
      {role?.source === 'file' && <FromFile />}
      {role?.source === 'built-in' && <Notice>This role is built in. For other rules, create one of your own.</Notice>}
      <Loaded query={query}>
        {(roles) =>
          name && !role ? (
            <Empty icon={ShieldOff} title="There is no such role" />
          ) : (
            <Editor key={JSON.stringify(role)} role={role} roles={roles} />
          )
        }
      </Loaded>
    </Page>
  );
}
