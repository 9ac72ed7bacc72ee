import { isObject, type JsonObject } from '@sluice/exact-json';

const REFERENCE = /"\$(?:ref|dynamicRef|recursiveRef)":"([^"]*)"/g;
const TO_DEFINITION = /^#\/(\$defs|definitions)\/([\w.-]+)$/;

/**
 * A bound on a check's work for each character of a value: the schema's length with its references unfolded. There is
 * none if they loop or lead elsewhere than to its definitions, or if items are compared with each other.
 */
export function weightOf(schema: JsonObject): number {
  const weights = new Map<string, number>();

  function follow(reference: string): number {
    const known = weights.get(reference);
    if (known !== undefined) return known;
    weights.set(reference, Number.POSITIVE_INFINITY);
    const [, section = '', name = ''] = TO_DEFINITION.exec(reference) ?? [];
    const definitions = schema[section];
    const target = isObject(definitions) && definitions[name];
    const weight = isObject(target) ? weigh(JSON.stringify(target)) : Number.POSITIVE_INFINITY;
    weights.set(reference, weight);
    return weight;
  }

  const weigh = (text: string): number =>
    [...text.matchAll(REFERENCE)].reduce((total, [, reference = '']) => total + follow(reference), text.length);

  const text = JSON.stringify({ ...schema, $id: undefined });
  // An inner $id changes where the references under it lead.
  return /"uniqueItems":true|"\$id":/.test(text) ? Number.POSITIVE_INFINITY : weigh(text);
}

/** About the length of a value's JSON text, at a fraction of the cost of writing it. */
export function lengthOf(value: unknown): number {
  if (typeof value === 'string') return value.length + '"",'.length;
  let length = '{},'.length;
  if (Array.isArray(value)) for (const item of value) length += lengthOf(item);
  else if (isObject(value)) for (const key in value) length += lengthOf(key) + lengthOf(value[key]);
  return length;
}

/** Ajv writes out a comparison for each item of a shorter list, and a loop for a longer one. */
const UNROLLED_ITEMS = 200;
const ITEMS_PER_SUBSCHEMA = 10;

/** The work of compiling a schema, in subschemas. */
export function sizeOf(schema: unknown): number {
  if (!isObject(schema) && !Array.isArray(schema)) return 0;
  const own = Array.isArray(schema) ? Math.min(schema.length, UNROLLED_ITEMS) / ITEMS_PER_SUBSCHEMA : 1;
  return Object.values(schema).reduce((total: number, part) => total + sizeOf(part), own);
}
