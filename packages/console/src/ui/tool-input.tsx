import { Autocomplete, type AutocompleteProps, TagsInput, type TagsInputProps } from '@mantine/core';
import { fullName } from '@sluice/contracts/names';
import { useState } from 'react';
import { withQuery } from '../api/client.ts';
import { useList } from '../api/queries.ts';
import { useSettled } from './form.tsx';

/** Full names that hold these words. The gateway filters them, since there may be thousands. */
export function useToolNames(words: string) {
  const search = useSettled(words);
  const { data = [] } = useList<string>(withQuery('/tools', { search }), { steady: true });
  return data;
}

export function ToolInput({ value, ...props }: AutocompleteProps & { value: string }) {
  return (
    <Autocomplete
      label="Tool"
      placeholder="Type part of its name"
      className="literal"
      maxLength={400}
      data={useToolNames(value)}
      filter={({ options }) => options}
      value={value}
      required
      {...props}
    />
  );
}

/** Phrases, which may hold commas. */
export const WordsInput = (props: TagsInputProps) => <TagsInput splitChars={[]} {...props} />;

/** Names or patterns: full ones, or the own names of the tools `within` one integration. */
export function ToolsInput({ within, ...props }: TagsInputProps & { within?: string }) {
  const [search, setSearch] = useState('');
  const prefix = within ? fullName(within, '') : '';
  const names = useToolNames(`${prefix} ${search.replaceAll('*', ' ')}`)
    .filter((name) => name.startsWith(prefix))
    .map((name) => name.slice(prefix.length));
  return (
    <TagsInput
      data={names}
      filter={({ options }) => options}
      searchValue={search}
      onSearchChange={setSearch}
      {...props}
    />
  );
}
