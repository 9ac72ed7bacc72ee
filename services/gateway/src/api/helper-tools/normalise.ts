import { messageOf, SluiceError } from '@sluice/contracts';
import { isObject, type JsonObject, parseExact } from '@sluice/exact-json';
import { countField, isUnset } from './fields.ts';

const NAME_FIELDS = ['name', 'tool', 'tool_name', 'toolName'];
const ARGUMENT_FIELDS = ['args', 'params', 'parameters', 'input'];
const EXAMPLE =
  'Call it as {"name":"INTEGRATION__TOOL","arguments":{"PARAMETER":"VALUE"}}, with a name from search_tools.';

export interface Execution {
  name: string;
  arguments: JsonObject;
  maxTokens?: number;
  select?: unknown;
}

export interface NormaliseOptions {
  /** The names of a tool's parameters; undefined if the caller has no such tool. */
  listParameters(name: string): string[] | undefined;
  maxDepth: number;
}

const malformed = (problem: string) => new SluiceError('arguments_invalid', problem, EXAMPLE);

function parseObject(value: unknown, maxDepth: number): JsonObject {
  let parsed: unknown = isUnset(value) ? {} : value;
  try {
    if (typeof parsed === 'string') parsed = parseExact(parsed, maxDepth);
  } catch (error) {
    throw malformed(`arguments is a string that is not valid JSON (${messageOf(error)}).`);
  }
  if (!isObject(parsed)) throw malformed('arguments must be an object.');
  return parsed;
}

const isObjectOrItsJson = (value: unknown) => isObject(value) || (typeof value === 'string' && /^\s*\{/.test(value));

const without = (object: JsonObject, ...names: string[]) =>
  Object.fromEntries(Object.entries(object).filter(([name]) => !names.includes(name)));

/** The field that holds the tool's name. A tool may have a `name` parameter of its own, so a known tool counts first. */
function findNameField(
  object: JsonObject,
  { listParameters }: NormaliseOptions,
): [field: string, name: string] | undefined {
  const given = NAME_FIELDS.flatMap((field): [string, string][] => {
    const value = object[field];
    return typeof value === 'string' && value !== '' ? [[field, value]] : [];
  });
  return given.find(([, name]) => listParameters(name)) ?? given[0];
}

function repair(given: JsonObject, options: NormaliseOptions, isNested = false): Execution {
  const inner = parseObject(given.arguments, options.maxDepth);
  const [field, name] = findNameField(given, options) ?? [];
  if (field === undefined || name === undefined) {
    const others = Object.keys(without(given, 'arguments', 'max_tokens', 'select', 'name'));
    if (isNested || others.length > 0 || !findNameField(inner, options))
      throw malformed("execute_tool needs the tool's name in name.");
    const execution = repair(inner, options, true);
    return {
      ...execution,
      maxTokens: countField(given, 'max_tokens') ?? execution.maxTokens,
      ...(!isUnset(given.select) && { select: given.select }),
    };
  }

  const parameters = options.listParameters(name) ?? [];
  const isForeign = (key: string) => !parameters.includes(key);
  // Inside the arguments, `max_tokens` is the tool's own if it has one.
  const ownsBudget = !isNested || isForeign('max_tokens');
  // Some tools have a `select` of their own, which is a list of fields rather than an object.
  const ownsSelect = isForeign('select') || (!isNested && (isUnset(given.select) || isObjectOrItsJson(given.select)));
  let siblings = without(
    given,
    field,
    'arguments',
    ...(ownsBudget ? ['max_tokens'] : []),
    ...(ownsSelect ? ['select'] : []),
  );
  const wrapper = ARGUMENT_FIELDS.find((key) => isForeign(key) && isObjectOrItsJson(siblings[key]));
  if (wrapper && Object.keys(siblings).length === 1) siblings = parseObject(siblings[wrapper], options.maxDepth);
  const args = inner.name === name && isForeign('name') ? without(inner, 'name') : inner;

  const misplaced = Object.keys(siblings);
  const unclear =
    Object.keys(args).length > 0
      ? misplaced.find((key) => isForeign(key) || Object.hasOwn(args, key))
      : misplaced.length > 0 && ownsBudget && !isForeign('max_tokens') && !isUnset(given.max_tokens) && 'max_tokens';
  if (unclear)
    throw malformed(
      `It is unclear whether ${JSON.stringify(unclear.slice(0, 100))} is meant for ${name.slice(0, 200)}.`,
    );
  return {
    name,
    arguments: { ...args, ...siblings },
    maxTokens: ownsBudget ? countField(given, 'max_tokens') : undefined,
    select: ownsSelect && !isUnset(given.select) ? given.select : undefined,
  };
}

/**
 * Reads `execute_tool`'s arguments, once: what this returns is what is authorised and what is sent. It repairs the
 * mistakes that models make where only one reading is possible, and refuses the rest with an example.
 */
export function normalise(given: JsonObject, options: NormaliseOptions): Execution {
  const { name, arguments: args } = given;
  const isPlain = typeof name === 'string' && name !== '' && isObject(args) && args.name !== name;
  return isPlain && Object.keys(given).length === 2 ? { name, arguments: args } : repair(given, options);
}
