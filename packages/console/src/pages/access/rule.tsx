import { CloseButton, Group, Paper, SegmentedControl, Stack, TagsInput } from '@mantine/core';
import type { Rule } from '@sluice/contracts';
import { BUILT_IN, SAVED_SCRIPTS } from '@sluice/contracts/names';
import { undefinedIfEmpty } from '../../ui/format.ts';
import { CallSelectorFields } from './call-selector.tsx';

const EFFECTS: { value: Rule['effect']; label: string }[] = [
  { value: 'allow', label: 'Allow' },
  { value: 'ask', label: 'Ask' },
  { value: 'deny', label: 'Deny' },
  { value: 'exempt', label: 'Exempt' },
];

export const NEW_RULE: Rule = { effect: 'allow', access: ['read'] };

interface Props {
  rule: Rule;
  /** The error from saving, if it is about this member of the rule. */
  errorAt(member: keyof Rule): string | undefined;
  onChange(rule: Rule): void;
  /** Absent when the rule is read-only. */
  onRemove?(): void;
}

export function RuleEditor({ rule, errorAt, onChange, onRemove }: Props) {
  function chooseEffect(effect: Rule['effect']) {
    // The classes that were ticked to allow little would make a deny or an ask cover little, so the defaults differ.
    const access = effect === 'allow' ? (rule.access ?? NEW_RULE.access) : undefined;
    const keepsClasses = effect !== 'allow' && rule.effect !== 'allow';
    onChange({ ...rule, effect, access: keepsClasses ? rule.access : access, approvers: undefined });
  }
  return (
    <Paper withBorder p="sm">
      <Stack gap="sm">
        <Group justify="space-between">
          <SegmentedControl aria-label="Effect" size="xs" data={EFFECTS} value={rule.effect} onChange={chooseEffect} />
          {onRemove && <CloseButton aria-label="Remove this rule" onClick={onRemove} />}
        </Group>
        {rule.effect === 'exempt' && (
          <p className="muted">
            Lifts each Ask without approvers, from any of the caller's roles. It allows nothing by itself.
          </p>
        )}
        {rule.effect === 'ask' && (
          <TagsInput
            label="Approvers"
            description="Roles or e-mail addresses."
            placeholder={rule.approvers ? undefined : 'The person behind the call'}
            value={rule.approvers ?? []}
            error={errorAt('approvers')}
            onChange={(approvers) => onChange({ ...rule, approvers: undefinedIfEmpty(approvers) })}
          />
        )}
        <CallSelectorFields
          value={rule}
          onChange={(change) => onChange({ ...rule, ...change })}
          errorAt={errorAt}
          builtInNames={[BUILT_IN, SAVED_SCRIPTS]}
        />
      </Stack>
    </Paper>
  );
}
