// Gemini CLI's settings.json and gemini-extension.json.
import { entriesOf, itemsOf, type Mapping, member, scalar, type Tree, textOf } from '../syntax/tree.ts';
import type { Environment } from '../variables.ts';
import { type ClientFormat, editServer, mapTexts } from './format.ts';

/** Top-level keys, from before and after its settings were nested, that other clients do not have. */
const OWN_KEYS = ['general', 'ui', 'security', 'ide', 'privacy', 'selectedAuthType', 'contextFileName', 'coreTools'];
const BARE_VARIABLE = /(?<!\$)\$([A-Za-z_]\w*)/g;
const UPPER_CASE_NAME = /^[A-Z_][A-Z\d_]+$/;
const EXTENSION_VARIABLE = /\$\{(?:extensionPath|workspacePath)\}/g;

/** An unset `$name` in lower case is left as text, since it is more likely part of a password or a shell command. */
const convertPlaceholders = (text: string, env: Environment | undefined) =>
  text
    .replace(EXTENSION_VARIABLE, () => '${workspaceFolder}')
    .replace(BARE_VARIABLE, (whole, name: string) =>
      env?.[name] || UPPER_CASE_NAME.test(name) ? `\${${name}}` : whole,
    );

function isSwitchedOff(root: Mapping, label: string): boolean {
  const allowed = member(member(root, 'mcp'), 'allowed') ?? member(root, 'allowMCPServers');
  const excluded = member(member(root, 'mcp'), 'excluded') ?? member(root, 'excludeMCPServers');
  const names = (tree: Tree | undefined) => itemsOf(tree).map(textOf);
  return names(excluded).includes(label) || (names(allowed).length > 0 && !names(allowed).includes(label));
}

function convertServer(server: Tree, switchedOff: boolean): Tree {
  const usesDiscovery = textOf(member(server, 'authProviderType')) === 'dynamic_discovery';
  const dropped = ['timeout', 'httpUrl', 'extension', 'extensionName', ...(usesDiscovery ? ['authProviderType'] : [])];
  return editServer(server, dropped, {
    url: member(server, 'httpUrl'),
    timeoutMs: member(server, 'timeout'),
    disabled: switchedOff ? scalar(server.line, true) : undefined,
  });
}

export const gemini: ClientFormat = {
  matches: (root, { fileName, folderName }) =>
    member(root, 'mcpServers') !== undefined &&
    (folderName === '.gemini' ||
      fileName === 'gemini-extension.json' ||
      textOf(member(root, '$schema'))?.includes('gemini') ||
      OWN_KEYS.some((key) => member(root, key)) ||
      (fileName === 'settings.json' &&
        entriesOf(member(root, 'mcpServers')).some(([, each]) => member(each, 'httpUrl') ?? member(each, 'trust')))),
  keys: ['mcpServers', 'mcp', 'allowMCPServers', 'excludeMCPServers'],
  readServers: (root, env) =>
    entriesOf(member(root, 'mcpServers')).map(([label, server]) => [
      label,
      convertServer(
        mapTexts(server, (text) => convertPlaceholders(text, env)),
        isSwitchedOff(root, label),
      ),
    ]),
};
