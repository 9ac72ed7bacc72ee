import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, SluiceError } from '@sluice/contracts';
import { type Origin, type Parsed, parse } from './parse.ts';
import type { Environment } from './variables.ts';

function decode(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new SluiceError('config_invalid', `${path} is not UTF-8 text.`, 'Save it with the encoding UTF-8.');
  }
}

export async function openConfigurationFile(
  path: string,
  env: Environment,
  wanted?: Origin['wanted'],
): Promise<Parsed> {
  const bytes = await readFile(path).catch((error) => {
    throw new SluiceError(
      'config_invalid',
      `Cannot read ${path} (${messageOf(error).split(',')[0]}).`,
      'Check the path.',
    );
  });
  return parse(decode(bytes, path), { fileName: path, env, folder: dirname(path), wanted });
}
