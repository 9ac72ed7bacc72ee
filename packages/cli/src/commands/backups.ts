import type { Command } from 'commander';
import { dataDirOption, examples } from '../flags.ts';

const WHICH = 'It uses DATABASE_URL, or else the embedded database, whose `serve` must be stopped.';

export function backup(program: Command) {
  program
    .command('backup <file>')
    .summary('write the database to a file')
    .description(`Write the database to a new file, or with - to standard output. ${WHICH}`)
    .addOption(dataDirOption())
    .addHelpText('after', examples('sluice backup monday.sluice'))
    .action(async (file: string, { dataDir }: { dataDir: string }) =>
      (await import('../backups/backups.ts')).writeBackup(file, dataDir),
    );
}

export function restore(program: Command) {
  program
    .command('restore <file>')
    .summary('fill a new database from a backup')
    .description(`Fill a new database from a backup, or with - from standard input. ${WHICH}`)
    .addOption(dataDirOption())
    .addHelpText(
      'after',
      examples(
        'sluice restore monday.sluice --data-dir restored',
        'DATABASE_URL=postgres://sluice@localhost/sluice sluice restore monday.sluice',
      ),
    )
    .action(async (file: string, { dataDir }: { dataDir: string }) =>
      (await import('../backups/backups.ts')).restoreBackup(file, dataDir),
    );
}
