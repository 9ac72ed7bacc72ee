import type { ClassProposal, Integration, IntegrationDetail, RegistryServer } from '@sluice/contracts';
import { type Command, Option } from 'commander';
import { admin } from '../client/admin.ts';
import { route } from '../client/paths.ts';
import { type ClientFlags, clientCommand, examples, type LimitFlags, limitOption, repeated } from '../flags.ts';
import type { AddFlags } from '../integrations/add.ts';
import { describeIntegration, describeState, summarize } from '../integrations/describe.ts';
import type { EditFlags } from '../integrations/edit.ts';
import { confirm, show, table, withProgress } from '../terminal.ts';

export function integrations(program: Command) {
  const group = program.command('integrations').description('add, list, edit, refresh and remove upstream servers');

  clientCommand(group, 'list', 'list the integrations').action(async (flags: ClientFlags) => {
    const items = await (await admin(flags)).list<Integration>('/integrations');
    show(flags, items, () =>
      table(items, 'There are no integrations. Add one with `sluice integrations add` or `sluice import`.', (item) => ({
        NAME: item.name,
        STATE: describeState(item),
        TOOLS: item.toolCount,
        SOURCE: item.source,
        TARGET: item.target,
      })),
    );
  });

  clientCommand(group, 'show <name>', 'show its state, settings, last error and stderr').action(
    async (name: string, flags: ClientFlags) => {
      const api = await admin(flags);
      show(flags, await api.request<IntegrationDetail>('GET', route`/integrations/${name}`), describeIntegration);
    },
  );

  clientCommand(group, 'search <words...>', 'find servers by name in the MCP Registry')
    .addOption(limitOption())
    .action(async (words: string[], flags: LimitFlags) => {
      const items = await (await admin(flags)).list<RegistryServer>(
        '/registry/servers',
        { search: words.join(' ') },
        flags.limit,
      );
      show(flags, items, () =>
        table(items, 'The registry has no such server.', ({ name, version, options, deprecation, description }) => ({
          NAME: name,
          VERSION: version,
          OPTIONS: options.flatMap(({ id, unavailable }) => (unavailable ? [] : id)).join(', ') || 'none',
          DESCRIPTION: deprecation ? `Deprecated. ${description}` : description,
        })),
      );
    });

  clientCommand(group, 'add', 'test an MCP server or a REST API, and add it if it answers')
    .argument('<name>', 'the prefix of its tools; alone, a server to find in the registry')
    .argument(
      '[target...]',
      'the URL of a server or of an OpenAPI document, a name in the registry, or -- and a command',
    )
    .option('--openapi <document>', "the URL or file of an API's document, if the target is the API's own URL")
    .option(
      '--input <input>',
      'NAME=value, or NAME for your variable, for a server from the registry; may be repeated',
      repeated,
    )
    .option('--option <id>', 'how to run a server from the registry, such as remote or npm')
    .option('-y, --yes', 'add a server from the registry without asking')
    .option('-H, --header <header>', '"Name: value", for a URL; may be repeated', repeated)
    .option('-e, --env <variable>', 'NAME=value, or NAME to pass on your own; may be repeated', repeated)
    .option('-d, --description <text>', 'what it is for; search reads it')
    .addOption(
      new Option('--isolation <kind>', 'a process or session for each caller, or one for all').choices([
        'caller',
        'shared',
      ]),
    )
    .addOption(
      new Option(
        '--auth <type>',
        'each person connects an account of their own, or with jwt the gateway names the caller',
      ).choices(['oauth', 'token', 'jwt']),
    )
    .option('--settings <json>', 'any other keys of the configuration, as JSON or @FILE')
    .showHelpAfterError('Put -- before a command that has flags. Add --help to see the usage.')
    .option('--replace', 'replace an integration of that name')
    .option('--no-test', 'add it even if it does not answer now')
    .addHelpText(
      'after',
      examples(
        'sluice integrations add docs https://mcp.example.com/mcp -H "Authorization: Bearer $TOKEN"',
        'sluice integrations add billing https://billing.example.com/openapi.json',
        'sluice integrations add io.github.example/weather',
        'sluice integrations add notes -e API_KEY -- npx -y @example/notes-server',
      ),
    )
    .action(async (name: string, target: string[], flags: AddFlags) => {
      const { addIntegration } = await import('../integrations/add.ts');
      const added = await addIntegration(name, target, flags);
      const proposals = await (await admin(flags)).list<ClassProposal>(route`/integrations/${added.name}/classes`);
      const open = proposals.filter(({ accepted }) => !accepted).length;
      const advice = `\nA less strict class is proposed for ${open} of its tools. See \`sluice classes list ${added.name}\`.`;
      show(flags, added, () => `Added ${summarize(added)}${open > 0 ? advice : ''}`);
    });

  clientCommand(group, 'edit <name>', 'change some of its settings, and keep the rest')
    .option('-H, --header <header>', '"Name: value", to add or replace; may be repeated', repeated)
    .option('-e, --env <variable>', 'NAME=value, or NAME to pass on your own; may be repeated', repeated)
    .option('--unset <name>', 'remove this header, variable or auth.clientSecret; may be repeated', repeated)
    .option('--arg <position=value>', 'replace or append one argument, counted from 1; may be repeated', repeated)
    .option('--settings <json>', 'a merge patch of any other keys, as JSON or @FILE')
    .addHelpText(
      'after',
      examples('sluice integrations edit docs --unset X-Team', 'sluice integrations edit files --arg 3=/srv/docs'),
    )
    .action(async (name: string, flags: EditFlags) => {
      const { editIntegration } = await import('../integrations/edit.ts');
      show(flags, await editIntegration(name, flags), (edited) => `Saved ${summarize(edited)}`);
    });

  clientCommand(group, 'refresh <name>', 'list its tools again').action(async (name: string, flags: ClientFlags) => {
    const api = await admin(flags);
    const refreshed = await withProgress(`Listing the tools of ${name}`, () =>
      api.request<Integration>('POST', route`/integrations/${name}/refresh`),
    );
    show(flags, refreshed, () => `Refreshed ${summarize(refreshed)}`);
  });

  for (const [verb, disabled] of [
    ['enable', false],
    ['disable', true],
  ] as const) {
    const description = disabled ? 'stop serving its tools, and keep everything else' : 'serve its tools again';
    clientCommand(group, `${verb} <name>`, description).action(async (name: string, flags: ClientFlags) => {
      const reply = await (await admin(flags)).request('PATCH', route`/integrations/${name}`, { disabled });
      show(flags, reply, () => `${name} is ${verb}d.`);
    });
  }

  clientCommand(group, 'remove <name>', 'remove it, with its history and every connection to it')
    .option('-y, --yes', 'do not ask first')
    .action(async (name: string, flags: ClientFlags & { yes?: boolean }) => {
      const api = await admin(flags);
      if (!flags.yes) await confirm(`Remove ${name}, with its history and everyone's sign-ins to it?`);
      await api.request('DELETE', route`/integrations/${name}`);
      show(flags, { removed: name }, () => `Removed ${name}.`);
    });
}
