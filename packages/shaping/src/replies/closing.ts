import type { JsonObject } from '@sluice/exact-json';
import { fitsTokens } from '../tokens/fit.ts';
import { formatCount } from '../values/counts.ts';
import type { Room, View } from '../views/view.ts';
import { callFor } from './provenance.ts';

/** Below this budget the closing note keeps to the next call, and leaves out advice. */
const ADVICE_FROM_TOKENS = 1500;
const DATA_ADVICE =
  'It also takes path, columns, search, where [{column,op,value}], sort "-column", group_by, aggregate [{fn,column}], bucket {column,count} or raw, over all stored rows.';
const TEXT_ADVICE = 'It also takes search, to find lines.';

/** What a closing note must tell, beside what was trimmed. */
export interface Disclosures {
  /** Under which the original will be stored; undefined if it cannot be. */
  handle: string | undefined;
  /** Something that the reply must disclose. */
  note?: string | undefined;
  /** The tool's own arguments that would make its result smaller. */
  narrowing: string[];
}

/** The last block of a trimmed result: what was cut, and the next call. */
export function closingNote(
  views: View[],
  next: JsonObject,
  isData: boolean,
  room: Room,
  { handle, note, narrowing }: Disclosures,
): string {
  const captions = views.flatMap(({ caption }) => caption ?? []);
  const advises = room.tokens >= ADVICE_FROM_TOKENS;
  const cellCap = views.some(({ caps }) => caps.includes('cells')) ? ` and ${formatCount(room.cells)} cells` : '';
  const trimmed = `Trimmed to fit ${formatCount(room.tokens)} tokens${cellCap}`;
  return [
    ...captions,
    handle
      ? `${trimmed}; the whole result is stored. For more, ${callFor(next)}`
      : `${trimmed}. The call itself completed, but the rest could not be stored, so it cannot be read.`,
    handle && advises && (isData ? DATA_ADVICE : TEXT_ADVICE),
    narrowing.length > 0 && (advises || !handle) && `To get less from the tool itself, use: ${narrowing.join(', ')}.`,
    note,
  ]
    .filter(Boolean)
    .join('\n');
}

/** All that a result says under a budget too small for any of it: the longest of these that fits. */
export function bareNotice(tokens: number, { handle, note }: Disclosures): string {
  const notices = handle
    ? [`Too large for this budget. To read it, ${callFor({ handle, raw: true })}`, callFor({ handle }), handle]
    : ['The call completed, but its result is too large and could not be stored.', 'Completed; not stored.'];
  return [...(note ? [`${notices[0]}\n${note}`] : []), ...notices].find((text) => fitsTokens(text, tokens)) ?? '…';
}
