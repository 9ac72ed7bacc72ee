// Zed's settings.json, in which the form of a server has changed several times.
import { type Entry, entriesOf, itemsOf, type Mapping, member, type Tree, textOf } from '../syntax/tree.ts';
import { type ClientFormat, editServer } from './format.ts';

/** The first versions had a list of servers with `id` and `executable`. Later ones list them by name. */
function findServers(root: Mapping): Entry[] {
  const block = member(root, 'context_servers');
  const listed = member(block, 'servers');
  if (listed?.kind !== 'list') return entriesOf(block);
  return itemsOf(listed).map((server) => [
    textOf(member(server, 'id')) ?? '',
    editServer(server, ['executable'], { command: member(server, 'executable') }),
  ]);
}

/** For a time, `command` was an object that held the path, arguments and environment. */
function convertServer(server: Tree): Tree {
  const command = member(server, 'command');
  const nested = Object.fromEntries(
    entriesOf(command).map(([key, value]) => [key === 'path' ? 'command' : key, value]),
  );
  return editServer(server, ['settings', 'remote'], nested);
}

export const zed: ClientFormat = {
  matches: (root) => member(root, 'context_servers') !== undefined && !member(root, 'mcpServers'),
  keys: ['context_servers'],
  readServers: (root, _env, skip) =>
    findServers(root).flatMap(([label, server]): Entry[] => {
      const command = member(server, 'command');
      const hasTarget = textOf(member(command, 'path') ?? command ?? member(server, 'url')) !== undefined;
      if (hasTarget || server.kind !== 'mapping') return [[label, convertServer(server)]];
      skip(`${label}, which a Zed extension provides`);
      return [];
    }),
};
