// Turns each remote and package of an entry into settings. No shell is involved, and nothing in an entry is expanded
// but its own `{variables}`. The program is always the usual one for the kind of package, whatever the entry hints.
import type { IntegrationSettings, RegistryInput } from '@sluice/contracts';
import type { Entry, Input, Package, Remote } from './entry.ts';
import {
  ADMIN_VALUE,
  DNX_OPTIONS,
  DOCKER_OPTIONS,
  findRefusedOption,
  NPX_OPTIONS,
  type RunnerOptions,
  UVX_OPTIONS,
} from './runner-options.ts';

/** Gives the value of an input, or undefined to leave out what needs it. */
export type Ask = (input: RegistryInput) => string | undefined;

export interface Recipe {
  kind: string;
  target: string;
  unavailable?: string;
  build(ask: Ask): IntegrationSettings;
}

interface Runner {
  command: string;
  identifier: RegExp;
  allowed: RunnerOptions;
  /** The default registry, which needs no flag. */
  home?: RegExp;
  args(parts: { reference: string; registry?: string; runtime: string[]; variables: string[] }): string[];
}

const RUNNERS = new Map<string, Runner>([
  [
    'npm',
    {
      command: 'npx',
      allowed: NPX_OPTIONS,
      identifier: /^(@\w[\w.-]*\/)?\w[\w.-]*$/,
      home: /^https:\/\/registry\.npmjs\.org\/?$/,
      args: ({ reference, registry, runtime }) => [
        '-y',
        ...(registry ? [`--registry=${registry}`] : []),
        ...runtime,
        reference,
      ],
    },
  ],
  [
    'pypi',
    {
      command: 'uvx',
      allowed: UVX_OPTIONS,
      identifier: /^\w[\w.-]*(\[[\w,-]+\])?$/,
      home: /^https:\/\/pypi\.org(\/simple)?\/?$/,
      args: ({ reference, registry, runtime }) => [
        ...(registry ? [`--default-index=${registry}`] : []),
        ...runtime,
        reference,
      ],
    },
  ],
  [
    'nuget',
    {
      command: 'dnx',
      allowed: DNX_OPTIONS,
      identifier: /^\w[\w.-]*$/,
      home: /^https:\/\/api\.nuget\.org\b/,
      args: ({ reference, registry, runtime }) => [
        ...runtime,
        reference,
        '--yes',
        ...(registry ? ['--source', registry] : []),
        '--',
      ],
    },
  ],
  [
    'oci',
    {
      command: 'docker',
      allowed: DOCKER_OPTIONS,
      identifier: /^\w[\w./:@-]*$/,
      args: ({ reference, runtime, variables }) => [
        'run',
        '-i',
        '--rm',
        ...runtime,
        ...variables.flatMap((name) => ['-e', name]),
        reference,
      ],
    },
  ],
]);
/** Entries often repeat these among their runtime arguments. */
const RUNNER_DEFAULTS = ['-y', '--yes', 'run', '-i', '--rm'];
const EXACT_VERSION = /^v?\d[\w.+!-]*$/;
const IMAGE_VERSION = /@sha256:\w+$|:(?!latest$)[\w.-]+$/;

function toRegistryInput(name: string, input: Input): RegistryInput {
  const { description, placeholder, choices } = input;
  const required = input.isRequired === true;
  return { name, description, required, secret: input.isSecret === true, default: input.default, placeholder, choices };
}

/** Undefined if one of the variables has no value. */
function fillTemplate(template: string, { variables = {}, isSecret, isRequired }: Input, ask: Ask): string | undefined {
  let isComplete = true;
  const filled = template.replace(/\{([\w.-]+)\}/g, (placeholder, name: string) => {
    // Many entries write "Bearer {token}" without declaring the variable.
    const variable = Object.hasOwn(variables, name) ? variables[name] : isSecret && { isRequired };
    if (!variable) return placeholder;
    const value = ask(toRegistryInput(name, { isSecret, ...variable, isRequired: isRequired || variable.isRequired }));
    isComplete &&= value !== undefined;
    return value ?? '';
  });
  return isComplete ? filled : undefined;
}

const resolveInput = (name: string, input: Input, ask: Ask) =>
  input.value === undefined ? ask(toRegistryInput(name, input)) : fillTemplate(input.value, input, ask);

