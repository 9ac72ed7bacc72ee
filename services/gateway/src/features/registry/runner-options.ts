// What an entry may pass to the program that fetches and starts its package. Any other option or variable could make it
// run something other than the pinned package, or let a container out of its isolation.

/** Stands for a value that the admin has to give, since the entry has no default for it. */
export const ADMIN_VALUE = '\0';

export interface RunnerOptions {
  /** By option, the values that it may have; null for one that takes none. */
  options: Map<string, RegExp | null>;
  /** The environment variables that configure the runner itself. */
  variables: RegExp;
}

const defineOptions = (options: Record<string, RegExp | null>, ownVariables: string): RunnerOptions => ({
  options: new Map(Object.entries(options)),
  variables: new RegExp(
    `^(path|home|ld_.*|dyld_.*|xdg_.*|bash_env|env|ssl_cert_.*|(https?|all)_proxy|${ownVariables})$`,
    'i',
  ),
});

// A variable without a value is copied from the runner's environment, which holds only what the entry declares.
const VARIABLE = /^[A-Za-z_]\w*(=|$)/;
// Only the admin chooses which of the machine's folders a container sees.
const VOLUME = new RegExp(`^${ADMIN_VALUE}(:[^:]+(:r[ow])?)?$`);
const MOUNT = new RegExp(`^type=bind,(src|source)=${ADMIN_VALUE},(dst|destination|target)=[^,"]+(,(ro|readonly))?$`);

export const NPX_OPTIONS = defineOptions({ '-q': null, '--quiet': null, '--silent': null }, 'npm_.*|node_(?!env$).*');
export const UVX_OPTIONS = defineOptions(
  { '-q': null, '--quiet': null, '--python': /^\d[\d.]*$/ },
  'uv_.*|pip_.*|python(path|home|startup|warnings)',
);
export const DNX_OPTIONS = defineOptions({}, 'nuget_.*|dotnet_(?!environment$).*|coreclr_.*');
export const DOCKER_OPTIONS = defineOptions(
  {
    '--init': null,
    '--read-only': null,
    '--platform': /^\w[\w/]*$/,
    '-e': VARIABLE,
    '--env': VARIABLE,
    '-v': VOLUME,
    '--volume': VOLUME,
    '--mount': MOUNT,
  },
  'docker_.*',
);

/** The first option among these words that is not allowed, with its value. */
export function findRefusedOption({ options }: RunnerOptions, words: string[]): string | undefined {
  const rest = words.values();
  for (const word of rest) {
    const [, name = word, attached] = /^(--[^=]+)=(.*)$/s.exec(word) ?? [];
    const allowed = options.get(name);
    if (allowed === undefined || (allowed === null && attached !== undefined)) return word;
    if (allowed === null) continue;
    const value = attached ?? rest.next().value ?? '';
    if (!allowed.test(value)) return `${name} ${value}`;
  }
  return undefined;
}
