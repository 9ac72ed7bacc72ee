import { IntegrationSettings } from '@sluice/contracts';
import { conformTo } from './conform.ts';
import { Mistake, quote, Unresolved } from './mistake.ts';
import { isDisabled, respellServer } from './server-spellings.ts';
import type { Server } from './servers.ts';
import { entriesOf, type Mapping, mapping, member } from './tree.ts';
import { resolvePath, type Scope } from './variables.ts';

function readSettings(server: Mapping, path: string, scope: Scope): IntegrationSettings {
  const { line, entries } = respellServer(server, scope);
  const args = mapping(
    line,
    entries.filter(([key]) => key === 'args'),
  );
  const others = mapping(
    line,
    entries.filter(([key]) => key !== 'args'),
  );
  // Bridges such as mcp-remote, and shells, fill placeholders in their arguments from their own environment.
  const inherited = new Set(entriesOf(member(others, 'env')).map(([name]) => name));
  return {
    ...conformTo(IntegrationSettings, others, path, scope),
    ...conformTo(IntegrationSettings, args, path, { ...scope, inherited }),
  };
}

/** A client starts a project's servers in the project's folder. */
function withPaths(settings: IntegrationSettings, inProject: boolean, scope: Scope): IntegrationSettings {
  const { command, cwd = inProject ? '.' : undefined } = settings;
  if (!command || !scope.env) return settings;
  return {
    ...settings,
    command: command.startsWith('~') ? resolvePath(command, scope) : command,
    ...(cwd && { cwd: resolvePath(cwd, scope) }),
  };
}

export function readIntegration(name: string, { label, tree, project }: Server, fileScope: Scope): IntegrationSettings {
  if (tree.kind !== 'mapping') {
    const remedy = 'Give it a "url" or a "command", indented under its name.';
    throw new Mistake(tree.line, `The integration ${quote(label)} has no settings.`, remedy);
  }
  const scope = project ? { ...fileScope, workspace: project } : fileScope;
  try {
    const settings = withPaths(readSettings(tree, `mcpServers.${name}`, scope), Boolean(project), scope);
    // A name in another script does not survive in the integration's name, but search should still know it.
    return /[^\P{L}\p{Script=Latin}]/u.test(label)
      ? { ...settings, aliases: [label, ...(settings.aliases ?? [])] }
      : settings;
  } catch (error) {
    // Half of its settings would be worse than none, should someone enable it.
    if (error instanceof Unresolved && isDisabled(tree, scope)) return { disabled: true };
    throw error;
  }
}
