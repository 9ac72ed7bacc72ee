import { Button, Divider, Group, NativeSelect, Stack, Switch } from '@mantine/core';
import type { IntegrationDetail, ToolDetail } from '@sluice/contracts';
import { fullName } from '@sluice/contracts/names';
import { stringifyExact, stringifyIndented } from '@sluice/exact-json';
import { Link } from 'wouter';
import { route, send, withQuery } from '../../api/client.ts';
import { announce, useAction, useChange, useGet } from '../../api/queries.ts';
import { Form, useDraft } from '../../ui/form.tsx';
import { count } from '../../ui/format.ts';
import { Loaded, Notice } from '../../ui/states.tsx';
import { ACCESS_CLASSES, AccessTag, Tags } from '../../ui/tags.tsx';
import { Code } from '../../ui/text.tsx';
import { ToolsInput, WordsInput } from '../../ui/tool-input.tsx';
import { patchIntegration } from './patch.ts';

interface Props {
  integration: IntegrationDetail;
  ownName: string;
}
type WithTool = Props & { tool: ToolDetail };

function Limits({ integration, ownName, tool: { defaults, suggestedDefaults } }: WithTool) {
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
          ? 'These fill in what a caller leaves unset.'
          : 'Its results overflow the budget. These defaults would narrow them.'}
        {isFromFile && " They are set in the configuration file, under the tool's defaults."}
      </p>
      <code>{stringifyExact(defaults ?? suggestedDefaults)}</code>
    </Notice>
  );
}

function Tuning({ integration: { name, source, settings }, ownName, tool }: WithTool) {
  const helpers = settings.context ?? [];
  const { values, set, text, control } = useDraft({
    aliases: tool.addedAliases,
    needs: tool.needs,
    access: settings.tools?.[ownName]?.access ?? '',
    isHelper: helpers.includes(ownName),
  });
  const isFromFile = source === 'file';

  async function store() {
    await send('PUT', route`/tools/${tool.name}/aliases`, { aliases: values.aliases });
    if (isFromFile) return;
    const context = [...helpers.filter((helper) => helper !== ownName), ...(values.isHelper ? [ownName] : [])];
    // What the tool has from a pattern must not be pinned to its name by an edit of something else.
    const needs = values.needs.join() === tool.needs.join() ? undefined : values.needs;
    await patchIntegration(name, { context, tools: { [ownName]: { needs, access: values.access || null } } });
  }
  const save = useChange(store, () => announce('Saved.'));

  return (
    <Form change={save} submit="Save">
      <WordsInput
        label="Aliases"
        description="Other words by which search finds it. Press Enter after each."
        {...control('aliases')}
      />
      {tool.aliases.length > 0 && (
        <p className="quiet">
          From its settings: <Tags of={tool.aliases} />
        </p>
      )}
      <ToolsInput
        label="Needs"
        description="Tools that search returns with this one."
        within={name}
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
        checked={values.isHelper}
        onChange={() => set({ isHelper: !values.isHelper })}
      />
      {isFromFile && <p className="quiet">All but the aliases are set in the configuration file.</p>}
    </Form>
  );
}

export function ToolPanel(props: Props) {
  const query = useGet<ToolDetail>(route`/tools/${fullName(props.integration.name, props.ownName)}`);
  return (
    <Loaded query={query}>
      {(tool) => (
        <Stack>
          <Group gap="xs">
            <AccessTag access={tool.access} />
            <span className="quiet">{count(tool.tokens, 'token')} when listed</span>
            <Button
              component={Link}
              href={withQuery('/playground', { tool: tool.name })}
              ml="auto"
              size="xs"
              variant="default"
            >
              Try in the playground
            </Button>
          </Group>
          <p className="prose">{tool.description}</p>
          <Limits {...props} tool={tool} />
          <Tuning {...props} tool={tool} />
          <Divider label="Definition" labelPosition="left" />
          <Code label="Definition" text={stringifyIndented(tool.definition)} />
        </Stack>
      )}
    </Loaded>
  );
}
