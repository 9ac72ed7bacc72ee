import { Textarea } from '@mantine/core';
import type { IntegrationDetail } from '@sluice/contracts';
import { isObject, stringifyExact } from '@sluice/exact-json';
import { notify, useIsAdmin } from '../../api/queries.ts';
import { CodeInput, parseObjectField } from '../../ui/code-input.tsx';
import { EditForm } from '../../ui/form.tsx';
import { useForm } from '../../ui/use-form.ts';
import { patchIntegration } from './patch.ts';

/** The merge patch that turns one value into another: it names each member that is gone, with null. */
function toMergePatch(before: unknown, after: unknown): unknown {
  if (!isObject(before) || !isObject(after)) return after ?? null;
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  return Object.fromEntries([...names].map((name) => [name, toMergePatch(before[name], after[name])]));
}

/** Edits the tool's own entry. What a pattern sets for it is left alone. */
export function ToolOverrides({ integration, ownName }: { integration: IntegrationDetail; ownName: string }) {
  const { name, source, version, settings } = integration;
  const isAdmin = useIsAdmin();
  const own = settings.tools?.[ownName];
  const form = useForm({
    saved: { description: own?.description ?? '', fixed: own?.fixed ? stringifyExact(own.fixed) : '' },
    version,
    async submit({ description, fixed }, { headers }) {
      const change = {
        description: description.trim() || null,
        fixed: toMergePatch(own?.fixed, parseObjectField('Fixed arguments', fixed)),
      };
      await patchIntegration(name, { tools: { [ownName]: change } }, headers);
    },
    onSuccess: () => notify('Saved.'),
  });
  return (
    <EditForm form={form} readOnly={source === 'file'} submitLabel="Save overrides">
      <Textarea
        label="Description for agents"
        description="Replaces the tool's own, for search too."
        autosize
        {...form.text('description')}
      />
      <CodeInput
        label="Fixed arguments"
        description="A JSON object. Agents do not see these, and they are always sent."
        placeholder='{"project": "OPS"}'
        autosize
        disabled={!isAdmin}
        {...form.text('fixed')}
      />
    </EditForm>
  );
}
