import type { SecretKeyRotation } from '@sluice/contracts';
import type { Command } from 'commander';
import { admin } from '../client/admin.ts';
import { type ClientFlags, clientCommand } from '../flags.ts';
import { count, show } from '../terminal.ts';

const STEPS = `
Steps:
  1. Make a key: openssl rand -base64 32
  2. With several replicas, first restart each with the new key in SLUICE_PREVIOUS_SECRET_KEYS.
  3. Restart each with the new key in SLUICE_SECRET_KEY, and the old one in SLUICE_PREVIOUS_SECRET_KEYS.
  4. Run this command.
  5. When it says so, remove SLUICE_PREVIOUS_SECRET_KEYS.`;

function describe({ reencrypted, damaged, retiredKeys }: SecretKeyRotation): string {
  if (retiredKeys === 0 && reencrypted === 0)
    return 'Everything is already encrypted with SLUICE_SECRET_KEY, and no other key is needed. To change it, see `sluice rotate-key --help`.';
  const lost = damaged > 0 ? ` Left ${count(damaged, 'damaged value')}, which no key opens.` : '';
  return `Re-encrypted ${count(reencrypted, 'value')}.${lost} The old key can be dropped: remove SLUICE_PREVIOUS_SECRET_KEYS. Older backups still need it.`;
}

export function rotateKey(program: Command) {
  clientCommand(program, 'rotate-key', 're-encrypt stored data with a new secret key')
    .addHelpText('after', STEPS)
    .action(async (flags: ClientFlags) => {
      const api = await admin(flags);
      let reencrypted = 0;
      for (;;) {
        const turn = await api.request<SecretKeyRotation>('POST', '/secret-key/rotate');
        reencrypted += turn.reencrypted;
        if (turn.done) return show(flags, { ...turn, reencrypted }, describe);
        console.error(`${count(reencrypted, 'value')} so far.`);
      }
    });
}
