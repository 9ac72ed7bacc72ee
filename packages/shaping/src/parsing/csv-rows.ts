import Papa from 'papaparse';

export const isEmptyField = (field: string): boolean => field.trim() === '';

/**
 * Gives each row that is not blank to `accept`, and says whether all were well formed and accepted.
 * Lines may end in LF or CRLF, also within one text, or else all in CR.
 */
export function readRows(text: string, delimiter: string, accept: (fields: string[]) => boolean): boolean {
  let isClean = true;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: text.includes('\n') ? '\n' : '\r',
    // The library's fast mode splits all lines first, which is the slower way here.
    fastMode: false,
    step({ data: fields, errors }, parser) {
      const last = fields[fields.length - 1];
      if (last?.endsWith('\r')) fields[fields.length - 1] = last.slice(0, -1);
      isClean &&= errors.length === 0 && (fields.every(isEmptyField) || accept(fields));
      if (!isClean) parser.abort();
    },
  });
  return isClean;
}
