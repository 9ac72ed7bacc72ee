import type { Block, ParsedResult } from '../parsing/parsed-result.ts';
import { countTokens, fitsTokens, MAX_CHARACTERS_PER_TOKEN } from '../tokens/fit.ts';
import { ROOT } from '../values/paths.ts';
import type { ShapeLimits } from './limits.ts';
import { encodeLossless, mayFit } from './lossless.ts';
import type { Budget } from './view.ts';

/** The most characters of links and unknown members to pass on unchanged, which is at most half of any budget. */
export const maxPassedLength = ({ dataTokens }: ShapeLimits): number => dataTokens / 2;

/** A result gets the data budget or the text budget, depending on its largest block, less what is passed on. */
export function chooseBudget({ largest }: ParsedResult, limits: ShapeLimits, passed: string): Budget {
  const { dataTokens, textTokens, cells, buckets, preferred } = limits;
  const tokens = (largest.data() ? dataTokens : textTokens) - countTokens(passed);
  return { tokens, summaryTokens: dataTokens, cells, buckets, preferred };
}

/**
 * The text of every block: JSON in its shortest form, and anything else unchanged. Undefined if they do not fit
 * together with the note.
 */
export function wholeTexts(blocks: Block[], budget: Budget, note: string | undefined): string[] | undefined {
  const texts: string[] = [];
  let { cells } = budget;
  let charactersLeft = budget.tokens * MAX_CHARACTERS_PER_TOKEN;
  for (const { text, data: parse } of blocks) {
    const data = parse();
    if (data?.keepIfFits && text.length > charactersLeft) return undefined;
    const whole =
      data && mayFit(data.value, budget.tokens, text.length) ? encodeLossless(data.value, ROOT, cells) : undefined;
    if (data && !whole) return undefined;
    const shown = whole && !data?.keepIfFits && whole.text.length < text.length ? whole.text : text;
    texts.push(shown);
    cells -= whole?.cells ?? 0;
    charactersLeft -= shown.length;
    if (charactersLeft < 0) return undefined;
  }
  return fitsTokens((note ? [...texts, note] : texts).join('\n'), budget.tokens) ? texts : undefined;
}
