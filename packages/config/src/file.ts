import { readFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { messageOf, SluiceError } from '@sluice/contracts';
import { type Parsed, type ParseOptions, parse } from './parse.ts';
import { decodeText } from './syntax/text.ts';
import type { Environment } from './variables.ts';

export async function openConfigurationFile(
  path: string,
  env: Environment,
  selection: Pick<ParseOptions, 'wanted' | 'onInvalid'> = {},
): Promise<Parsed> {
  const bytes = await readFile(path).catch((error) => {
    throw new SluiceError(
      'config_invalid',
      `Cannot read ${path} (${messageOf(error).split(',')[0]}).`,
      'Check the path.',
    );
  });
  return parse(decodeText(bytes, path), { fileName: path, env, folder: dirname(path), ...selection });
}
