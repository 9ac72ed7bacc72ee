import { Checkbox, Group } from '@mantine/core';
import type { Rule } from '@sluice/contracts';
import { useNames } from '../../api/queries.ts';
import { CodeInput } from '../../ui/code-input.tsx';
import { undefinedIfEmpty } from '../../ui/format.ts';
import { SuggestedTagsInput } from '../../ui/list-inputs.tsx';
import { ACCESS_CLASSES } from '../../ui/tags.tsx';
import { ToolsInput } from '../../ui/tool-input.tsx';
import { Matches } from './matches.tsx';

/** The members of a rule or a hook that say which calls it is about. An absent one matches all. */
type CallSelector = Pick<Rule, 'access' | 'integrations' | 'tools' | 'when'>;

interface Props {
  value: CallSelector;
  onChange(change: CallSelector): void;
  /** The error from saving, if it is about this member. */
  errorAt(member: keyof CallSelector): string | undefined;
  /** Suggested beside the integrations. */
  builtInNames?: string[];
}

export function CallSelectorFields({ value, onChange, errorAt, builtInNames = [] }: Props) {
  const { access, integrations, tools, when = '' } = value;
  const listField = (name: 'integrations' | 'tools', placeholder: string) => ({
    value: value[name] ?? [],
    error: errorAt(name),
    placeholder: value[name] ? undefined : placeholder,
    onChange: (values: string[]) => onChange({ [name]: undefinedIfEmpty(values) }),
  });

  function chooseClasses(ticked: string[]) {
    const chosen = ACCESS_CLASSES.filter((each) => ticked.includes(each));
    onChange({ access: chosen.length < ACCESS_CLASSES.length ? chosen : undefined });
  }

  return (
    <>
      <Checkbox.Group
        label="Access classes"
        value={access ?? ACCESS_CLASSES}
        error={errorAt('access')}
        onChange={chooseClasses}
      >
        <Group>
          {ACCESS_CLASSES.map((each) => (
            <Checkbox key={each} value={each} label={each} />
          ))}
        </Group>
      </Checkbox.Group>
      <div className="fields">
        <SuggestedTagsInput
          label="Integrations"
          data={[...new Set([...useNames('/integrations'), ...builtInNames])]}
          limit={50}
          {...listField('integrations', 'All')}
        />
        <ToolsInput label="Tools" within={integrations ?? ['*']} {...listField('tools', 'All, or such as list_*')} />
      </div>
      <CodeInput
        label="Condition"
        description='CEL over args, caller and tool, such as args.owner == "acme".'
        placeholder="Always"
        autosize
        value={when}
        error={errorAt('when')}
        onChange={({ currentTarget }) => onChange({ when: currentTarget.value || undefined })}
      />
      <Matches
        path="/roles/matches"
        body={{ effect: 'ask', access, integrations, tools }}
        shownError={errorAt('tools') ?? errorAt('access') ?? errorAt('integrations')}
      />
    </>
  );
}
