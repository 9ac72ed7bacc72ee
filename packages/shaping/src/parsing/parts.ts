import { isDeepStrictEqual } from 'node:util';
import { isObject, type JsonObject, stringifyExact, withDoubles } from '@sluice/exact-json';
import { startsAsJson } from './formats/json.ts';

/** Each member of structured content is compared with each text, unless that would take more comparisons than this. */
const MAX_COMPARISONS = 20_000;

/** The text of one content block. */
export interface TextPart {
  text: string;
  /** Whether it must be returned byte for byte. */
  verbatim: boolean;
}

export const textBlock = (text: string) => ({ type: 'text', text });
export const contentBlocks = ({ content }: JsonObject): unknown[] => (Array.isArray(content) ? content : []);

/** The text of a text block or of an embedded resource. */
export function blockText(block: unknown): string | undefined {
  if (!isObject(block)) return undefined;
  const holder = block.type === 'resource' ? block.resource : block.type === 'text' ? block : undefined;
  return isObject(holder) && typeof holder.text === 'string' ? holder.text : undefined;
}

function withText(block: unknown, text: string): unknown {
  if (!isObject(block) || blockText(block) === text) return block;
  return block.type === 'resource' && isObject(block.resource)
    ? { ...block, resource: { ...block.resource, text } }
    : { ...block, text };
}

function parseIfJson(text: string): unknown {
  try {
    return startsAsJson(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/**
 * The part of `structuredContent` that the content blocks do not already contain, directly or under a key such as
 * `result`.
 */
function unrepeatedContent(structured: unknown, blocks: unknown[]): unknown {
  const texts = blocks.flatMap((block) => blockText(block) ?? []);
  if (texts.length === 0 && blocks.length === 0) return structured;
  if (texts.includes(stringifyExact(structured))) return undefined;
  const values = texts.map(parseIfJson);
  const forms = [...texts, ...values, values, blocks, blocks[0], texts.join('\n')];
  const isRepeated = (value: unknown) => {
    const plain = withDoubles(value);
    return forms.some(
      (form) => isDeepStrictEqual(form, plain) || (typeof plain === 'number' && form === String(value)),
    );
  };
  if (isRepeated(structured)) return undefined;
  if (!isObject(structured) || Object.keys(structured).length * texts.length > MAX_COMPARISONS) return structured;
  const rest = Object.entries(structured).filter(([, value]) => !isRepeated(value));
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}

/** Clients do not give the bytes of these blocks to a model as text, so the token budget does not apply to them. */
const isMedia = (block: unknown) =>
  isObject(block) &&
  (block.type === 'image' ||
    block.type === 'audio' ||
    (block.type === 'resource' && isObject(block.resource) && typeof block.resource.blob === 'string'));
const isLink = (block: unknown) => isObject(block) && block.type === 'resource_link';
const asTextBlock = (value: unknown) => textBlock(typeof value === 'string' ? value : stringifyExact(value));

/** Whether a result has only texts and media, and no member that a model might be shown besides. */
export function isPlainResult(result: JsonObject): boolean {
  for (const key in result) if (key !== 'content' && key !== 'isError' && key !== '_meta') return false;
  const { content } = result;
  return Array.isArray(content) && content.every((block) => blockText(block) !== undefined || isMedia(block));
}

export interface SplitResult {
  parts: TextPart[];
  /** Links and unknown members that are passed on unchanged, as JSON. They count against the budget. */
  passed: string;
  /** Rebuilds the result with new texts, between a header and a footer. A part without a text is dropped. */
  join(texts: (string | undefined)[], footer?: string, header?: string): JsonObject;
}

/**
 * Extracts everything that a model could be shown as text. Blocks of an unknown kind become text. So does
 * `structuredContent`, and so do links and unknown members once they exceed `maxPassedLength`, as far as the texts do not
 * repeat them.
 */
export function splitResult(
  result: JsonObject,
  verbatim: boolean,
  maxPassedLength = Number.POSITIVE_INFINITY,
): SplitResult {
  const { content: _content, structuredContent, isError, _meta, ...members } = result;
  const given = contentBlocks(result);
  const extras = [given.filter(isLink), members].filter((extra) => Object.keys(extra).length > 0);
  const passed = extras.map(stringifyExact).join('');
  const passes = passed.length <= maxPassedLength;
  const own = given.flatMap((block) => {
    if (isLink(block)) return passes ? [block] : [];
    return [blockText(block) !== undefined || isMedia(block) ? block : asTextBlock(block)];
  });
  const unrepeated = [structuredContent, ...(passes ? [] : extras)].flatMap((value) => {
    const rest = value === undefined || value === null ? undefined : unrepeatedContent(value, own);
    return rest === undefined ? [] : [rest];
  });
  const blocks = [...own, ...unrepeated.map(asTextBlock)];
  const kept = {
    ...(passes && members),
    ...(isError !== undefined && { isError }),
    ...(_meta !== undefined && { _meta }),
  };
  return {
    parts: blocks.flatMap((block, index) => {
      const text = blockText(block);
      const isResource = isObject(block) && block.type === 'resource';
      return text === undefined ? [] : { text, verbatim: isResource || (verbatim && index < own.length) };
    }),
    passed: passes ? passed : '',
    join(texts, footer, header) {
      let part = 0;
      const shown = blocks.flatMap((block) => {
        if (blockText(block) === undefined) return [block];
        const text = texts[part++];
        return text === undefined ? [] : [withText(block, text)];
      });
      return {
        content: [...(header ? [textBlock(header)] : []), ...shown, ...(footer ? [textBlock(footer)] : [])],
        ...kept,
      };
    },
  };
}
