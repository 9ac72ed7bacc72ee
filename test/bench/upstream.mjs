// An MCP server that costs next to nothing, so that a benchmark measures the gateway in front of it.
// node upstream.mjs [FILE]       stdio, with the integration `bench`, or else listing the tools in FILE
// node upstream.mjs FILE PORT    Streamable HTTP, with each integration of the catalog FILE at /NAME, and `bench`
// Over HTTP, ?sessions hands out session ids and answers in event streams, as the SDKs do; ?modern speaks 2026-07-28.
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { resultOf } from './payloads.mjs';

const tool = (name, annotations) => ({
  name,
  annotations,
  description: `The benchmark's ${name} tool.`,
  inputSchema: {
    type: 'object',
    properties: { text: { type: 'string' }, payload: { type: 'string' }, bytes: { type: 'integer' } },
  },
});
const TOOLS = [tool('echo', { readOnlyHint: true }), tool('append', { destructiveHint: false })];
const [file, port] = process.argv.slice(2);
const results = new Map();

function call(args) {
  if (args.text) return JSON.stringify({ content: [{ type: 'text', text: args.text }] });
  const key = JSON.stringify(args);
  if (!results.has(key)) results.set(key, JSON.stringify(resultOf(args)));
  return results.get(key);
}

const capabilities = { tools: {}, resources: {}, prompts: {} };
const message = (text) => ({ role: 'user', content: { type: 'text', text } });
const METHODS = {
  'tools/list': (_params, tools) => ({ tools }),
  'resources/list': () => ({ resources: [] }),
  'resources/templates/list': () => ({ resourceTemplates: [] }),
  'prompts/list': () => ({ prompts: [] }),
  'resources/read': ({ uri }) => ({
    contents: [{ uri, text: 'A few words.\n'.repeat(Number(uri.split(':')[1]) / 13) }],
  }),
  'prompts/get': ({ name }) => ({ messages: [message(name)] }),
  ping: () => ({}),
  initialize: () => ({ protocolVersion: '2025-11-25', capabilities, serverInfo: { name: 'bench', version: '1' } }),
};
const MODERN_METHODS = { ...METHODS, 'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities }) };

function answer(body, tools, modern) {
  const { id, method, params } = JSON.parse(body);
  if (id === undefined) return undefined;
  const handle = (modern ? MODERN_METHODS : METHODS)[method];
  const result = method === 'tools/call' ? call(params.arguments) : handle && JSON.stringify(handle(params, tools));
  const opening = `{"jsonrpc":"2.0","id":${JSON.stringify(id)}`;
  if (!result) return `${opening},"error":{"code":-32601,"message":"Method not found"}}`;
  return `${opening},"result":${modern ? result.replace('{', '{"resultType":"complete",') : result}}`;
}

function respond(request, response, body, catalog) {
  const [path, style] = request.url.split('?');
  // It also stands in for a collector of traces.
  if (path === '/v1/traces') return response.end();
  const reply = answer(body.toString(), catalog.get(path), style === 'modern');
  if (!reply) return response.writeHead(202).end();
  if (style !== 'sessions')
    return response
      .writeHead(200, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(reply) })
      .end(reply);
  const session = request.headers['mcp-session-id'] ?? randomUUID();
  response
    .writeHead(200, { 'content-type': 'text/event-stream', 'mcp-session-id': session })
    .end(`event: message\ndata: ${reply}\n\n`);
}

if (port) {
  const read = () =>
    new Map([
      ['/bench', TOOLS],
      ...JSON.parse(readFileSync(file, 'utf8')).map(({ name, tools }) => [`/${name}`, tools]),
    ]);
  let catalog = read();
  process.on('message', () => {
    catalog = read();
    process.send('read');
  });
  createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const chunks = [];
    request
      .on('data', (chunk) => chunks.push(chunk))
      .on('end', () => respond(request, response, Buffer.concat(chunks), catalog));
  }).listen(Number(port), '127.0.0.1', () => process.send?.('listening'));
} else {
  const tools = file ? JSON.parse(readFileSync(file, 'utf8')) : TOOLS;
  createInterface({ input: process.stdin }).on('line', (line) => {
    const reply = answer(line, tools);
    if (reply) process.stdout.write(`${reply}\n`);
  });
}
