import { mkdir, open, readFile, rename } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { codeOf, messageOf, SluiceError } from '@sluice/contracts/errors';

/** What a data directory holds. */
export function layout(dataDir: string) {
  const folder = resolve(dataDir);
  return {
    folder,
    adminToken: join(folder, 'admin-token'),
    secretKey: join(folder, 'secret-key'),
    /** Where the running gateway listens. */
    address: join(folder, 'address'),
    /** The API key of `search`, `call` and `stdio`. */
    cliKey: join(folder, 'cli-key'),
    /** Present once the first key has been shown. */
    welcomed: join(folder, 'welcomed'),
    database: join(folder, 'database'),
    /** Present while the database is being created. */
    unfinished: join(folder, 'database-unfinished'),
  };
}
export type Layout = ReturnType<typeof layout>;

export const unusable = (folder: string, error: unknown) =>
  new SluiceError(
    'setting_invalid',
    `Cannot use the data directory ${folder} (${messageOf(error).split(',')[0]}).`,
    'Check its owner and permissions, or choose another --data-dir.',
  );

export async function createFolder(folder: string) {
  const created = await mkdir(folder, { recursive: true, mode: 0o700 });
  // The default is inside whatever project the command was run in.
  if (created) await writePrivate(join(folder, '.gitignore'), '*');
}

export async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    return (await readFile(file, 'utf8')).trim() || undefined;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw unusable(dirname(file), error);
  }
}

/** Whole or not at all, and for this user alone. */
export async function writePrivate(file: string, line: string) {
  const draft = `${file}.${process.pid}.tmp`;
  const handle = await open(draft, 'w', 0o600);
  try {
    await handle.writeFile(`${line}\n`);
    await handle.sync();
  } finally {
    await handle.close();
  }
  await rename(draft, file);
}

export async function keptOrMade(file: string, make: () => string | Promise<string>): Promise<string> {
  const kept = await readIfPresent(file);
  if (kept) return kept;
  const made = await make();
  await writePrivate(file, made);
  return made;
}
