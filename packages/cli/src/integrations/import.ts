import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeText, escapePlaceholders, integrationName, openConfigurationFile, parse } from '@sluice/config';
import { BUILT_IN, type ImportedIntegration, type Page, SluiceError } from '@sluice/contracts';
import { stringifyExact } from '@sluice/exact-json';
import { admin } from '../client/admin.ts';
import { variable } from '../environment.ts';
import { EXIT } from '../failure.ts';
import type { ClientFlags } from '../flags.ts';
import { oneLine, withProgress } from '../terminal.ts';

export interface ImportFlags extends ClientFlags {
  only?: string[];
  skip?: string[];
  dryRun?: boolean;
  test?: boolean;
  partial?: boolean;
}

const CONFIG_HOME = variable('XDG_CONFIG_HOME') ?? join(homedir(), '.config');
const APPLICATION_DATA =
  process.platform === 'darwin' ? join(homedir(), 'Library/Application Support') : (variable('APPDATA') ?? CONFIG_HOME);

const OPENCODE_JSONC = join(CONFIG_HOME, 'opencode/opencode.jsonc');

const CLIENT_FILES = new Map([
  ['claude-desktop', join(APPLICATION_DATA, 'Claude/claude_desktop_config.json')],
  ['claude-code', join(homedir(), '.claude.json')],
  ['cursor', join(homedir(), '.cursor/mcp.json')],
  ['vscode', join(APPLICATION_DATA, 'Code/User/mcp.json')],
  ['windsurf', join(homedir(), '.codeium/windsurf/mcp_config.json')],
  ['cline', join(APPLICATION_DATA, 'Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json')],
  ['codex', join(variable('CODEX_HOME') ?? join(homedir(), '.codex'), 'config.toml')],
  ['gemini', join(homedir(), '.gemini/settings.json')],
  ['opencode', existsSync(OPENCODE_JSONC) ? OPENCODE_JSONC : join(CONFIG_HOME, 'opencode/opencode.json')],
  ['zed', join(variable('APPDATA') ?? CONFIG_HOME, variable('APPDATA') ? 'Zed' : 'zed', 'settings.json')],
]);

async function readServers(source: string, flags: ImportFlags) {
  const only = flags.only?.map(integrationName);
  // A client that already uses Sluice lists it too.
  const unwanted = [BUILT_IN, ...(flags.skip ?? []).map(integrationName)];
  const wanted = (name: string) => !unwanted.includes(name) && (only?.includes(name) ?? true);
  function report(name: string, { message }: Error) {
    console.error(`sluice: Left out ${name}. ${oneLine(message)}`);
    process.exitCode = EXIT.failed;
  }
  const selection = { wanted, onInvalid: flags.partial ? report : undefined };
  const path = statSync(source, { throwIfNoEntry: false })?.isFile() ? source : (CLIENT_FILES.get(source) ?? source);
  const { configuration, skipped } =
    source === '-'
      ? parse(decodeText(await buffer(process.stdin), 'stdin'), { fileName: 'stdin', env: process.env, ...selection })
      : await openConfigurationFile(path, process.env, selection);
  for (const server of skipped) console.error(`sluice: Left out ${oneLine(server)}.`);
  const { mcpServers = {} } = configuration;
  const missing = only?.find((name) => !Object.hasOwn(mcpServers, name));
  if (missing || Object.keys(mcpServers).length === 0) {
    throw new SluiceError(
      'config_invalid',
      `${path} has no server ${missing ? `called ${missing}` : 'to import'}.`,
      '',
    );
  }
  return mcpServers;
}

export async function importServers(source: string, flags: ImportFlags): Promise<ImportedIntegration[]> {
  const mcpServers = await readServers(source, flags);
  const { dryRun, test, partial } = flags;
  // Variables have been expanded here, where they are set; what still looks like one is plain text.
  const body = { text: escapePlaceholders(stringifyExact({ mcpServers })), dryRun, test, partial };
  const api = await admin(flags);
  return (
    await withProgress('Importing', () => api.request<Page<ImportedIntegration>>('POST', '/integrations/import', body))
  ).items;
}
