import Papa from 'papaparse';

/** The end of a line whose last field has a CR within its quotes. */
const QUOTED_RETURN = /\r"\r?\n?$/;

export const isEmptyField = (field: string): boolean => field.trim() === '';

/**
 * Gives each line's fields to `accept`, and says whether all were well formed and accepted.
 * Lines may end in LF or CRLF, also within one text, or else all in CR.
 */
export function readRows(given: string, delimiter: string, accept: (fields: string[]) => boolean): boolean {
  // The library counts its places from after a byte order mark.
  const text = given.replace(/^\ufeff+/, '');
  const mayQuoteReturn = text.includes('\r"');
  const endsInQuotedReturn = (lineEnd: number) =>
    mayQuoteReturn && QUOTED_RETURN.test(text.slice(lineEnd - '\r"\r\n'.length, lineEnd));
  let isClean = true;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: text.includes('\n') ? '\n' : '\r',
    // The library's fast mode splits all lines first, which is the slower way here.
    fastMode: false,
    step({ data: fields, errors, meta: { cursor } }, parser) {
      const last = fields[fields.length - 1];
      if (last?.endsWith('\r') && !endsInQuotedReturn(cursor)) fields[fields.length - 1] = last.slice(0, -1);
      isClean &&= errors.length === 0 && accept(fields);
      if (!isClean) parser.abort();
    },
  });
  return isClean;
}
