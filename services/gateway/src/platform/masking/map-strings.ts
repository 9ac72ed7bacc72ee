import { isObject, type JsonObject } from '@sluice/exact-json';

type Replace = (text: string) => string;

/** A JSON value with `replace` applied to every string and member name. Unchanged parts are not copied. */
export function mapStrings(value: unknown, replace: Replace): unknown {
  if (typeof value === 'string') return replace(value);
  if (isObject(value)) return mapObjectStrings(value, replace);
  if (!Array.isArray(value)) return value;
  const items = value.map((item) => mapStrings(item, replace));
  return items.every((item, at) => item === value[at]) ? value : items;
}

export function mapObjectStrings(object: JsonObject, replace: Replace): JsonObject {
  const keys = Object.keys(object);
  let copy: [string, unknown][] | undefined;
  for (const key of keys) {
    const name = replace(key);
    const value = mapStrings(object[key], replace);
    if (name !== key || value !== object[key]) copy ??= Object.entries(object).slice(0, keys.indexOf(key));
    copy?.push([name, value]);
  }
  return copy ? Object.fromEntries(copy) : object;
}
