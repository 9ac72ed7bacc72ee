import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringifyExact } from '@sluice/exact-json';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/support/processes.ts';
import { integrationName, openConfigurationFile, parseConfiguration } from '../src/index.ts';

const url = 'https://mcp.example.com/mcp';
const read = (content, env = {}, origin = {}) =>
  parseConfiguration(typeof content === 'string' ? content : JSON.stringify(content), {
    fileName: 'f',
    env,
    ...origin,
  });
const one = (server, env) => read({ mcpServers: { a: server } }, env).mcpServers.a;

describe('finding the servers', () => {
  const servers = { a: { url } };
  test.each([
    ['a desktop file', { globalShortcut: '', preferences: { x: 1 }, mcpServers: servers }],
    ["VS Code's mcp.json", { inputs: [], servers }],
    ["VS Code's settings.json", { 'search.exclude': {}, 'editor.tabSize': 2, mcp: { servers } }],
    ['settings.json with a dotted key', { 'mcp.servers': servers }],
    ['a dev container', { image: 'x', customizations: { vscode: { mcp: { servers } } } }],
    ["a plug-in's bare map", servers],
    ['a fragment without braces', `"mcpServers": {"a": {"url": "${url}"}}`],
    ['comments, trailing commas, a BOM and CRLF', `\ufeff// x\r\n{/* y */"servers": {"a": {"url": "${url}",},},\r\n}`],
    ['a snippet in a code fence', `\`\`\`json\n${JSON.stringify({ servers })}\n\`\`\`\n`],
    ['no-break spaces from a web page', `servers:\n\u00a0\u00a0a:\n\u00a0\u00a0\u00a0\u00a0url:\u00a0${url}`],
    ['members that stand for comments', { $schema: 'x', mcpServers: { _note: 'x', a: { url, '//': 'x' } } }],
    ['unrelated keys that repeat', `{"theme": 1, "theme": 2, "servers": {"a": {"url": "${url}"}}}`],
    ['YAML with a merge', `x-base: &base {url: "${url}"}\nmcpServers:\n  a:\n    <<: *base\n    headers:\n`],
  ])('reads %s', (_name, content) => expect(read(content)).toEqual({ mcpServers: servers }));

  test("reads every project of Claude Code's own file, keeping namesakes apart", () => {
    const project = (name) => ({ mcpServers: { docs: { url }, db: { command: name } }, allowedTools: [] });
    const projects = { '/p/shop': project('one'), '/p/blog': { ...project('two'), disabledMcpServers: ['db'] } };
    expect(read({ numStartups: 3, mcpServers: { docs: { url } }, projects }).mcpServers).toEqual({
      docs: { url },
      db: { command: 'one', cwd: '/p/shop' },
      'db-blog': { command: 'two', cwd: '/p/blog', disabled: true },
    });
  });

  test.each([
    ['My Server', 'my-server'],
    ['github.com/upstash/context7-mcp', 'github-com-upstash-context7-mcp'],
    ['@21st-dev/magic', '21st-dev-magic'],
    ['Señal__uno_', 'senal-uno'],
    ['brave_search', 'brave_search'],
  ])('calls %s %s', (label, name) => expect(integrationName(label)).toBe(name));

  test('keeps names in other scripts apart, and searchable', () => {
    const { mcpServers } = read({ mcpServers: { 地图: { url }, 天气: { url } } });
    expect(Object.values(mcpServers).map(({ aliases }) => aliases)).toEqual([['地图'], ['天气']]);
  });

  test('lets rules and toolsets use the name that the file uses', () => {
    const { roles, toolsets } = read({
      mcpServers: { 'Git Hub': { url } },
      roles: {
        dev: {
          rules: [
            { effect: 'deny', integrations: 'x' },
            { effect: 'deny', integrations: ['Git Hub'] },
          ],
        },
      },
      toolsets: { code: { tools: ['Git Hub__list_*'] } },
    });
    expect(roles.dev.rules.map(({ integrations }) => integrations)).toEqual([['x'], ['git-hub']]);
    expect(toolsets.code.tools).toEqual(['git-hub__list_*']);
  });
});

describe('spellings of one server', () => {
  test.each([
    [{ serverUrl: url }, { url }],
    [
      { type: 'streamableHttp', url, autoApprove: ['x'], timeout: 60 },
      { type: 'http', url, timeoutMs: 60_000 },
    ],
    [
      { transport: 'Streamable-HTTP', url, timeout: 600_000 },
      { type: 'http', url, timeoutMs: 600_000 },
    ],
    [
      { transportType: 'SSE', url, enabled: false },
      { type: 'sse', url, disabled: true },
    ],
    [
      { type: 'local', command: 'x', tools: ['*'], url: '' },
      { type: 'stdio', command: 'x' },
    ],
    [
      { command: 'npx -y "my pkg"', args: [] },
      { command: 'npx', args: ['-y', 'my pkg'] },
    ],
    [{ command: ['uvx', 'pkg'] }, { command: 'uvx', args: ['pkg'] }],
    [{ command: 'C:\\Program Files\\x.exe' }, { command: 'C:\\Program Files\\x.exe' }],
    [
      { command: 'x', args: [80, true], env: { A: 1, B: null } },
      { command: 'x', args: ['80', 'true'], env: { A: '1' } },
    ],
    [{ url, disabledTools: [], gallery: true, version: '1.0', sandboxEnabled: false }, { url }],
    [
      { url, disabledTools: ['drop'] },
      { url, tools: { drop: { disabled: true } } },
    ],
    [
      { url, includeTools: ['get'] },
      { url, tools: { '*': { disabled: true }, get: { disabled: false } } },
    ],
    [{ transport: { type: 'streamableHttp', url } }, { type: 'http', url }],
    [
      { url, oauth: { clientId: 'c', callbackPort: 80, scopes: 'a b' } },
      { url, auth: { type: 'oauth', clientId: 'c', scopes: ['a', 'b'] } },
    ],
    [
      { url, auth: { CLIENT_ID: 'c', CLIENT_SECRET: 's' } },
      { url, auth: { type: 'oauth', clientId: 'c', clientSecret: 's' } },
    ],
    [
      { url, auth: 'token', oauth: false },
      { url, auth: { type: 'token' } },
    ],
  ])('reads %j', (server, settings) => expect(one(server)).toEqual(settings));

  test('keeps the digits of an unquoted number', () => {
    const { a } = read(
      `mcpServers:\n  a:\n    command: x\n    args: [007, 1.10, 0x1F, 1e3, 12345678901234567890]\n    tools: {t: {defaults: {id: 9007199254740993, n: 2}}}`,
    ).mcpServers;
    expect(a.args).toEqual(['007', '1.10', '0x1F', '1e3', '12345678901234567890']);
    expect(stringifyExact(a.tools.t.defaults)).toBe('{"id":9007199254740993,"n":2}');
  });

  test('reads a list left blank in a rule as none, never as all', () => {
    expect(read('roles:\n  r:\n    rules:\n      - effect: allow\n        tools:\n').roles.r.rules[0].tools).toEqual(
      [],
    );
  });
});

