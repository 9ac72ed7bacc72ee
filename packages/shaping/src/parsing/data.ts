import type { Json } from '@sluice/exact-json';
import { parseCsv } from './csv.ts';
import { mayHaveHeader } from './csv-header.ts';
import { parseJson, startsAsJson } from './json.ts';

/** Data may have this much prose before it and after it, and must be this many times as long, to be what a result is about. */
const PROSE = { most: 1000, outweighed: 4 };
const CLOSING_FENCE = '\n```';

export interface Data {
  value: Json;
  /** Prose around the value, such as a Markdown heading. */
  before?: string;
  after?: string;
  /** Whether the text was more than JSON, and so is left as it is whenever it fits. */
  keepsForm: boolean;
}

const joinLines = (...texts: (string | undefined)[]) => texts.filter(Boolean).join('\n');

/** A view of the value, between the prose that was around it. */
export const withProse = ({ before, after }: Data, view: string): string => joinLines(before, view, after);

/** JSON on lines of its own after a little prose, or in a Markdown code fence. */
function parseWrapped(text: string, maxDepth: number): Data | undefined {
  const start = text.slice(0, PROSE.most).search(/^(?:\{|\[\s*[[{"\d])/m);
  if (start <= 0) return undefined;
  const tail = Math.max(start, text.length - PROSE.most);
  const ends = [...text.slice(tail).matchAll(/[\]}](?=\r?$)/gm)];
  const end = tail + (ends.at(-1)?.index ?? 0) + 1;
  const [before, after] = [text.slice(0, start), text.slice(end)];
  if (end - start <= PROSE.outweighed * (before.length + after.length)) return undefined;
  const json = parseJson(text.slice(start, end), maxDepth);
  if ('fault' in json) return undefined;
  return {
    ...json,
    before: before.replace(/```\w*\s*$/, '').trim(),
    after: after.replace(/^\s*```/, '').trim(),
    keepsForm: true,
  };
}

/** CSV in a Markdown code fence, with a little prose around it. */
function parseFenced(text: string): Data | undefined {
  const opening = /^```[ct]sv\r?\n/m.exec(text.slice(0, PROSE.most));
  if (!opening) return undefined;
  const end = text.indexOf(CLOSING_FENCE, opening.index);
  if (end < 0 || text.length - end > PROSE.most) return undefined;
  const csv = parseCsv(text.slice(opening.index + opening[0].length, end + 1));
  if (!csv) return undefined;
  const before = joinLines(text.slice(0, opening.index).trim(), csv.before);
  const after = joinLines(csv.after, text.slice(end + CLOSING_FENCE.length).trim());
  return { value: csv.value, before, after, keepsForm: true };
}

/** False for most plain text: near its start it has no line of JSON, no fence of CSV and no header. */
export const mayBeData = (text: string): boolean =>
  startsAsJson(text) || /^(?:[[{]|```[ct]sv)/m.test(text.slice(0, PROSE.most)) || mayHaveHeader(text);

/** The data in a text: JSON, NDJSON or CSV. Undefined for any other text, and for data that does not parse cleanly. */
export function parseData(text: string, maxDepth: number): Data | undefined {
  if (startsAsJson(text)) {
    const json = parseJson(text, maxDepth);
    return 'fault' in json ? undefined : { value: json.value, keepsForm: false };
  }
  if (!mayBeData(text)) return undefined;
  const wrapped = parseFenced(text) ?? parseWrapped(text, maxDepth);
  const csv = wrapped ? undefined : parseCsv(text);
  return csv ? { ...csv, keepsForm: true } : wrapped;
}

/** Why a text that a reader took for a table is none. */
export function whyNotData(text: string, maxDepth: number): string {
  const json = startsAsJson(text) && parseJson(text, maxDepth);
  if (json) return 'fault' in json ? json.fault : 'it is JSON within a string';
  return 'it is neither JSON, nor CSV with a header and three or more rows of as many fields';
}
