import type { Command } from 'commander';
import { examples } from '../flags.ts';

export function secrets(program: Command) {
  program
    .command('secrets')
    .description('print new secrets for Docker Compose, as the lines of a .env file')
    .addHelpText('after', examples('(umask 077; sluice secrets > .env)'))
    .action(async () => {
      const { newSecretKey, newToken } = await import('../generated-secrets.ts');
      console.log(`POSTGRES_PASSWORD=${newToken()}`);
      console.log(`SLUICE_ADMIN_TOKEN=${newToken()}`);
      console.log(`SLUICE_SECRET_KEY=${newSecretKey()}`);
      console.log(`SLUICE_SEARCH_TOKEN=${newToken()}`);
    });
}