function resolveNamed(inputs: Input[] = [], ask: Ask): Record<string, string> | undefined {
  const entries = inputs.flatMap(({ name = '', ...input }) => {
    const value = resolveInput(name, input, ask);
    return value === undefined ? [] : [[name, value]];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function resolveArguments(inputs: Input[] = [], ask: Ask): string[] {
  return inputs.flatMap((input, index) => {
    const flag = input.type === 'named' ? input.name : undefined;
    const value = resolveInput(
      flag?.replace(/^-+/, '') ?? input.valueHint ?? input.name ?? `argument-${index + 1}`,
      input,
      ask,
    );
    if (value === undefined) return [];
    return flag === undefined ? value : value === '' ? flag : [flag, value];
  });
}

function remoteRecipe({ type, url, headers, variables }: Remote): Recipe {
  return {
    kind: 'remote',
    target: url,
    unavailable: type === 'sse' || type === 'streamable-http' ? undefined : `Its transport, ${type}, is not known.`,
    build: (ask) => ({
      url: fillTemplate(url, { variables, isRequired: true }, ask),
      type: type === 'sse' ? 'sse' : undefined,
      headers: resolveNamed(headers, ask),
    }),
  };
}

/** The package at one exact version, or undefined if the entry names none. */
function pinVersion({ registryType, identifier, version = '' }: Package): string | undefined {
  if (registryType === 'oci' && IMAGE_VERSION.test(identifier)) return identifier;
  if (!EXACT_VERSION.test(version) || /\.x\b/.test(version)) return undefined;
  return registryType === 'oci' ? `${identifier.replace(/:latest$/, '')}:${version}` : `${identifier}@${version}`;
}

const listRuntimeArguments = ({ runtimeArguments = [] }: Package) =>
  runtimeArguments.filter(({ name, value }) => !RUNNER_DEFAULTS.includes(name ?? value ?? ''));

/** The first runtime argument or environment variable by which the entry would change what its runner does. */
function findRefusedSetting(item: Package, { allowed }: Runner): string | undefined {
  const ask: Ask = (input) => input.default ?? ADMIN_VALUE;
  const groups = listRuntimeArguments(item).map((input) => resolveArguments([input], ask));
  // An argument that the admin may leave out must be whole by itself, or the next word would take its place.
  const optional = groups.filter((words) => words.join().includes(ADMIN_VALUE));
  const [option] = [groups.flat(), ...optional].flatMap((words) => findRefusedOption(allowed, words) ?? []);
  const variable = Object.entries(resolveNamed(item.environmentVariables, ask) ?? {}).find(
    ([name, value]) => name.includes('=') || (allowed.variables.test(name) && value !== ADMIN_VALUE),
  );
  return option?.replaceAll(ADMIN_VALUE, '…') ?? variable?.[0];
}

function findPackageProblem(item: Package, runner: Runner | undefined): string | undefined {
  if (!runner) return `Sluice does not run ${item.registryType} packages.`;
  if (!runner.identifier.test(item.identifier)) return "Its package's name is not valid.";
  const refused = findRefusedSetting(item, runner);
  if (refused !== undefined)
    return `It gives ${runner.command} ${JSON.stringify(refused)}, which could change what runs or what it can reach. If you trust it, add it with a command of your own.`;
  if (item.transport && item.transport.type !== 'stdio') return 'It serves HTTP. Run it yourself, and add its URL.';
  return pinVersion(item) ? undefined : 'It names no exact version, so what it runs could change.';
}

function packageRecipe(item: Package): Recipe {
  const runner = RUNNERS.get(item.registryType);
  const reference = pinVersion(item) ?? item.identifier;
  return {
    kind: item.registryType,
    target: reference,
    unavailable: findPackageProblem(item, runner),
    build(ask) {
      const env = resolveNamed(item.environmentVariables, ask);
      const runtime = resolveArguments(listRuntimeArguments(item), ask);
      const registry = runner?.home?.test(item.registryBaseUrl ?? '') === false ? item.registryBaseUrl : undefined;
      const start = runner?.args({ reference, registry, runtime, variables: Object.keys(env ?? {}) }) ?? [];
      return { command: runner?.command, args: [...start, ...resolveArguments(item.packageArguments, ask)], env };
    },
  };
}

/** By option id. Remotes come first, since they run nothing on the gateway's machine. */
export function listRecipes({ server: { remotes = [], packages = [] } }: Entry): Map<string, Recipe> {
  const recipes = new Map<string, Recipe>();
  const byTransport = remotes.toSorted((a, b) => Number(a.type === 'sse') - Number(b.type === 'sse'));
  for (const recipe of [...byTransport.map(remoteRecipe), ...packages.map(packageRecipe)]) {
    let id = recipe.kind;
    for (let number = 2; recipes.has(id); number++) id = `${recipe.kind}-${number}`;
    recipes.set(id, recipe);
  }
  return recipes;
}
