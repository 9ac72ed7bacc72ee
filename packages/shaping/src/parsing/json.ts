import { type Json, NestingError, parseOrdered } from '@sluice/exact-json';
import { isNested } from '../values/cells.ts';

export const startsAsJson = (text: string): boolean => /^\s*[[{]/.test(text);

/** An object or array, or several on their own lines as one array; or else what keeps the text from being that. */
export function parseJson(text: string, maxDepth: number): { value: Json } | { fault: string } {
  try {
    const values = parseOrdered(text.trimStart(), maxDepth);
    const [first = null] = values;
    if (!values.every(isNested)) return { fault: 'one of its lines is neither an object nor an array' };
    return { value: values.length === 1 ? first : values };
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof NestingError) return { fault: error.message };
    throw error;
  }
}
