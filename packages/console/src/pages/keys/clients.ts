import { stringifyIndented } from '@sluice/exact-json';

const headersWith = (key: string) => ({ Authorization: `Bearer ${key}` });

/** How each client is told of an endpoint, in the form that its own documentation gives. */
export const CLIENTS: { name: string; where: string; snippet(url: string, key: string): string }[] = [
  {
    name: 'Claude Code',
    where: 'Run this in a terminal.',
    snippet: (url, key) =>
      `claude mcp add --transport http --scope user sluice ${url} --header "Authorization: Bearer ${key}"`,
  },
  {
    name: 'Claude Desktop',
    where:
      'Add this to claude_desktop_config.json (Settings, Developer, Edit Config) and restart the app. ' +
      'That file takes only commands, so the sluice command must be installed; give its full path if the app cannot find it.',
    snippet: (url, key) =>
      stringifyIndented({
        mcpServers: { sluice: { command: 'sluice', args: ['stdio', '--url', url], env: { SLUICE_KEY: key } } },
      }),
  },
  {
    name: 'Cursor',
    where: 'Add this to ~/.cursor/mcp.json.',
    snippet: (url, key) => stringifyIndented({ mcpServers: { sluice: { url, headers: headersWith(key) } } }),
  },
  {
    name: 'VS Code',
    where: 'Run "MCP: Open User Configuration" from the command palette, and add this.',
    snippet: (url, key) => stringifyIndented({ servers: { sluice: { type: 'http', url, headers: headersWith(key) } } }),
  },
  {
    name: 'Codex',
    where: 'Add this to ~/.codex/config.toml.',
    snippet: (url, key) => `[mcp_servers.sluice]\nurl = "${url}"\nhttp_headers = { Authorization = "Bearer ${key}" }`,
  },
];
