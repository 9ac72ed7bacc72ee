import { isObject, type JsonObject } from '@sluice/exact-json';
import { MAX_DEPTH, MAX_MEMBERS, MAX_NODES, mergeTypes, type Primitive, type ResultType } from './result-type.ts';

const PRIMITIVES = new Map<unknown, Primitive>([
  ['string', 'string'],
  ['number', 'number'],
  ['integer', 'number'],
  ['boolean', 'boolean'],
  ['null', 'null'],
]);

const ENUM_END_LENGTH = 50;

const toList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** A long `enum` can be referred to many times. Its ends show its kinds of value, `null` included. */
const listEnds = (values: unknown[]) => [...values.slice(0, ENUM_END_LENGTH), ...values.slice(-ENUM_END_LENGTH)];

function resolveReference(root: JsonObject, reference: string): unknown {
  const [start, ...tokens] = reference.split('/');
  if (start !== '#') return undefined;
  const keys = tokens.map((token) => token.replaceAll('~1', '/').replaceAll('~0', '~'));
  return keys.reduce<unknown>((value, key) => (isObject(value) ? value[key] : undefined), root);
}

/** `allOf` adds members, where a union would make them optional. */
function intersect(first: ResultType, second: ResultType): ResultType {
  const added = second.members?.filter(({ name }) => !first.members?.some((member) => member.name === name));
  return { ...mergeTypes(first, second), members: added ? [...(first.members ?? []), ...added] : first.members };
}

/** The type that a JSON Schema describes. A reference to an enclosing schema is unknown. */
export function typeFromSchema(root: JsonObject): ResultType {
  let nodes = MAX_NODES;

  function convert(schema: unknown, depth: number, enclosing: unknown[]): ResultType {
    if (!isObject(schema) || depth > MAX_DEPTH || enclosing.includes(schema) || --nodes < 0) return {};
    const path = [...enclosing, schema];
    const inner = (child: unknown) => convert(child, depth + 1, path);
    const beside = (child: unknown) => convert(child, depth, path);

    const constants = 'const' in schema ? [schema.const] : listEnds(toList(schema.enum));
    const kinds = [schema.type ?? constants.map((value) => (value === null ? 'null' : typeof value))].flat();
    if (schema.nullable === true) kinds.push('null');
    const type: ResultType = { primitives: [...new Set(kinds.flatMap((kind) => PRIMITIVES.get(kind) ?? []))] };
    if (kinds.includes('array') || schema.items)
      type.items = [schema.prefixItems ?? [], schema.items].flat().map(inner).reduce(mergeTypes, {});
    const properties = Object.entries(isObject(schema.properties) ? schema.properties : {}).slice(0, MAX_MEMBERS);
    // Many schemas list nothing as required, and a "?" on every member would say nothing.
    const required = toList(schema.required);
    if (properties.length > 0) {
      const isOptional = (name: string) => required.length > 0 && !required.includes(name);
      type.members = properties.map(([name, child]) => ({ name, type: inner(child), optional: isOptional(name) }));
    }

    const referenced = typeof schema.$ref === 'string' ? [resolveReference(root, schema.$ref)] : [];
    const alternatives = [...toList(schema.anyOf), ...toList(schema.oneOf)].map(beside).reduce(mergeTypes, {});
    const whole = [type, alternatives, ...[...referenced, ...toList(schema.allOf)].map(beside)].reduce(intersect);
    return kinds.includes('object') && !whole.members
      ? { ...whole, values: inner(schema.additionalProperties) }
      : whole;
  }

  return convert(root, 0, []);
}
