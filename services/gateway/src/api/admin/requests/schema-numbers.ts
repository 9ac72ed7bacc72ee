import { ExactNumber, isObject, type JsonObject } from '@sluice/exact-json';

function findMemberSchema({ properties, patternProperties }: JsonObject, key: string): unknown {
  if (isObject(properties) && Object.hasOwn(properties, key)) return properties[key];
  return isObject(patternProperties) ? Object.values(patternProperties)[0] : undefined;
}

/**
 * To a validator an `ExactNumber` is an object, so 30000.0 would fail as an integer and pass as an object. A number
 * is therefore converted to a double wherever the schema gives a type, and stays exact where any value is allowed.
 */
export function coerceSchemaNumbers(schema: unknown, value: unknown): unknown {
  if (!isObject(schema)) return value;
  if (value instanceof ExactNumber) return schema.type === undefined ? value : value.valueOf();
  if (Array.isArray(value)) return value.map((item) => coerceSchemaNumbers(schema.items, item));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [key, coerceSchemaNumbers(findMemberSchema(schema, key), member)]),
  );
}
