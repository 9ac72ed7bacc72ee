const MORE = '…';
/** Shorter than this, an opening is a heading such as "Purpose:" or "Deprecated.", and the text after it is needed. */
const SHORTEST_OPENING = 16;
/** Whitespace is squeezed first, so this many times the wanted length is read. */
const READ_AHEAD = 8;
const HEADINGS_WITHIN = 1000;

/** The end of a sentence or paragraph, but not the dot of a list's number or of an abbreviation. */
const SENTENCE_END =
  /(?<!(?:^|\s)(?:\d{1,2}|\p{L}|e\.g|i\.e|vs|ej)|\((?:e\.g|i\.e))[.!?](?=\s)|[。！？]|[^:\s](?=\n\n)/gu;

/** A line such as "Args:" starts a new part of the text, as an empty line does. */
const BEFORE_HEADING = /\n(?=[^\n:]{1,40}:[ \t\r]*\n)/g;
const PURPOSE_HEADING = /^[^\p{L}\n]{0,16}(?:purpose|summary|overview|description)\W{0,3}?:?\s*\n\s*(?:1\.|[-*] )?/imu;

/** A description that is laid out under headings may put its warnings first. This skips to what the tool is for. */
export function fromPurpose(text: string): string {
  const startsWithHeading = /^\s*[^\n]{1,40}:[ \t\r]*\n|^\s*#/.test(text.slice(0, HEADINGS_WITHIN));
  const heading = startsWithHeading && PURPOSE_HEADING.exec(text.slice(0, HEADINGS_WITHIN));
  return heading ? text.slice(heading.index + heading[0].length) : text;
}

/**
 * The opening of `text` on one line: as many sentences as fit in `aim` characters, or the first alone, cut at `limit`.
 * It ends in an ellipsis if there was more.
 */
export function shorten(text: string, aim: number, limit: number): string {
  const read = text.slice(0, limit * READ_AHEAD);
  const squeezed = read
    .trim()
    .replace(BEFORE_HEADING, '\n\n')
    .replace(/\s+/g, (space) => (/\n[^\n]*\n/.test(space) ? '\n\n' : ' '));
  let end = 0;
  for (const { index, 0: mark } of squeezed.matchAll(SENTENCE_END)) {
    if (end >= SHORTEST_OPENING && index >= aim) break;
    end = index + mark.length;
  }
  if (end < SHORTEST_OPENING || squeezed.length <= aim) end = squeezed.length;
  if (end > limit) {
    const space = squeezed.lastIndexOf(' ', limit);
    end = space > limit / 2 ? space : limit;
  }
  // A cut may have parted a surrogate pair.
  const opening = squeezed
    .slice(0, end)
    .replaceAll('\n\n', ' ')
    .replace(/\p{Surrogate}$/u, '');
  return end < squeezed.length || read.length < text.length ? opening.replace(/\.$/, '') + MORE : opening;
}
