// Turns a tree into the value that a schema describes, reading each scalar as the type that belongs in its place.
import { parseExact } from '@sluice/exact-json';
import type { Static, TSchema } from 'typebox';
import { Check, Errors } from 'typebox/value';
import { Mistake, quote } from './mistake.ts';
import { suggest } from './near-miss.ts';
import { booleanOf, isNull, lineAt, type Mapping, member, membersOf, type Scalar, type Tree, textOf } from './tree.ts';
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
}

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i;
/** Where only a number may stand, it may also be written as 30_000, or be quoted. */
const TYPED_NUMBER = /^\s*[-+]?\d+(_\d{3})*(\.\d+)?(e\d+)?\s*$/i;
const NOTE = /^(_|\$|#|\/\/|x-|comments?$)/;
const FORMS: Record<string, string> = {
  object: 'a mapping of keys to values',
  array: 'a list, such as ["a", "b"]',
  string: 'text',
  integer: 'a whole number, in plain digits',
  number: 'a number',
  boolean: 'true or false',
};

/** JSON has no comments, so people write them as members. */
export const isNote = (key: string) => NOTE.test(key);

const choicesOf = (schema: Schema) => schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
const wrongForm = (tree: Tree, { type = 'string' }: Schema, path: string) =>
  new Mistake(tree.line, `${path} has the wrong form.`, `Write ${FORMS[type]}.`);

function readScalar({ value, text, line }: Scalar, schema: Schema, scope: Scope): unknown {
  const expanded = expand(text, line, scope);
  const choices = choicesOf(schema);
  if (choices) return choices.find((choice) => String(choice).toLowerCase() === expanded.toLowerCase()) ?? expanded;
  if (schema.type === 'string') return value === null && !text ? null : expanded;
  if (schema.type === 'boolean') return booleanOf(expanded);
  if (schema.type) return TYPED_NUMBER.test(expanded) ? Number(expanded.replaceAll('_', '')) : null;
  if (typeof value === 'string') return expanded;
  if (typeof value !== 'number') return value;
  // Where any value may stand, a long id keeps every digit and 007 stays text.
  return JSON_NUMBER.test(text) ? parseExact(text) : text;
}

function conformScalar(tree: Scalar, schema: Schema, path: string, scope: Scope): unknown {
  const value = readScalar(tree, schema, scope);
  const [error] = Errors(schema, value);
  if (!error) return value;
  const choices = choicesOf(schema)?.map(String);
  if (choices) throw new Mistake(tree.line, `${path} has an unknown value.`, `Write one of: ${choices.join(', ')}.`);
  if (error.keyword === 'type') throw wrongForm(tree, schema, path);
  const rule = error.keyword === 'minLength' && value === '' ? 'must not be empty' : error.message;
  throw new Mistake(tree.line, `${path} ${rule}.`, `Correct it. ${schema.description ?? ''}`.trim());
}

function schemaOfMember(key: string, line: number, schema: Schema, path: string): Schema | undefined {
  const { properties = {}, patternProperties = {} } = schema;
  if (Object.hasOwn(properties, key)) return properties[key];
  const matching = Object.entries(patternProperties).find(([pattern]) => new RegExp(pattern, 's').test(key));
  if (matching) return matching[1];
  if (schema.additionalProperties !== false) return {};
  if (isNote(key)) return undefined;
  if (schema.patternProperties) {
    const remedy = 'Use lower-case letters and digits, joined by single hyphens or underscores.';
    throw new Mistake(line, `${quote(key)} cannot be a name in ${path}.`, remedy);
  }
  const known = Object.keys(properties);
  const remedy = suggest(key, known, `Remove it, or use one of: ${known.join(', ')}.`);
  throw new Mistake(line, `${path} has an unknown key, ${quote(key)}.`, remedy);
}

function conformMapping(tree: Mapping, schema: Schema, path: string, scope: Scope) {
  const entries = [...membersOf(tree)].flatMap(([key, value]) => {
    const inner = schemaOfMember(key, value.line, schema, path);
    if (!inner) return [];
    // A key without a value is left out, but a list stays, empty: an absent list in a rule would mean "all".
    if (isNull(value) && Object.keys(inner).length > 0) return inner.type === 'array' ? [[key, []] as const] : [];
    const shown = /^[\w*-]{1,60}$/.test(key) ? key : '…';
    return [[key, conform(value, inner, path ? `${path}.${shown}` : shown, scope)] as const];
  });
  const missing = schema.required?.find((name) => !entries.some(([key]) => key === name));
  if (missing) throw new Mistake(tree.line, `${path} lacks "${missing}".`, 'Add it.');
  return Object.fromEntries(entries);
}

/** Of a union, the first member that fits; else the mistake of the one that the value was most likely meant as. */
function conformUnion(tree: Tree, members: Schema[], path: string, scope: Scope): unknown {
  const tags = ({ properties = {} }: Schema) =>
    Object.entries(properties).filter(([key, inner]) => choicesOf(inner)?.includes(textOf(member(tree, key)))).length;
  const likeness = (schema: Schema) => Number((schema.type === 'object') === (tree.kind === 'mapping')) + tags(schema);
  let first: unknown;
  for (const schema of members.toSorted((a, b) => likeness(b) - likeness(a))) {
    try {
      return conform(tree, schema, path, scope);
    } catch (error) {
      first ??= error;
    }
  }
  throw first;
}

function conform(tree: Tree, schema: Schema, path: string, scope: Scope): unknown {
  if (schema.anyOf) return conformUnion(tree, schema.anyOf, path, scope);
  const fits = (type: string) => schema.type === type || (!schema.type && !choicesOf(schema));
  if (tree.kind === 'mapping' && fits('object')) return conformMapping(tree, schema, path, scope);
  if (tree.kind === 'list' && fits('array')) {
    return tree.items.map((item, index) => conform(item, schema.items ?? {}, `${path}[${index}]`, scope));
  }
  if (tree.kind !== 'scalar' || schema.type === 'object') throw wrongForm(tree, schema, path);
  if (schema.type !== 'array') return conformScalar(tree, schema, path, scope);
  // One word is a list of one. Several could be one item or many.
  if (/[\s,]/.test(tree.text)) throw wrongForm(tree, schema, path);
  return tree.text ? [conform(tree, schema.items ?? {}, path, scope)] : [];
}

/** `conform`, and then the schema's own verdict on what is left, such as the length of a list. */
export function conformTo<Described extends TSchema>(
  schema: Described,
  tree: Tree,
  path: string,
  scope: Scope,
): Static<Described> {
  const value = conform(tree, schema, path, scope);
  if (Check(schema, value)) return value;
  const { instancePath = '', message = 'is not valid' } = Errors(schema, value)[0] ?? {};
  const keys = instancePath.split('/').slice(1);
  throw new Mistake(lineAt(tree, keys), `${[path, ...keys].filter(Boolean).join('.')} ${message}.`, 'Correct it.');
}
