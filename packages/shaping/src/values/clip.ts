import { type Json, OrderedObject } from '@sluice/exact-json';
import { isNested, isRecord, membersOf, sizeOf } from './cells.ts';
import { counted, formatCount } from './counts.ts';
import { isNamed } from './names.ts';

/** One word of ASCII up to this length may be an id, whatever its name. */
const LONGEST_ID = 1024;
/** Clipping must save more than its mark costs. */
const MARK_LENGTH = 24;
const SHORTEST_MEMBER = 100;
/** A short clip ends with the first line that says something, so that a row stays on few lines. */
const SHORT_CLIP = { length: 280, line: 30 };

/** `at`, or the place before it if `at` would split a surrogate pair. */
export const wholeCharacter = (text: string, at: number): number =>
  (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;

function clipText(text: string, length: number, name: string): string {
  if (text.length <= length + MARK_LENGTH) return text;
  const isWord = /^[!-~]*$/.test(text.slice(0, LONGEST_ID));
  const isReference = isWord
    ? isNamed(name, 'id', 'cursor', 'link')
    : isNamed(name, 'cursor') || /(^id|_id|Id)$/.test(name);
  if ((isWord && text.length <= LONGEST_ID) || isReference || /^[a-z]+:\/\/\S*$/.test(text)) return text;
  // The cut falls between words, since part of an id or URL inside a text would pass for the whole.
  const lineEnd = length <= SHORT_CLIP.length ? text.slice(SHORT_CLIP.line, length).search(/\s*\n/) : -1;
  let end = wholeCharacter(text, lineEnd < 0 ? length : SHORT_CLIP.line + lineEnd);
  const start = end;
  while (end > 0 && /[!-~]/.test(text.charAt(end - 1)) && /[!-~]/.test(text.charAt(end))) end--;
  if (end === 0 && isWord) end = start;
  return `${text.slice(0, end)}…[+${formatCount(text.length - end)} chars]`;
}

/** The value cut to about `length` characters, with a mark that says so; the same value if nothing is cut. */
export function clip(value: Json, length: number, name: string): Json {
  if (typeof value === 'string') return clipText(value, length, name);
  if (!isNested(value) || sizeOf(value, length + MARK_LENGTH) <= length + MARK_LENGTH) return value;
  const members = membersOf(value);
  const keyAt = (at: number) => (isRecord(value) ? value.keys[at] : undefined);
  // Members share the room, so that a tree shows its breadth before its depth.
  const share = Math.max(length / members.length, Math.min(length - MARK_LENGTH, SHORTEST_MEMBER));
  const kept: Json[] = [];
  for (let left = length; kept.length < members.length; ) {
    const key = keyAt(kept.length);
    const member = clip(
      members[kept.length] ?? null,
      Math.floor(isRecord(value) ? Math.max(share, left / 2) : share),
      key ?? name,
    );
    left -= sizeOf(member, length + MARK_LENGTH) + (key?.length ?? 0) + 1;
    if (left < (kept.length === members.length - 1 ? -2 * MARK_LENGTH : -MARK_LENGTH)) break;
    kept.push(member);
  }
  if (kept.length === 0) return `…${counted(members.length, isRecord(value) ? 'member' : 'item')}`;
  if (kept.length === members.length && kept.every((member, at) => member === members[at])) return value;
  const more = kept.length < members.length ? [`${formatCount(members.length - kept.length)} more`] : [];
  if (!isRecord(value)) return [...kept, ...more.map((mark) => `…${mark}`)];
  return new OrderedObject([...value.keys.slice(0, kept.length), ...more.map(() => '…')], [...kept, ...more]);
}
