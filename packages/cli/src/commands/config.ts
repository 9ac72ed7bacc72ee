import type { AppliedConfiguration, Configuration } from '@sluice/contracts';
import type { Command } from 'commander';
import { admin } from '../client/admin.ts';
import { type ClientFlags, clientCommand, examples } from '../flags.ts';
import { keyValues, pluralize, show, withProgress } from '../terminal.ts';

/** Lists only names, since the settings hold secrets. */
const namesIn = ({ mcpServers = {}, roles = {}, toolsets = {}, scripts, hooks, webhooks }: Configuration) => ({
  integrations: Object.keys(mcpServers),
  disabled: Object.entries(mcpServers).flatMap(([name, { disabled }]) => (disabled ? [name] : [])),
  roles: Object.keys(roles),
  toolsets: Object.keys(toolsets),
  ...(scripts && { scripts: Object.keys(scripts) }),
  ...(hooks && { hooks: Object.keys(hooks) }),
  ...(webhooks && { webhooks: Object.keys(webhooks) }),
});

export function config(program: Command) {
  const group = program.command('config').description('check and apply a configuration file');

  clientCommand(group, 'check <file>', 'find mistakes, and change nothing')
    .addHelpText('after', examples('sluice config check sluice.yaml', 'sluice config check ~/.cursor/mcp.json'))
    .action(async (file: string, flags: ClientFlags) => {
      const { checkFile } = await import('../diagnosis/check-file.ts');
      const { configuration, ignored, skipped } = await checkFile(file, flags);
      show(flags, { ...namesIn(configuration), ignored, skipped }, (names) => {
        const listed = keyValues(
          Object.fromEntries(Object.entries(names).map(([kind, list]) => [kind, list.join(', ')])),
        );
        return `${file} is valid, with ${pluralize(names.integrations.length, 'integration')}.\n${listed}`.trim();
      });
    });

  clientCommand(group, 'apply <file>', 'make it the configuration of a running gateway, in one transaction').action(
    async (file: string, flags: ClientFlags) => {
      const { checkFile } = await import('../diagnosis/check-file.ts');
      const { configuration } = await checkFile(file, flags);
      const api = await admin(flags);
      const applied = await withProgress('Applying', () =>
        api.request<AppliedConfiguration>('PUT', '/configuration', configuration),
      );
      show(
        flags,
        applied,
        ({ changed, removed }) =>
          keyValues({ Changed: changed.join(', '), Removed: removed.join(', ') }) || 'Nothing changed.',
      );
    },
  );

  group
    .command('schema')
    .description("print the file's JSON Schema, for editors")
    .addHelpText('after', examples('sluice config schema > sluice.schema.json'))
    .action(async () => console.log(JSON.stringify((await import('@sluice/config')).editorSchema(), null, 2)));
}
