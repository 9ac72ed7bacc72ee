import { stringifyExact } from './stringify.ts';
import { closingQuote } from './syntax.ts';

/** Lays out compact JSON text without parsing it, so that every number and key stays as it was written. */
export function indentJson(json: string): string {
  // A string is skipped by hand, since a pattern for one overflows the stack on millions of escapes.
  const tokens = /\{\}|\[\]|[{}[\],:"]/g;
  let depth = 0;
  const newLine = () => `\n${'  '.repeat(depth)}`;
  function layOut(token: string) {
    if (token === '{' || token === '[') depth++;
    if (token === '}' || token === ']') {
      depth--;
      return newLine() + token;
    }
    if (token === ':') return ': ';
    return token.length === 1 ? token + newLine() : token;
  }

  let text = '';
  let copied = 0;
  for (let match = tokens.exec(json); match; match = tokens.exec(json)) {
    if (match[0] === '"') tokens.lastIndex = closingQuote(json, match.index) + 1;
    else {
      text += json.slice(copied, match.index) + layOut(match[0]);
      copied = tokens.lastIndex;
    }
  }
  return text + json.slice(copied);
}

/** `stringifyExact`, laid out for a person. */
export const stringifyIndented = (value: unknown) => indentJson(stringifyExact(value));
