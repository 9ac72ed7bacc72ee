// An MCP server that costs next to nothing, so that a benchmark measures the gateway in front of it.
// node upstream.mjs              stdio, with the integration `bench`
// node upstream.mjs PORT FILE    Streamable HTTP, with each integration of the catalog FILE at /NAME, and `bench`
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { PAYLOADS } from './payloads.mjs';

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
const [port, catalogFile] = process.argv.slice(2);
const results = new Map();

function resultOf({ text, payload, bytes }) {
  if (!payload) return JSON.stringify({ content: [{ type: 'text', text }] });
  if (!results.has(payload + bytes)) results.set(payload + bytes, JSON.stringify(PAYLOADS[payload](bytes)));
  return results.get(payload + bytes);
}

function answer(body, tools) {
  const { id, method, params } = JSON.parse(body);
  if (id === undefined) return undefined;
  const reply = (member, json) => `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"${member}":${json}}`;
  if (method === 'tools/call') return reply('result', resultOf(params.arguments));
  if (method === 'tools/list') return reply('result', JSON.stringify({ tools }));
  if (method === 'ping') return reply('result', '{}');
  if (method !== 'initialize') return reply('error', '{"code":-32601,"message":"Method not found"}');
  return reply(
    'result',
    JSON.stringify({
      protocolVersion: '2025-11-25',
      capabilities: { tools: {} },
      serverInfo: { name: 'bench', version: '1' },
    }),
  );
}

if (port) {
  const read = () =>
    new Map([
      ['/bench', TOOLS],
      ...JSON.parse(readFileSync(catalogFile, 'utf8')).map(({ name, tools }) => [`/${name}`, tools]),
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
      .on('end', () => {
        const reply = answer(Buffer.concat(chunks).toString(), catalog.get(request.url)) ?? '';
        response
          .writeHead(reply ? 200 : 202, {
            'content-type': 'application/json',
            'content-length': Buffer.byteLength(reply),
          })
          .end(reply);
      });
  }).listen(Number(port), '127.0.0.1', () => process.send('listening'));
} else {
  createInterface({ input: process.stdin }).on('line', (line) => {
    const reply = answer(line, TOOLS);
    if (reply) process.stdout.write(`${reply}\n`);
  });
}
