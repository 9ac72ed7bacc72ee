import type { JsonObject } from '@sluice/exact-json';
import { type Original, openOriginal } from './parsing/original.ts';
import type { Split } from './parsing/parts.ts';
import { bareNotice, closingNote, type Disclosures } from './replies/closing.ts';
import { type Provenance, provenanceOf, withProvenance } from './replies/provenance.ts';
import type { Shaped } from './replies/shaped.ts';
import { countTokens, shrinkToFit } from './tokens/fit.ts';
import { withMemos } from './values/memo.ts';
import { blockViews } from './views/blocks.ts';
import type { Limits } from './views/limits.ts';
import type { Room, View } from './views/view.ts';
import { roomFor, wholeTexts } from './views/whole.ts';

const LEAST_VIEW_TOKENS = 20;
const SAMPLE_LENGTH = 4000;
/** Stands in for the next call's own arguments while room is set aside for them. */
const TYPICAL_POSITION = { path: 'data.result.items', offset: 10_000 };

export interface Occasion extends Disclosures {
  limits: Limits;
}

/** `hidden` is there if the result leaves something out, and so must be stored. */
export type Outcome = Shaped & { hidden?: { original: Original; provenance: Provenance } };

/** A text for each block, and what follows them. Only a draft that leaves something out has a provenance. */
interface Draft {
  texts: string[];
  closing: string | undefined;
  tokens: number;
  provenance?: Provenance;
}

const draftOf = (texts: string[], closing: string | undefined): Draft => ({
  texts,
  closing,
  tokens: countTokens((closing ? [...texts, closing] : texts).join('\n')),
});

/** Exact for a short text; for a long one, scaled up from its middle. */
function tokensIn(text: string): number {
  const middle = text.slice(Math.max(0, (text.length - SAMPLE_LENGTH) / 2)).slice(0, SAMPLE_LENGTH);
  return text ? Math.round((countTokens(middle) * text.length) / middle.length) : 0;
}

function trimmedDraft({ blocks, largest }: Original, room: Room, occasion: Occasion): Draft {
  const { handle, note } = occasion;
  const closingFor = (views: View[], next: JsonObject) =>
    closingNote(views, next, largest.data() !== undefined, room, occasion);
  const draftFrom = (views: View[]): Draft => {
    const texts = views.map(({ text }) => text);
    if (views.every(({ caps }) => caps.length === 0)) return draftOf(texts, note);
    const position = views[blocks.indexOf(largest)]?.next ?? views.find((view) => view.next)?.next;
    const next = { handle, ...(position ?? { raw: true }) };
    return { ...draftOf(texts, closingFor(views, next)), provenance: provenanceOf(views, room, handle, next) };
  };

  const tokens = room.tokens - countTokens(closingFor([], { handle, ...TYPICAL_POSITION }));
  const draft = shrinkToFit(room.tokens, tokens, (tokens) =>
    tokens < LEAST_VIEW_TOKENS ? undefined : draftFrom(blockViews(blocks, { ...room, tokens })),
  );
  if (draft) return draft;
  const provenance = provenanceOf([], room, handle, { handle, raw: true });
  return { ...draftOf([], bareNotice(room.tokens, occasion)), provenance: { ...provenance, applied: ['tokens'] } };
}

function draftFor(original: Original, occasion: Occasion): Draft {
  const room = roomFor(original, occasion.limits);
  const apart = original.apart();
  const texts =
    wholeTexts(apart, room, occasion.note) ??
    (apart === original.blocks ? undefined : wholeTexts(original.blocks, room, occasion.note));
  return texts ? draftOf(texts, occasion.note) : trimmedDraft(original, room, occasion);
}

/** Fits the texts of a result to its budget. What is shown is exact, and what is left out is named. */
export function shapeResult({ parts, join }: Split, occasion: Occasion): Outcome {
  const original = openOriginal(parts, occasion.limits.jsonDepth);
  const { texts, closing, tokens, provenance } = withMemos(() => draftFor(original, occasion));
  const shaped = { result: join(texts, closing), tokensBefore: tokensIn(original.text), tokensAfter: tokens };
  if (!provenance) return shaped;
  return { ...shaped, result: withProvenance(shaped.result, provenance), hidden: { original, provenance } };
}
