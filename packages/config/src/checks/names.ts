import { BUILT_IN, BUILT_IN_ROLES, MAX_NAME_LENGTH, Name } from '@sluice/contracts';
import { Check } from 'typebox/value';
import { ConfigError, quote } from '../config-error.ts';

/** In the endpoint's `tools` option, `core` means the helpers. */
const RESERVED: Record<'mcpServers' | 'toolsets' | 'roles' | 'scripts' | 'hooks' | 'webhooks', string[]> = {
  mcpServers: [BUILT_IN, 'core'],
  toolsets: [BUILT_IN, 'core'],
  roles: Object.keys(BUILT_IN_ROLES),
  scripts: [],
  hooks: [],
  webhooks: [],
};

export function checkName(section: keyof typeof RESERVED, name: string) {
  const invalid = (problem: string, remedy: string) =>
    new ConfigError([section, name], `The name ${quote(name)} ${problem}.`, remedy);
  if (RESERVED[section].includes(name))
    throw invalid(`is built in, and cannot be used in ${section}`, 'Choose another.');
  if (!Check(Name, name)) {
    throw invalid(
      'is not valid',
      `Use up to ${MAX_NAME_LENGTH} lower-case letters and digits, joined by single hyphens or underscores.`,
    );
  }
}
