// The type of a tool's result. It holds member names and kinds of value, and never a value.
import { ExactNumber, type Json, OrderedObject } from '@sluice/exact-json';

export type Primitive = 'string' | 'number' | 'bigint' | 'boolean' | 'null';

export interface Member {
  name: string;
  type: ResultType;
  optional: boolean;
}

/** A union of all that is set. With nothing set, the type is unknown. */
export interface ResultType {
  primitives?: Primitive[];
  /** The type of an array's items. */
  items?: ResultType;
  members?: Member[];
  /** The type of the values of an object whose keys are data, such as ids. */
  values?: ResultType;
}

export const MAX_DEPTH = 8;
export const MAX_MEMBERS = 150;
/** Bounds the size of a type, and the work of building it. */
export const MAX_NODES = 1500;
const SAMPLED_VALUES = 40;
/** An object is a map if it has at least this many members that are all objects with the same keys. */
const MIN_UNIFORM_MEMBERS = 5;
const MAX_NAME_LENGTH = 60;
/** Ids, dates, addresses, paths and the keys of tickets. */
const DATA_IN_KEY =
  /^[\d-]|\w@|\/|\.[a-z]{1,4}$(?<!\.id|\.name|\.type|\.url|\.code|\.key)|\d{3}(?<!sha256|sha512|customfield_\d+)|^[A-Z]+-\d|^(?=.*\d.*\d)(?=.*[A-Z])[\w-]{10,}$/;

function sample<Value>(values: readonly Value[]): Value[] {
  const stride = Math.ceil(values.length / SAMPLED_VALUES);
  return Array.from({ length: Math.ceil(values.length / stride) || 0 }, (_, index) => values[index * stride]).filter(
    (value) => value !== undefined,
  );
}

function toPrimitive(value: Json): Primitive | undefined {
  if (value === null) return 'null';
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'boolean';
  if (typeof value !== 'number' && !(value instanceof ExactNumber)) return undefined;
  return !Number.isSafeInteger(Number(value)) && /^-?\d+$/.test(String(value)) ? 'bigint' : 'number';
}

const looksLikeData = (key: string) => key.length > MAX_NAME_LENGTH || DATA_IN_KEY.test(key);

function isMap({ keys, values }: OrderedObject): boolean {
  if (keys.length > MAX_MEMBERS || keys.filter(looksLikeData).length * 2 > keys.length) return true;
  const layouts = new Set(values.map((value) => value instanceof OrderedObject && value.keys.join()));
  return keys.length >= MIN_UNIFORM_MEMBERS && layouts.size === 1 && !layouts.has(false);
}

/** The type that covers all of `values`. Long lists are sampled. */
export function inferType(values: Json[], depth = 0, budget = { nodes: MAX_NODES }): ResultType {
  const type: ResultType = {};
  const primitives = new Set(values.flatMap((value) => toPrimitive(value) ?? []));
  if (primitives.size > 0) type.primitives = [...primitives];
  if (--budget.nodes < 0 || depth === MAX_DEPTH) return type;
  const inferInner = (inner: Json[]) => inferType(sample(inner), depth + 1, budget);

  const arrays = values.filter((value) => Array.isArray(value));
  if (arrays.length > 0) type.items = inferInner(arrays.flatMap(sample));
  const objects = values.filter((value) => value instanceof OrderedObject);
  if (objects.length === 0) return type;
  const names = new Set(objects.flatMap(({ keys }) => keys.slice(0, MAX_MEMBERS + 1)));
  if (names.size > MAX_MEMBERS || objects.some(isMap))
    return { ...type, values: inferInner(objects.flatMap((object) => sample(object.values))) };
  type.members = [...names]
    .filter((name) => !looksLikeData(name))
    .map((name) => {
      const present = objects.map((object) => object.get(name)).filter((value) => value !== undefined);
      return { name, type: inferInner(present), optional: present.length < objects.length };
    });
  return type;
}

function mergeMembers(first: Member[], second: Member[]): Member[] {
  const others = new Map(second.map((member) => [member.name, member]));
  const merged = first.map((member) => {
    const other = others.get(member.name);
    others.delete(member.name);
    return {
      ...member,
      type: mergeTypes(member.type, other?.type ?? {}),
      optional: member.optional || (other?.optional ?? true),
    };
  });
  return [...merged, ...[...others.values()].map((member) => ({ ...member, optional: true }))].slice(0, MAX_MEMBERS);
}

const mergeOptional = <Part>(first: Part | undefined, second: Part | undefined, merge: (a: Part, b: Part) => Part) =>
  first && second ? merge(first, second) : (first ?? second);

/** The type that covers both. */
export function mergeTypes(first: ResultType, second: ResultType): ResultType {
  const values = mergeOptional(first.values, second.values, mergeTypes);
  return {
    primitives: mergeOptional(first.primitives, second.primitives, (a, b) => [...new Set([...a, ...b])]),
    items: mergeOptional(first.items, second.items, mergeTypes),
    // The names that were taken for members before the object turned out to be a map are data.
    members: values ? undefined : mergeOptional(first.members, second.members, mergeMembers),
    values,
  };
}
