import type { DefinitionChange } from '@sluice/contracts';
import type { Command } from 'commander';
import { admin } from '../client/admin.ts';
import { route } from '../client/paths.ts';
import { type ClientFlags, clientCommand, type LimitFlags, limitOption } from '../flags.ts';
import { localTime, oneLine, safeJson, show } from '../terminal.ts';

function describeChange({ id, tool, status, at, access, previousAccess, differences }: DefinitionChange): string {
  const classes = previousAccess && previousAccess !== access ? `${previousAccess} -> ${access}` : access;
  const lines = differences.flatMap(({ path, before, after }) => [
    `  ${oneLine(path) || '/'}`,
    ...(before === undefined ? [] : [`    - ${safeJson(before)}`]),
    ...(after === undefined ? [] : [`    + ${safeJson(after)}`]),
  ]);
  return [`${id}  ${oneLine(tool)}  ${classes}  ${status}  ${localTime(at)}`, ...lines].join('\n');
}

export function definitions(program: Command) {
  const group = program.command('definitions').description("review changes to tools' definitions");

  clientCommand(group, 'list', 'show the changes that are held for review, as differences')
    .option('-i, --integration <name>', 'only those of this integration')
    .option('--tool <name>', 'only those of this tool')
    .option('--all', 'also those that are decided')
    .addOption(limitOption())
    .action(async (flags: LimitFlags & { integration?: string; tool?: string; all?: boolean }) => {
      const query = { integration: flags.integration, tool: flags.tool, status: flags.all ? undefined : 'pending' };
      const items = await (await admin(flags)).list<DefinitionChange>('/definitions', query, flags.limit);
      show(flags, items, () => items.map(describeChange).join('\n\n') || 'No change is held for review.');
    });

  for (const [verb, done, description] of [
    ['accept', 'Accepted', 'put these changes in force'],
    ['reject', 'Rejected', 'refuse these changes'],
  ] as const) {
    clientCommand(group, `${verb} <ids...>`, description).action(async (ids: string[], flags: ClientFlags) => {
      const api = await admin(flags);
      for (const id of ids) await api.request('POST', route`/definitions/${id}/${verb}`, {});
      show(flags, { [done.toLowerCase()]: ids }, () => `${done} ${ids.join(', ')}.`);
    });
  }
}
