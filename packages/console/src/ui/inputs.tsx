import { TextInput, type TextInputProps } from '@mantine/core';
import { MAX_NAME_LENGTH } from '@sluice/contracts/names';
import { Search } from 'lucide-react';

export const FilterInput = ({ label, ...props }: TextInputProps & { label: string }) => (
  <TextInput type="search" aria-label={label} placeholder={label} leftSection={<Search />} {...props} />
);

/** The name of an item of the configuration, or of an admin token. */
export const NameInput = (props: TextInputProps) => (
  <TextInput
    label="Name"
    description="Lower-case letters and digits, joined by - or _."
    pattern="[a-z0-9]+([\-_][a-z0-9]+)*"
    maxLength={MAX_NAME_LENGTH}
    autoCapitalize="none"
    required
    {...props}
  />
);
