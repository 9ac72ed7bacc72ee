import { validateHeaderName, validateHeaderValue } from 'node:http';

function passes(validate: () => void): boolean {
  try {
    validate();
    return true;
  } catch {
    return false;
  }
}

export const isHeaderName = (name: string) => passes(() => validateHeaderName(name));
export const isHeaderValue = (value: string) => passes(() => validateHeaderValue('any', value));
