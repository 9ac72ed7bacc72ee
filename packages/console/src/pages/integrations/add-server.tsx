import { Button, TextInput } from '@mantine/core';
import type { IntegrationSettings, Trial } from '@sluice/contracts';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { route, send } from '../../api/client.ts';
import { useChange } from '../../api/queries.ts';
import { Form, NameInput, useDraft } from '../../ui/form.tsx';
import { AuthFields, authOf, NO_AUTH } from './auth-fields.tsx';
import { SecretsInput, TargetInput, WAYS } from './server-fields.tsx';
import { TrialOutcome } from './trial.tsx';

type Step = 'test' | 'test and add' | 'add';

export function AddServer({ by }: { by: keyof typeof WAYS }) {
  const way = WAYS[by];
  const [, navigate] = useLocation();
  const draft = useDraft({ target: '', secrets: '', description: '' });
  const signIn = useDraft(NO_AUTH);
  const [ownName, setName] = useState<string>();
  const [tested, setTested] = useState<{ trial: Trial; input: string }>();

  const { target, secrets, description } = draft.values;
  const name = ownName ?? way.nameFor(target);
  const auth = authOf(signIn.values);
  const input = `${target}\n${secrets}`;
  // A server that needs a sign-in lists nothing until someone has signed in, so it cannot be tested first.
  const trial = !auth && tested?.input === input ? tested.trial : undefined;

  const change = useChange(async (step: Step) => {
    const server: IntegrationSettings = { ...way.targetOf(target), ...way.secretsOf(secrets) };
    if (step !== 'add') {
      const trial = await send<Trial>('POST', '/integrations/test', server);
      setTested({ trial, input });
      if (step === 'test' || !trial.ok) return;
    }
    const settings = { ...server, auth, description: description || undefined };
    await send('PUT', route`/integrations/${name}`, settings, { 'if-none-match': '*' });
    navigate(`/integrations/${name}`);
  });

  const button = (step: Step, label: string, isReady: boolean) => (
    <Button variant="default" disabled={!isReady || change.isPending} onClick={() => change.mutate(step)}>
      {label}
    </Button>
  );
  const isKnown = auth || trial?.ok;
  return (
    <Form
      change={{ ...change, mutate: () => change.mutate(isKnown ? 'add' : 'test and add') }}
      submit={isKnown ? 'Add' : 'Test and add'}
      beside={!auth && button('test', 'Test', target !== '')}
    >
      <TargetInput {...way.target} {...draft.text('target')} required data-autofocus />
      <NameInput value={name} onChange={(event) => setName(event.currentTarget.value)} />
      <TextInput
        label="Description"
        description="What it is for. Search reads this too."
        {...draft.text('description')}
      />
      <SecretsInput {...way.secrets} {...draft.text('secrets')} />
      <AuthFields draft={signIn} isCommand={by === 'command'} />
      {trial && <TrialOutcome name="The server" trial={trial} action={button('add', 'Add anyway', name !== '')} />}
    </Form>
  );
}
