import { Textarea, type TextareaProps } from '@mantine/core';
import { isObject, type JsonObject, parseExact } from '@sluice/exact-json';

export const CodeInput = (props: TextareaProps) => (
  <Textarea className="code-input" resize="vertical" spellCheck={false} autoCapitalize="off" {...props} />
);

/** Undefined for an empty field. Throws with the field's label if it holds anything but a JSON object. */
export function parseObjectField(label: string, text: string): JsonObject | undefined {
  if (text.trim() === '') return undefined;
  let value: unknown;
  try {
    value = parseExact(text);
  } catch (error) {
    throw new Error(`${label} is not valid JSON: ${error instanceof Error ? error.message : error}`);
  }
  if (!isObject(value)) throw new Error(`${label} must be a JSON object.`);
  return value;
}
