import { countUpTo } from './o200k/count.ts';

/** Text with more characters than this for each token of a budget is taken not to fit, uncounted. */
export const MOST_CHARACTERS_PER_TOKEN = 12;

/** No token spans the place after a line break, unless white space or a slash follows. */
const LINE_END = /\n(?![\s\x85/])/g;

let knownLines: Map<string, number> | undefined;

/** Fitting counts the same lines many times over. During `work` each is counted once, and none is kept after it. */
export function rememberingCounts<Result>(work: () => Result): Result {
  knownLines = new Map();
  try {
    return work();
  } finally {
    knownLines = undefined;
  }
}

function countLine(line: string, limit: number): number {
  const known = knownLines?.get(line);
  if (known !== undefined) return known;
  const tokens = countUpTo(line, limit);
  if (tokens <= limit) knownLines?.set(line, tokens);
  return tokens;
}

function countWithin(text: string, limit: number): number {
  let tokens = 0;
  for (let start = 0; start < text.length && tokens <= limit; ) {
    LINE_END.lastIndex = start;
    const end = LINE_END.test(text) ? LINE_END.lastIndex : text.length;
    tokens += countLine(text.slice(start, end), limit - tokens);
    start = end;
  }
  return tokens;
}

/** Tokens in o200k_base. */
export const countTokens = (text: string): number => countWithin(text, Number.POSITIVE_INFINITY);

/** A token is at least a byte, so few enough bytes prove a fit. */
export const fitsTokens = (text: string, tokens: number): boolean =>
  text.length <= tokens * MOST_CHARACTERS_PER_TOKEN &&
  (Buffer.byteLength(text) <= tokens || countWithin(text, tokens) <= tokens);

/** The leading texts that fit together, each with a separator. `texts` is read no further than that. */
export function takeFitting(texts: Iterable<string>, tokens: number, separator: string): string[] {
  const taken: string[] = [];
  let left = tokens;
  for (const text of texts) {
    if (text.length > left * MOST_CHARACTERS_PER_TOKEN) break;
    left -= countWithin(text + separator, left);
    if (left < 0) break;
    taken.push(text);
  }
  return taken;
}

/** Counts of pieces do not quite add up, so a reply is counted whole, and made again in less room while it is over. */
export function shrinkToFit<Reply extends { tokens: number }>(
  budget: number,
  room: number,
  make: (room: number) => Reply | undefined,
): Reply | undefined {
  const reply = room > 0 ? make(room) : undefined;
  if (!reply || reply.tokens <= budget) return reply;
  return shrinkToFit(budget, room - Math.max(reply.tokens - budget, Math.ceil(room / 20)), make);
}
