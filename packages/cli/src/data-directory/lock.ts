// The lock is a listening socket in the folder. The kernel ends it with its process, so neither SIGKILL nor a reused
// process id leaves the folder locked, and it holds between containers that share a volume.
import { once } from 'node:events';
import { mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, SluiceError } from '@sluice/contracts/errors';

const LOCK_NAME = /^lock-[0-9a-f]{8}$/;
const ATTEMPTS = 5;
const LONGEST_PAUSE_MS = 200;

/** A socket's path may have only about 100 bytes, so the folder is reached through a short link. */
async function throughLink<Value>(folder: string, work: (link: string) => Promise<Value>): Promise<Value> {
  const holder = await mkdtemp(join(tmpdir(), 'sluice-'));
  try {
    await symlink(folder, join(holder, 'd'));
    return await work(join(holder, 'd'));
  } finally {
    await rm(holder, { recursive: true });
  }
}

async function answers(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return codeOf(error) !== 'ECONNREFUSED' && codeOf(error) !== 'ENOENT';
  } finally {
    socket.destroy();
  }
}

async function locksIn(link: string) {
  const names = (await readdir(link)).filter((name) => LOCK_NAME.test(name));
  return Promise.all(names.map(async (name) => ({ name, held: await answers(join(link, name)) })));
}

export const isLocked = (folder: string) =>
  throughLink(folder, async (link) => (await locksIn(link)).some(({ held }) => held));

/** Each contender listens under its own name before it looks for others, so two can never both win. */
async function tryLock(folder: string, link: string) {
  const own = `lock-${crypto.randomUUID().slice(0, 8)}`;
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(join(link, own)), 'listening');
  async function release() {
    server.close();
    await rm(join(folder, own), { force: true });
  }
  const others = (await locksIn(link)).filter(({ name }) => name !== own);
  if (others.some(({ held }) => held)) return release().then(() => undefined);
  await Promise.all(others.map(({ name }) => rm(join(folder, name), { force: true })));
  return release;
}

/** Gives the function that unlocks. Retries settle a tie, and outlast a process that has just been killed. */
export async function lock(folder: string): Promise<() => Promise<void>> {
  for (let attempt = 1; ; attempt++) {
    const release = await throughLink(folder, (link) => tryLock(folder, link));
    if (release) return release;
    if (attempt === ATTEMPTS) throw new SluiceError('data_dir_in_use', `Another Sluice is using ${folder}.`);
    await sleep(Math.random() * LONGEST_PAUSE_MS);
  }
}
