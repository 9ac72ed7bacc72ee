import { IntegrationSettings, isHttpUrl } from '@sluice/contracts';
import { isDisabled, normalizeServer } from './clients/server.ts';
import { coerceToSchema } from './coerce.ts';
import { ConfigError, quote, UnresolvedValueError } from './config-error.ts';
import type { Server } from './servers.ts';
import { entriesOf, type Mapping, mapping, member } from './syntax/tree.ts';
import { resolvePath, type Scope } from './variables.ts';

function readSettings(server: Mapping, path: string, scope: Scope): IntegrationSettings {
  const { line, entries } = normalizeServer(server, scope);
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
    ...coerceToSchema(IntegrationSettings, others, path, scope),
    ...coerceToSchema(IntegrationSettings, args, path, { ...scope, inherited }),
  };
}

/** Resolves `openapi`, `command` and `cwd`. As in MCP clients, a project's servers start in the project's folder. */
function resolvePaths(settings: IntegrationSettings, inProject: boolean, scope: Scope): IntegrationSettings {
  const { command, cwd = inProject ? '.' : undefined } = settings;
  const { openapi } = settings;
  if (openapi && scope.env && !isHttpUrl(openapi) && !openapi.includes('://'))
    return { ...settings, openapi: resolvePath(openapi, scope) };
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
    throw new ConfigError(tree.line, `The integration ${quote(label)} has no settings.`, remedy);
  }
  const scope = project ? { ...fileScope, workspace: project } : fileScope;
  try {
    const settings = resolvePaths(readSettings(tree, `mcpServers.${name}`, scope), Boolean(project), scope);
    // Non-Latin letters are dropped from the integration's name, so the original becomes an alias for search.
    return /[^\P{L}\p{Script=Latin}]/u.test(label)
      ? { ...settings, aliases: [label, ...(settings.aliases ?? [])] }
      : settings;
  } catch (error) {
    // A disabled server may have unresolved placeholders. Its other settings are dropped, so it cannot be enabled half
    // configured.
    if (error instanceof UnresolvedValueError && isDisabled(tree, scope)) return { disabled: true };
    throw error;
  }
}
