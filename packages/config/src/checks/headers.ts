import { validateHeaderName, validateHeaderValue } from 'node:http';

function isAccepted(validate: () => void): boolean {
  try {
    validate();
    return true;
  } catch {
    return false;
  }
}

export const isHeaderName = (name: string) => isAccepted(() => validateHeaderName(name));
export const isHeaderValue = (value: string) => isAccepted(() => validateHeaderValue('any', value));
