import { MAX_DEPTH, type Member, type ResultType } from './result-type.ts';

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;
/** Links and internal ids fill many APIs' objects, and scripts seldom read them. */
const MINOR_NAME =
  /(?<!^html|^web|^download|^next)_?(url|uri|href)$(?<!^url)|^_?(links|self|node_id|gravatar_id|etag)$/i;

/** The members by which a script usually identifies a nested object. */
const KEY_NAMES = ['name', 'login', 'title', 'key', 'id', 'ref', 'email', 'sha', 'state', 'status', 'value'];

/** How many members are tried for the objects at the deepest level shown. */
const LEAF_MEMBERS = [Number.POSITIVE_INFINITY, 40, 20, 10, 5, 3, 2];

interface Detail {
  /** Objects nested deeper are written as `object`. Arrays do not count as a level. */
  depth: number;
  skipsMinor: boolean;
  /** The members shown of an object at the deepest level. */
  leafMembers: number;
}

const rank = ({ name }: Member) => (KEY_NAMES.includes(name) ? KEY_NAMES.indexOf(name) : KEY_NAMES.length);

function renderMembers(members: Member[], detail: Detail): string {
  if (detail.depth === 0) return 'object';
  const major = members.filter(({ name }) => !detail.skipsMinor || !MINOR_NAME.test(name));
  const kept = new Set(major.toSorted((a, b) => rank(a) - rank(b)).slice(0, detail.leafMembers));
  const shown = detail.depth === 1 ? major.filter((member) => kept.has(member)) : major;
  const entries = shown.map(({ name, type, optional }) => {
    const key = IDENTIFIER.test(name) ? name : JSON.stringify(name);
    return `${key}${optional ? '?' : ''}:${render(type, { ...detail, depth: detail.depth - 1 })}`;
  });
  return `{${[...entries, ...(shown.length < members.length ? ['…'] : [])].join(',')}}`;
}

function listAlternatives({ primitives = [], items, members, values }: ResultType, detail: Detail): string[] {
  const alternatives: string[] = [];
  if (members) alternatives.push(renderMembers(members, detail));
  if (values) {
    const valueType = render(values, detail);
    alternatives.push(valueType === 'unknown' ? 'object' : `Record<string,${valueType}>`);
  }
  if (items) {
    const itemTypes = listAlternatives(items, detail);
    alternatives.push(itemTypes.length > 1 ? `(${itemTypes.join('|')})[]` : `${itemTypes[0] ?? 'unknown'}[]`);
  }
  return [...alternatives, ...primitives.toSorted((a, b) => Number(a === 'null') - Number(b === 'null'))];
}

const render = (type: ResultType, detail: Detail) => listAlternatives(type, detail).join('|') || 'unknown';

/** Writes a type in TypeScript, leaving out minor and deeply nested members until it fits in `maxLength` characters. */
export function renderType(type: ResultType, maxLength: number): string {
  const whole = render(type, { depth: MAX_DEPTH + 1, skipsMinor: false, leafMembers: Number.POSITIVE_INFINITY });
  if (whole.length <= maxLength) return whole;
  const shorten = (depth: number, leafMembers: number) => render(type, { depth, skipsMinor: true, leafMembers });
  // Searching from the top down stops before the deep levels of a large type, which are slow to write.
  let depth = 0;
  while (depth < MAX_DEPTH && shorten(depth + 1, 1).length <= maxLength) depth++;
  return shorten(depth, LEAF_MEMBERS.find((count) => shorten(depth, count).length <= maxLength) ?? 1);
}
