import type { ClientFlags } from '../flags.ts';

/** The admin API of the gateway that the flags point to. Its code is loaded late, so that `--help` does without it. */
export async function admin(flags: ClientFlags) {
  const { adminOf, findGateway } = await import('./locate.ts');
  return adminOf(await findGateway(flags), flags);
}
