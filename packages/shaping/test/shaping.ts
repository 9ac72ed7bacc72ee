import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { maxPassedLength, readResult, shapeResult, splitResult } from '../src/index.ts';

export const range = (length, make) => Array.from({ length }, (_, i) => make(i));
export const minute = (i) => new Date(Date.UTC(2026, 0) + i * 60_000).toISOString();
export const resultText = ({ content }) =>
  content.flatMap((block) => block.text ?? block.resource?.text ?? []).join('\n');
// Counts with the reference library, independently of the package's own tokenizer.
export const referenceTokens = (text) => countTokens(text, { disallowedSpecial: new Set() });

export const testLimits = ({ tokens, ...rest } = {}) => ({
  dataTokens: tokens ?? 4000,
  textTokens: tokens ?? 10_000,
  cells: 2000,
  buckets: 15,
  maxBuckets: 1000,
  jsonDepth: 256,
  preferred: [],
  ...rest,
});

// `blocks` leaves out the notice that starts a long reply, and `page` is the text of the first of them.
function described(result) {
  const blocks = result.content.filter(({ text }, index) => index > 0 || !text?.startsWith('Partial result.'));
  return {
    result,
    blocks,
    page: blocks[0]?.text,
    text: resultText({ content: blocks }),
    ...result._meta?.['sluice/provenance'],
  };
}

// `given` is a tool result, its text, or a value for that text.
export function shape(given, { options: { verbatim = false, ...options } = {}, ...limits } = {}) {
  const text = typeof given === 'string' ? given : JSON.stringify(given);
  const input = Array.isArray(given.content) ? given : { content: [{ type: 'text', text }] };
  const split = splitResult(input, verbatim, maxPassedLength(testLimits(limits)));
  const { result, hidden } = shapeResult(split, {
    limits: testLimits(limits),
    handle: '0123456789abcdef0123',
    narrowing: [],
    ...options,
  });
  const read = (query, own) =>
    described(readResult(hidden.original, { handle: 'h', ...query }, testLimits(own)).result);
  function pages(query, own) {
    const all = [read(query, own)];
    while (all.at(-1).next) all.push(read(all.at(-1).next, own));
    return all;
  }
  return { ...described(result), read, pages };
}

// The records of CSV, each field as it is written.
export function csvRecords(text) {
  const records = [[]];
  for (const [, field, end] of `${text}\n`.matchAll(/("(?:[^"]|"")*"|[^,\n"]*)([,\n])/gy)) {
    records.at(-1).push(field);
    if (end === '\n') records.push([]);
  }
  return records.slice(0, -1);
}
