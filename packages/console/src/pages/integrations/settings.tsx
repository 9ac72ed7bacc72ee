import { NativeSelect, NumberInput, Switch, TextInput } from '@mantine/core';
import type { IntegrationDetail } from '@sluice/contracts';
import { announce, useChange } from '../../api/queries.ts';
import { Form, useDraft } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { RateLimitFields, rateLimitOf, rateValues } from '../../ui/rate-limit.tsx';
import { FromFile } from '../../ui/states.tsx';
import { WordsInput } from '../../ui/tool-input.tsx';
import { patchIntegration } from './patch.ts';
import { SecretsInput, TargetInput, WAYS } from './server-fields.tsx';

type Props = { integration: IntegrationDetail };

const ISOLATIONS = [
  { value: 'caller', label: 'One for each caller' },
  { value: 'shared', label: 'One for all' },
];
const REVIEWS = [
  { value: 'widening', label: 'Changes that widen access' },
  { value: 'all', label: 'Every new or changed tool' },
];

function Behaviour({ integration: { name, source, settings } }: Props) {
  const { values, set, text, control } = useDraft({
    description: settings.description ?? '',
    aliases: settings.aliases ?? [],
    isolation: settings.isolation ?? 'caller',
    review: settings.review ?? 'widening',
    timeoutMs: settings.timeoutMs ?? '',
    concurrency: settings.concurrency ?? '',
    disabled: settings.disabled ?? false,
  });
  const rate = useDraft(rateValues(settings.rateLimit));
  const patch = {
    ...values,
    timeoutMs: values.timeoutMs || null,
    concurrency: values.concurrency || null,
    rateLimit: rateLimitOf(rate.values) ?? null,
  };
  const save = useChange(
    () => patchIntegration(name, patch),
    () => announce('Saved.'),
  );
  return (
    <Card title="Behaviour">
      <Form change={save} submit="Save" readOnly={source === 'file'}>
        <Switch
          label="Serve its tools"
          checked={!values.disabled}
          onChange={() => set({ disabled: !values.disabled })}
        />
        <TextInput label="Description" description="What it is for. Search reads this too." {...text('description')} />
        <WordsInput label="Aliases" description="Other names of the product." {...control('aliases')} />
        <NativeSelect label="Process or session" data={ISOLATIONS} {...text('isolation')} />
        <NativeSelect label="Hold for review" data={REVIEWS} {...text('review')} />
        <div className="fields">
          <NumberInput label="Timeout" placeholder="Default" suffix=" ms" min={1} {...control('timeoutMs')} />
          <NumberInput label="Calls at once" placeholder="Default" min={1} {...control('concurrency')} />
        </div>
        <div className="fields">
          <RateLimitFields draft={rate} />
        </div>
      </Form>
    </Card>
  );
}

/** What is stored here is never sent back, so an empty field leaves it as it is. */
function Server({ integration: { name, source, transport, target, secretNames } }: Props) {
  const way = WAYS[transport === 'stdio' ? 'command' : 'url'];
  const blank = { target: '', secrets: '' };
  const { values, set, text } = useDraft(blank);
  const save = useChange(
    async () =>
      patchIntegration(name, { ...(values.target && way.targetOf(values.target)), ...way.secretsOf(values.secrets) }),
    () => {
      announce('Saved.');
      set(blank);
    },
  );
  const stored = secretNames.length > 0 ? `Stored: ${secretNames.join(', ')}. ` : '';
  const moving = transport !== 'stdio' && 'A move to another origin leaves the stored headers behind.';
  return (
    <Card title="Server" lead="An empty field keeps what is stored.">
      <Form change={save} submit="Update" readOnly={source === 'file'}>
        <TargetInput {...way.target} placeholder={target} description={moving} {...text('target')} />
        <SecretsInput
          {...way.secrets}
          description={`${stored}A line adds one, or replaces the one of its name.`}
          {...text('secrets')}
        />
      </Form>
    </Card>
  );
}

export const Settings = (props: Props) => (
  <>
    {props.integration.source === 'file' && <FromFile />}
    <div className="columns">
      <Behaviour {...props} />
      <Server {...props} />
    </div>
  </>
);
