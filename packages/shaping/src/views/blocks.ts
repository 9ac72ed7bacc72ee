import { withProse } from '../parsing/data.ts';
import type { Block } from '../parsing/original.ts';
import { countTokens, fitsTokens } from '../tokens/fit.ts';
import { ROOT } from '../values/paths.ts';
import { dataView, trimmedView } from './data.ts';
import { textPage } from './text-page.ts';
import type { Room, View } from './view.ts';

function blockView(block: Block, room: Room, isAlone: boolean): View {
  const data = block.data();
  if (!data) return textPage(block.text, { raw: true, ...(block.path !== ROOT && { path: block.path }) }, room.tokens);
  const prose = [data.before, data.after].filter(Boolean).join('\n');
  const showsProse = fitsTokens(prose, room.tokens / 2);
  // A block on its own gets here only once it has failed to fit whole.
  const view = (isAlone && !prose ? trimmedView : dataView)(data.value, block.path, {
    ...room,
    tokens: room.tokens - (showsProse && prose ? countTokens(prose) + 2 : 0),
  });
  if (showsProse) return { ...view, text: withProse(data, view.text) };
  return {
    ...view,
    caps: [...view.caps, 'tokens'],
    caption: 'The text around this data is not shown; read it with raw.',
  };
}

/** The blocks share evenly, the shortest first, so that what one leaves passes to the next. */
export function blockViews(blocks: Block[], room: Room): View[] {
  const views = new Map<Block, View>();
  let { tokens, cells } = room;
  for (const block of blocks.toSorted((a, b) => a.text.length - b.text.length)) {
    const share = 1 / (blocks.length - views.size);
    const own = { ...room, tokens: Math.floor(tokens * share), cells: Math.floor(cells * share) };
    const view = blockView(block, own, blocks.length === 1);
    views.set(block, view);
    if (share < 1) tokens -= countTokens(`${view.text}\n${view.caption ?? ''}`) + 1;
    cells -= view.cells;
  }
  return blocks.flatMap((block) => views.get(block) ?? []);
}
