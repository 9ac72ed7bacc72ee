import { once } from 'node:events';
import { createServer } from 'node:net';
import { codeOf, SluiceError } from '@sluice/contracts/errors';
import type { ListenFlags } from '../flags.ts';

/** Finds a taken port or a wrong host before the slow part of a start. */
export async function checkPort({ host, port }: ListenFlags) {
  const probe = createServer((socket) => socket.destroy());
  try {
    await once(probe.listen(port, host), 'listening');
    await once(probe.close(), 'close');
  } catch (error) {
    const code = codeOf(error);
    if (code === 'EADDRINUSE') throw new SluiceError('port_unavailable', `Port ${port} on ${host} is already in use.`);
    const remedy = code === 'EACCES' ? 'Choose a --port above 1023.' : 'Give an address of this machine as --host.';
    throw new SluiceError('port_unavailable', `Cannot listen on ${host} port ${port} (${code}).`, remedy);
  }
}
