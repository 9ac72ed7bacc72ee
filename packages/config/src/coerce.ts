// Converts a syntax tree to the value that a schema describes, coercing each scalar to the type expected there.
import { parseExact } from '@sluice/exact-json';
import type { Static, TSchema } from 'typebox';
import { Check, Errors } from 'typebox/value';
import { ConfigError, quote } from './config-error.ts';
import { suggest } from './suggest.ts';
import {
  isNull,
  lineAt,
  type Mapping,
  member,
  parseBoolean,
  type Scalar,
  type Tree,
  textOf,
  uniqueMembers,
} from './syntax/tree.ts';
import { expand, type Scope } from './variables.ts';

/** The part of JSON Schema that decides how a value is read. */
export interface Schema {
  type?: string;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: unknown;
  required?: readonly string[];
  description?: string;
  /** Marks code, in which `${...}` is the language's own syntax. */
  contentMediaType?: string;
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i;
/** A setting that must be a number may also be written as 30_000, or be quoted. */
const LENIENT_NUMBER = /^\s*[-+]?\d+(_\d{3})*(\.\d+)?(e\d+)?\s*$/i;
const COMMENT_KEY = /^(_|\$|#|\/\/|x-|comments?$)/;
const TYPE_DESCRIPTIONS: Record<string, string> = {
  object: 'a mapping of keys to values',
  array: 'a list, such as ["a", "b"]',
  string: 'text',
  integer: 'a whole number, in plain digits',
  number: 'a number',
  boolean: 'true or false',
};

/** JSON has no comments, so people write them as keys such as "_comment" or "//". */
export const isCommentKey = (key: string) => COMMENT_KEY.test(key);

const enumValues = (schema: Schema) => schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
const wrongType = (tree: Tree, { type = 'string' }: Schema, path: string) =>
  new ConfigError(tree.line, `${path} has the wrong form.`, `Write ${TYPE_DESCRIPTIONS[type]}.`);

function readScalar({ value, text, line }: Scalar, schema: Schema, scope: Scope): unknown {
  const expanded = schema.contentMediaType ? text : expand(text, line, scope);
  const choices = enumValues(schema);
  if (choices) return choices.find((choice) => String(choice).toLowerCase() === expanded.toLowerCase()) ?? expanded;
  if (schema.type === 'string') return value === null && !text ? null : expanded;
  if (schema.type === 'boolean') return parseBoolean(expanded);
  if (schema.type) return LENIENT_NUMBER.test(expanded) ? Number(expanded.replaceAll('_', '')) : null;
  if (typeof value === 'string') return expanded;
  if (typeof value !== 'number') return value;
  // In a setting of any type, a long id keeps every digit and 007 stays a string.
  return JSON_NUMBER.test(text) ? parseExact(text) : text;
}

function coerceScalar(tree: Scalar, schema: Schema, path: string, scope: Scope): unknown {
  const value = readScalar(tree, schema, scope);
  const [error] = Errors(schema, value);
  if (!error) return value;
  const choices = enumValues(schema)?.map(String);
  if (choices)
    throw new ConfigError(tree.line, `${path} has an unknown value.`, `Write one of: ${choices.join(', ')}.`);
  if (error.keyword === 'type') throw wrongType(tree, schema, path);
  const rule = error.keyword === 'minLength' && value === '' ? 'must not be empty' : error.message;
  throw new ConfigError(tree.line, `${path} ${rule}.`, `Correct it. ${schema.description ?? ''}`.trim());
}

function schemaOfMember(key: string, line: number, schema: Schema, path: string): Schema | undefined {
  const { properties = {}, patternProperties = {} } = schema;
  if (Object.hasOwn(properties, key)) return properties[key];
  const matching = Object.entries(patternProperties).find(([pattern]) => new RegExp(pattern, 's').test(key));
  if (matching) return matching[1];
  if (schema.additionalProperties !== false) return {};
  if (isCommentKey(key)) return undefined;
  if (schema.patternProperties) {
    const remedy = 'Use lower-case letters and digits, joined by single hyphens or underscores.';
    throw new ConfigError(line, `${quote(key)} cannot be a name in ${path}.`, remedy);
  }
  const known = Object.keys(properties);
  const remedy = suggest(key, known, `Remove it, or use one of: ${known.join(', ')}.`);
  throw new ConfigError(line, `${path} has an unknown key, ${quote(key)}.`, remedy);
}

function coerceMapping(tree: Mapping, schema: Schema, path: string, scope: Scope) {
  const entries = [...uniqueMembers(tree)].flatMap(([key, value]) => {
    const inner = schemaOfMember(key, value.line, schema, path);
    if (!inner) return [];
    // A key without a value is dropped. A list becomes empty instead, because an absent list in a rule means "all".
    if (isNull(value) && Object.keys(inner).length > 0) return inner.type === 'array' ? [[key, []] as const] : [];
    const label = /^[\w*-]{1,60}$/.test(key) ? key : '…';
    return [[key, coerce(value, inner, path ? `${path}.${label}` : label, scope)] as const];
  });
  const missing = schema.required?.find((name) => !entries.some(([key]) => key === name));
  if (missing) throw new ConfigError(tree.line, `${path} lacks "${missing}".`, 'Add it.');
  return Object.fromEntries(entries);
}

/**
 * Returns the value as the first variant that accepts it, or throws the error of the variant that it most resembles.
 */
function coerceUnion(tree: Tree, variants: Schema[], path: string, scope: Scope): unknown {
  const matchingTags = ({ properties = {} }: Schema) =>
    Object.entries(properties).filter(([key, inner]) => enumValues(inner)?.includes(textOf(member(tree, key)))).length;
  const similarity = (schema: Schema) =>
    Number((schema.type === 'object') === (tree.kind === 'mapping')) + matchingTags(schema);
  let first: unknown;
  for (const schema of variants.toSorted((a, b) => similarity(b) - similarity(a))) {
    try {
      return coerce(tree, schema, path, scope);
    } catch (error) {
      first ??= error;
    }
  }
  throw first;
}

function coerce(tree: Tree, schema: Schema, path: string, scope: Scope): unknown {
  if (schema.anyOf) return coerceUnion(tree, schema.anyOf, path, scope);
  const fits = (type: string) => schema.type === type || (!schema.type && !enumValues(schema));
  if (tree.kind === 'mapping' && fits('object')) return coerceMapping(tree, schema, path, scope);
  if (tree.kind === 'list' && fits('array')) {
    return tree.items.map((item, index) => coerce(item, schema.items ?? {}, `${path}[${index}]`, scope));
  }
  if (tree.kind !== 'scalar' || schema.type === 'object') throw wrongType(tree, schema, path);
  if (schema.type !== 'array') return coerceScalar(tree, schema, path, scope);
  // A single word is read as a list of one. Several words are ambiguous: they could be one item or many.
  if (/[\s,]/.test(tree.text)) throw wrongType(tree, schema, path);
  return tree.text ? [coerce(tree, schema.items ?? {}, path, scope)] : [];
}

/** Converts the tree, then validates the rest of the schema's constraints, such as the length of a list. */
export function coerceToSchema<Target extends TSchema>(
  schema: Target,
  tree: Tree,
  path: string,
  scope: Scope,
): Static<Target> {
  const value = coerce(tree, schema, path, scope);
  if (Check(schema, value)) return value;
  const { instancePath = '', message = 'is not valid' } = Errors(schema, value)[0] ?? {};
  const keys = instancePath.split('/').slice(1);
  throw new ConfigError(lineAt(tree, keys), `${[path, ...keys].filter(Boolean).join('.')} ${message}.`, 'Correct it.');
}
