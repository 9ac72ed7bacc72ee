import { ExactNumber } from './exact-number.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber);
}

export function hasExactNumber(value: unknown): boolean {
  if (!isObject(value)) return Array.isArray(value) ? value.some(hasExactNumber) : value instanceof ExactNumber;
  for (const key in value) if (hasExactNumber(value[key])) return true;
  return false;
}

/** The value as `JSON.parse` would have given it, for libraries that know only doubles. */
export function withDoubles(value: unknown): unknown {
  if (value instanceof ExactNumber) return value.valueOf();
  if (!hasExactNumber(value)) return value;
  if (!isObject(value)) return Array.isArray(value) ? value.map(withDoubles) : value;
  const copy = { ...value };
  for (const key of Object.keys(copy)) copy[key] = withDoubles(copy[key]);
  return copy;
}