describe('variables', () => {
  test.each([
    ['${A}-${env:A}', 'a-a'],
    ['${NONE:-x y}|${EMPTY:-z}|${NONE:-}', 'x y|z|'],
    ['${NONE:-${A}}', 'a'],
    ['${none:-lower}', 'lower'],
    ['$${A} $A ${1} ${f%.txt}', '${A} $A ${1} ${f%.txt}'],
    ['${NESTED}', '${A} $& "\n'],
    ['${userHome}${/}x', '/home/me/x'],
  ])('expands %s', (text, expanded) => {
    const env = { A: 'a', EMPTY: '', NESTED: '${A} $& "\n', HOME: '/home/me' };
    expect(one({ url, description: text }, env).description).toBe(expanded);
  });

  test('reads an expanded value as the type that belongs there', () => {
    const server = { url, timeoutMs: '${T}', disabled: '${OFF:-false}' };
    expect(one(server, { T: '5000' })).toEqual({ url, timeoutMs: 5000, disabled: false });
  });

  test("leaves a placeholder that the server's own environment fills", () => {
    const server = { command: 'npx', args: ['mcp-remote', 'Authorization:${AUTH}'], env: { AUTH: 'Bearer x' } };
    expect(one(server)).toEqual(server);
  });

  test("does not mind a disabled server's unset variable", () => {
    expect(one({ url: '${NONE}', disabled: true })).toEqual({ disabled: true });
  });

  test("resolves a project's folder, inputs, envFile and files", async () => {
    const project = scratch();
    mkdirSync(join(project, '.vscode'));
    writeFileSync(join(project, '.env'), 'A="one ${B}"\r\nB=lost\r\n');
    writeFileSync(join(project, 'token'), 'secret\n');
    const env = { B: '${input:api-key}', C: '${input:region}', D: '${file:token}' };
    const server = { command: 'x', args: ['${workspaceFolder}'], envFile: '${workspaceFolder}/.env', env };
    const file = join(project, '.vscode/mcp.json');
    writeFileSync(file, JSON.stringify({ inputs: [{ id: 'region', default: 'eu' }], servers: { a: server } }));
    expect((await openConfigurationFile(file, { SLUICE_INPUT_API_KEY: 'k' })).configuration.mcpServers.a).toEqual({
      command: 'x',
      args: [project],
      cwd: project,
      env: { A: 'one ${B}', B: 'k', C: 'eu', D: 'secret' },
    });
  });

  function readEnvFile(contents) {
    const envFile = join(scratch(), '.env');
    writeFileSync(envFile, contents);
    return one({ command: 'x', envFile }).env;
  }

  test.each([
    'A=1\n  \nB=2\n',
    'A=1\n  # a note\n\tB=2\n',
    'A=1\nB=2\n# OLD_KEY=secret',
    '\ufeff# keys\rA=1\rexport B="2" # the second\r',
  ])('reads the envFile %j as a clean one', (contents) => {
    expect(readEnvFile(contents)).toEqual({ A: '1', B: '2' });
  });

  test.each(['Logging:Level=Debug', 'export CONTRASEÑA = x'])(
    'refuses %j in an envFile, instead of dropping it',
    (row) => {
      expect(() => readEnvFile(`A=1\n${row}\n`)).toThrow(/Line 2 of the "envFile" .* Move that variable to "env"/);
    },
  );

  test('takes no line of a quoted value in an envFile for a name', () => {
    expect(readEnvFile('KEY="MIIB\r\nk/9+==\r\nq+/="\r\n#a:b=c')).toEqual({ KEY: 'MIIB\nk/9+==\nq+/=' });
  });

  test('refuses an envFile in another encoding, instead of passing on a mangled secret', () => {
    expect(() => readEnvFile(Buffer.from('PASSWORD=contraseña', 'latin1'))).toThrow(/:\d+: The file .* is not UTF-8/);
  });

  test.each([{ args: ['${HOME}'] }, { args: ['${file:/x}'] }, { args: ['${userHome}'] }, { envFile: '.env' }])(
    'reads nothing of the machine for pasted text: %j',
    (server) => {
      const pasted = { mcpServers: { a: { command: 'x', ...server } } };
      expect(() => read(pasted, {}, { env: undefined })).toThrow(/only (in|from) a configuration file/);
    },
  );
});
