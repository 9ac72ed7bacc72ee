import { Button, Group, TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { LONGEST_NAME } from '@sluice/contracts/names';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Failure } from './states.tsx';

const TYPING_PAUSE_MS = 150;

/** What is being typed, once the typing has paused, so that not every key makes a request. */
export const useSettled = <Value,>(value: Value) => useDebouncedValue(value, TYPING_PAUSE_MS)[0];

/** A form's values, and the props that tie a text input or a Mantine control to one of them. */
export function useDraft<Values extends object>(initial: Values) {
  const [values, setValues] = useState(initial);
  const set = (change: Partial<Values>) => setValues((current) => ({ ...current, ...change }));
  const put = (name: keyof Values, value: unknown) => setValues((current) => ({ ...current, [name]: value }));
  return {
    values,
    set,
    text: <Name extends keyof Values>(name: Name) => ({
      value: values[name],
      onChange: (event: { currentTarget: { value: string } }) => put(name, event.currentTarget.value),
    }),
    control: <Name extends keyof Values>(name: Name) => ({
      value: values[name],
      onChange: (value: unknown) => put(name, value),
    }),
  };
}
export type Draft<Values extends object> = ReturnType<typeof useDraft<Values>>;

interface FormProps {
  change: { mutate(): void; isPending: boolean; error: Error | null };
  /** The label of the button that submits it. */
  submit: string;
  readOnly?: boolean;
  danger?: boolean;
  /** Further buttons. */
  beside?: ReactNode;
  children: ReactNode;
}

export const Form = ({ change, submit, readOnly, danger, beside, children }: FormProps) => (
  <form
    onSubmit={(event) => {
      event.preventDefault();
      // A dialog's form may stand inside another form in React's tree.
      event.stopPropagation();
      change.mutate();
    }}
  >
    <fieldset disabled={readOnly}>
      {children}
      <Failure error={change.error} />
      {!readOnly && (
        <Group justify="flex-end" gap="xs">
          {beside}
          <Button type="submit" color={danger ? 'red' : undefined} loading={change.isPending}>
            {submit}
          </Button>
        </Group>
      )}
    </fieldset>
  </form>
);

interface FilterProps {
  label: string;
  value: string;
  onChange(value: string): void;
  w?: string;
}

/** The props of a `Filter`, and its text once the typing has paused, for a list that the gateway filters. */
export function useFilter() {
  const [value, onChange] = useState('');
  const search = useSettled(value.trim());
  return { search, filter: { value, onChange } };
}

export const Filter = ({ label, onChange, ...props }: FilterProps) => (
  <TextInput
    type="search"
    aria-label={label}
    placeholder={label}
    leftSection={<Search />}
    {...props}
    onChange={(event) => onChange(event.currentTarget.value)}
  />
);

/** The name of an integration, a role or a toolset. */
export const NameInput = (props: TextInputProps) => (
  <TextInput
    label="Name"
    description="Lower-case letters and digits, joined by - or _."
    pattern="[a-z0-9]+([\-_][a-z0-9]+)*"
    maxLength={LONGEST_NAME}
    autoCapitalize="none"
    required
    {...props}
  />
);

/** Storing a role or a toolset replaces any of the same name, which a form for a new one must not do. */
export function assertFree(name: string, taken: { name: string }[]) {
  if (taken.some((each) => each.name === name)) throw new Error(`The name ${name} is taken. Choose another.`);
}
