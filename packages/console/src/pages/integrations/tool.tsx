import { Button, Divider, Group, NativeSelect, Stack, Switch } from '@mantine/core';
import type { IntegrationDetail, ToolDetail } from '@sluice/contracts';
import { fullName } from '@sluice/contracts/names';
import { stringifyExact, stringifyIndented } from '@sluice/exact-json';
import { Link } from 'wouter';
import { encodedPath, ifVersion, send, withQuery } from '../../api/client.ts';
import { notify, useAction, useGet, useIsAdmin } from '../../api/queries.ts';
import { EditForm } from '../../ui/form.tsx';
import { formatCount } from '../../ui/format.ts';
import { Notice, QueryResult } from '../../ui/states.tsx';
import { ACCESS_CLASSES, AccessTag, Tags } from '../../ui/tags.tsx';
import { CodeBlock } from '../../ui/text.tsx';
import { PhrasesInput, ToolsInput } from '../../ui/tool-input.tsx';
import { useForm } from '../../ui/use-form.ts';
import { patchIntegration } from './patch.ts';
import { ToolOverrides } from './tool-overrides.tsx';

interface Props {
  integration: IntegrationDetail;
  ownName: string;
}
type WithTool = Props & { tool: ToolDetail };

function DefaultArguments({ integration, ownName, tool: { defaults, suggestedDefaults } }: WithTool) {
  const change = { tools: { [ownName]: { defaults: defaults ? null : suggestedDefaults } } };
  const toggle = useAction(() => patchIntegration(integration.name, change), 'Saved.');
  if (!defaults && !suggestedDefaults) return null;
  const isFromFile = integration.source === 'file';
  const action = !isFromFile && (
    <Button size="xs" variant="default" loading={toggle.isPending} onClick={() => toggle.mutate()}>
      {defaults ? 'Remove' : 'Apply'}
    </Button>
  );
  return (
    <Notice
      tone={defaults ? 'plain' : 'warn'}
      title={defaults ? 'Default arguments' : 'Suggested limit'}
      action={action}
    >
      <p>
        {defaults
          ? 'These are used for arguments that a caller omits.'
          : 'Its results exceed the token budget. These defaults would make them smaller.'}
        {isFromFile && " They are set in the configuration file, under the tool's defaults."}
      </p>
      <code>{stringifyExact(defaults ?? suggestedDefaults)}</code>
    </Notice>
  );
}

function ToolSettingsForm({ integration: { name, source, version, settings }, ownName, tool }: WithTool) {
  const isAdmin = useIsAdmin();
  const helpers = settings.context ?? [];
  const form = useForm({
    saved: {
      enabled: !tool.disabled,
      aliases: tool.addedAliases,
      needs: tool.needs,
      access: settings.tools?.[ownName]?.access ?? '',
      isHelper: helpers.includes(ownName),
    },
    version,
    // Only edits are sent. An unchanged value may come from a pattern, and must not be copied to the tool's own entry.
    async submit(_values, { edits: { aliases, ...edits }, headers }) {
      if (Object.keys(edits).length > 0) {
        const { enabled, isHelper, needs, access } = edits;
        const others = helpers.filter((helper) => helper !== ownName);
        const context = isHelper === undefined ? undefined : [...others, ...(isHelper ? [ownName] : [])];
        const tools = {
          [ownName]: {
            needs,
            access: access === '' ? null : access,
            disabled: enabled === undefined ? undefined : !enabled,
          },
        };
        await patchIntegration(name, { context, tools }, headers);
      }
      if (aliases)
        await send('PUT', encodedPath`/tools/${tool.name}/aliases`, { aliases }, ifVersion(tool.aliasesVersion));
    },
    onSuccess: () => notify('Saved.'),
  });
  const { text, control, checkbox } = form;
  const isFromFile = source === 'file';

  return (
    <EditForm form={form}>
      <Switch
        label="Enabled"
        description="No caller can find or run a disabled tool, and only an admin can enable it again."
        disabled={isFromFile || (!isAdmin && tool.disabled)}
        {...checkbox('enabled')}
      />
      <PhrasesInput
        label="Aliases"
        description="Other words by which search finds it. Press Enter after each."
        {...control('aliases')}
      />
      {tool.aliases.length > 0 && (
        <p className="muted">
          From its settings: <Tags items={tool.aliases} />
        </p>
      )}
      <ToolsInput
        label="Needs"
        description="Tools that search returns with this one."
        within={[name]}
        disabled={isFromFile}
        {...control('needs')}
      />
      <NativeSelect
        label="Access class"
        data={[{ value: '', label: 'From its definition' }, ...ACCESS_CLASSES]}
        disabled={isFromFile}
        {...text('access')}
      />
      <Switch
        label="Context helper"
        description={`Search returns it with any tool of ${name}.`}
        disabled={isFromFile}
        {...checkbox('isHelper')}
      />
      {isFromFile && <p className="muted">All but the aliases are set in the configuration file.</p>}
    </EditForm>
  );
}

export function ToolPanel(props: Props) {
  const isAdmin = useIsAdmin();
  const query = useGet<ToolDetail>(encodedPath`/tools/${fullName(props.integration.name, props.ownName)}`, {
    poll: true,
  });
  return (
    <QueryResult query={query}>
      {(tool) => (
        <Stack>
          <Group gap="xs">
            <AccessTag access={tool.access} />
            <span className="muted">{formatCount(tool.tokens, 'token')} when listed</span>
            {isAdmin && (
              <Button
                component={Link}
                href={withQuery('/playground', { tool: tool.name })}
                ml="auto"
                size="xs"
                variant="default"
              >
                Try in the playground
              </Button>
            )}
          </Group>
          <p className="prose">{tool.description}</p>
          <DefaultArguments {...props} tool={tool} />
          <ToolSettingsForm {...props} tool={tool} />
          <Divider label="Overrides" labelPosition="left" />
          <ToolOverrides {...props} />
          <Divider label="Definition" labelPosition="left" />
          <CodeBlock label="Definition" text={stringifyIndented(tool.definition)} />
        </Stack>
      )}
    </QueryResult>
  );
}
