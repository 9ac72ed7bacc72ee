import Papa from 'papaparse';

/** The end of a line whose last field has a CR within its quotes. */
const QUOTED_RETURN = /\r"\r?\n?$/;

export const isEmptyField = (field: string): boolean => field.trim() === '';

/**
 * Gives each line's fields to `accept`, and says whether all were well formed and accepted.
 * Lines may end in LF or CRLF, also within one text, or else all in CR, as the first shows. A CSV writer on a Windows
 * text stream doubles the CR.
 */
export function readRows(given: string, delimiter: string, accept: (fields: string[]) => boolean): boolean {
  // The library counts its places from after a byte order mark.
  const unmarked = given.replace(/^\ufeff+/, '');
  // What prints a file may add a last LF of its own.
  const text = unmarked.endsWith('\n') ? unmarked.slice(0, -1) : unmarked;
  const mayQuoteReturn = text.includes('\r"');
  const endsInQuotedReturn = (lineEnd: number) =>
    mayQuoteReturn && QUOTED_RETURN.test(text.slice(lineEnd - '\r"\r\n'.length, lineEnd));
  let isClean = true;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: /\r{0,2}\n|\r/.exec(text)?.[0] === '\r' ? '\r' : '\n',
    // The library's fast mode splits all lines first, which is the slower way here.
    fastMode: false,
    step({ data: fields, errors, meta: { cursor } }, parser) {
      const last = fields[fields.length - 1];
      if (last?.endsWith('\r') && !endsInQuotedReturn(cursor)) fields[fields.length - 1] = last.replace(/\r?\r$/, '');
      isClean &&= errors.length === 0 && accept(fields);
      if (!isClean) parser.abort();
    },
  });
  return isClean;
}
