import { NativeSelect, NumberInput, Stack, Switch, TextInput } from '@mantine/core';
import type { IntegrationDetail } from '@sluice/contracts';
import { notify, useIsAdmin } from '../../api/queries.ts';
import { EditForm } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { MaskFields, maskValues, toMask } from '../../ui/mask-fields.tsx';
import { RateLimitFields, rateLimitValues, toRateLimit } from '../../ui/rate-limit.tsx';
import { FromFileNotice } from '../../ui/states.tsx';
import { PhrasesInput } from '../../ui/tool-input.tsx';
import { useForm } from '../../ui/use-form.ts';
import { OperationSettings } from './operation-settings.tsx';
import { patchIntegration } from './patch.ts';
import { ServerSettings } from './server-settings.tsx';

type Props = { integration: IntegrationDetail };

const ISOLATIONS = [
  { value: 'caller', label: 'One for each caller' },
  { value: 'shared', label: 'One for all' },
];
const REVIEWS = [
  { value: 'widening', label: 'Changes that widen access' },
  { value: 'all', label: 'Every new or changed tool' },
];

function BehaviourForm({ integration: { name, source, version, settings, transport } }: Props) {
  const isAdmin = useIsAdmin();
  const form = useForm({
    saved: {
      description: settings.description ?? '',
      aliases: settings.aliases ?? [],
      isolation: settings.isolation ?? 'caller',
      review: settings.review ?? 'widening',
      timeoutMs: settings.timeoutMs ?? '',
      concurrency: settings.concurrency ?? '',
      enabled: !settings.disabled,
      apps: settings.apps ?? false,
      ...rateLimitValues(settings.rateLimit),
    },
    version,
    submit({ enabled, calls, seconds, ...values }, { headers }) {
      const patch = {
        ...values,
        disabled: !enabled,
        apps: values.apps || null,
        timeoutMs: values.timeoutMs || null,
        concurrency: values.concurrency || null,
        rateLimit: toRateLimit({ calls, seconds }) ?? null,
      };
      return patchIntegration(name, patch, headers);
    },
    onSuccess: () => notify('Saved.'),
  });
  const { text, control, checkbox } = form;
  return (
    <Card title="Behaviour">
      <EditForm form={form} readOnly={source === 'file'}>
        <Switch
          label="Enabled"
          description={isAdmin ? undefined : 'Once it is disabled, only an admin can enable it.'}
          disabled={!isAdmin && settings.disabled}
          {...checkbox('enabled')}
        />
        <TextInput
          label="Description"
          description="What it is for. Tool search also uses this text."
          {...text('description')}
        />
        <PhrasesInput label="Aliases" description="Other names of the product." {...control('aliases')} />
        <NativeSelect label="Process or session" data={ISOLATIONS} disabled={!isAdmin} {...text('isolation')} />
        {transport !== 'openapi' && (
          <Switch
            label="Declare MCP Apps"
            description="For a server that offers its pages only to clients that declare them."
            disabled={!isAdmin}
            {...checkbox('apps')}
          />
        )}
        <NativeSelect label="Hold for review" data={REVIEWS} disabled={!isAdmin} {...text('review')} />
        <div className="fields">
          <NumberInput label="Timeout" placeholder="Default" suffix=" ms" min={1} {...control('timeoutMs')} />
          <NumberInput label="Concurrent calls" placeholder="Default" min={1} {...control('concurrency')} />
        </div>
        <div className="fields">
          <RateLimitFields form={form} />
        </div>
      </EditForm>
    </Card>
  );
}

function MaskForm({ integration: { name, source, version, settings } }: Props) {
  const isAdmin = useIsAdmin();
  const form = useForm({
    saved: maskValues(settings.mask),
    version,
    submit(values, { headers }) {
      const mask = toMask(values);
      const members = { kinds: mask?.kinds ?? null, fields: mask?.fields ?? null, patterns: mask?.patterns ?? null };
      return patchIntegration(name, { mask: mask ? members : null }, headers);
    },
    onSuccess: () => notify('Saved.'),
  });
  return (
    <Card title="Masking" subtitle="For every caller. Its own credential is always masked.">
      <EditForm form={form} readOnly={source === 'file' || !isAdmin} submitLabel="Save mask">
        <MaskFields form={form} />
      </EditForm>
    </Card>
  );
}

export const Settings = (props: Props) => (
  <>
    {props.integration.source === 'file' && <FromFileNotice />}
    <div className="columns">
      <BehaviourForm {...props} />
      <Stack gap="1.25rem">
        <ServerSettings {...props} />
        {props.integration.transport === 'openapi' && <OperationSettings {...props} />}
        <MaskForm {...props} />
      </Stack>
    </div>
  </>
);
