import type { LearnedPhrase, Section } from '@sluice/contracts';
import { SluiceError } from '@sluice/contracts/errors';
import type { Command } from 'commander';
import { admin } from '../client/admin.ts';
import { route } from '../client/paths.ts';
import { type ClientFlags, clientCommand, type LimitFlags, limitOption } from '../flags.ts';
import { show, table } from '../terminal.ts';

export function learned(program: Command) {
  const group = program.command('learned').description('see what search has learned from use, or turn learning off');

  clientCommand(group, 'list', 'list the phrases, those of the most callers first')
    .addOption(limitOption())
    .action(async (flags: LimitFlags) =>
      show(flags, await (await admin(flags)).list<LearnedPhrase>('/search/learned', {}, flags.limit), (items) =>
        table(items, 'Search has learned nothing yet.', ({ id, callers, shared, tool, phrase }) => ({
          ID: id,
          CALLERS: callers,
          'APPLIES TO': shared ? 'everyone' : 'those callers',
          TOOL: tool,
          PHRASE: phrase,
        })),
      ),
    );

  clientCommand(group, 'forget [id]', 'forget one phrase')
    .option('--all', 'forget every phrase')
    .action(async (id: string | undefined, flags: ClientFlags & { all?: boolean }) => {
      if (!id === !flags.all) throw new SluiceError('request_invalid', 'Give either an id or --all.', '');
      await (await admin(flags)).request('DELETE', id ? route`/search/learned/${id}` : '/search/learned');
      show(flags, { forgotten: id ?? 'all' }, () => 'Forgotten.');
    });

  for (const [state, summary] of Object.entries({
    on: 'learn from use, and apply what was learned',
    off: 'neither learn nor apply what was learned',
  })) {
    clientCommand(group, state, summary).action(async (flags: ClientFlags) => {
      const api = await admin(flags);
      const current = (await api.list<Section>('/settings')).find(({ name }) => name === 'search');
      const learning = state === 'on';
      await api.request('PUT', '/settings/search', { ...current?.values, learning }, current?.version);
      show(flags, { learning }, () => `Learning is ${state}.`);
    });
  }
}
