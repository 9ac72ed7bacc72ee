// The same small server on the official SDK 1.x (old generation) and 2.x (both), over each transport.
// As a program it serves stdio: node sdk-servers.mjs 1|2

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { listenLocally } from './loopback.mjs';

const SCRIPT = fileURLToPath(import.meta.url);
const INFO = { name: 'fixture', version: '1.0.0' };
const OPTIONS = { capabilities: { tools: { listChanged: true } }, instructions: 'A fixture.' };
const FORM = {
  mode: 'form',
  message: 'Your name?',
  requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
};
const LINK = { mode: 'url', message: 'Sign in.', url: 'https://example.com/sign-in' };
const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });

// `shared` belongs to the process, and `own` to one session.
const TOOLS = {
  echo: ({ args }) => text(args.text),
  count: ({ own }) => text(++own.count),
  pid: () => text(process.pid),
  meta: ({ meta }) => text(JSON.stringify(meta)),
  async progress({ args: { steps = 2, ms = 0 }, meta: { progressToken }, notify }) {
    for (let progress = 1; progress <= steps; progress++) {
      await sleep(ms);
      await notify({ method: 'notifications/progress', params: { progressToken, progress, total: steps } });
    }
    return text('finished');
  },
  // Reports progress once, so that a test knows that it has begun.
  async hang({ meta: { progressToken }, notify, signal, shared }) {
    const aborted = once(signal, 'abort');
    await notify({ method: 'notifications/progress', params: { progressToken, progress: 0 } });
    await aborted;
    shared.cancelled++;
    return text('cancelled');
  },
  cancelled: ({ shared }) => text(shared.cancelled),
  ask: ({ elicit, shared }) =>
    elicit(FORM, (answer) => {
      if (answer.action === 'cancel') shared.cancelled++;
      return text(`${answer.action} ${answer.content?.name}`);
    }),
  visit: ({ elicit }) => elicit(LINK, (answer) => text(answer.action)),
  async grow({ shared, changed }) {
    shared.added.push(`added_${shared.added.length + 1}`);
    await changed();
    return text('grown');
  },
};

const newShared = () => ({ cancelled: 0, added: [] });
const listing = ({ added }) => ({
  tools: [...Object.keys(TOOLS), ...added].map((name) => ({
    name,
    description: `The fixture's ${name} tool.`,
    inputSchema: { type: 'object', properties: { text: { type: 'string', 'x-mcp-header': 'Text' } } },
    annotations: { readOnlyHint: true },
  })),
});
const run = ({ name, arguments: args = {} }, context) => (TOOLS[name] ?? TOOLS.echo)({ args, ...context });

async function oldServer(shared) {
  const { Server } = await import('@modelcontextprotocol/sdk/server/index.js');
  const { CallToolRequestSchema, ListToolsRequestSchema } = await import('@modelcontextprotocol/sdk/types.js');
  const server = new Server(INFO, OPTIONS);
  const own = { count: 0 };
  server.setRequestHandler(ListToolsRequestSchema, () => listing(shared));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, { _meta, signal, sendNotification, requestId }) =>
    run(params, {
      shared,
      own,
      signal,
      meta: _meta,
      notify: sendNotification,
      changed: () => server.sendToolListChanged(),
      // A form is tied to its call and a link is not, since servers do both.
      elicit: (question, then) =>
        (question.url
          ? server.elicitInput({ ...question, elicitationId: randomUUID() })
          : server.elicitInput(question, { relatedRequestId: requestId })
        ).then(then),
    }),
  );
  return server;
}

async function newServerFactory(shared, changed) {
  const { McpServer, inputRequired, fromJsonSchema } = await import('@modelcontextprotocol/server');
  const own = { count: 0 };
  return () => {
    const server = new McpServer(INFO, OPTIONS);
    const register = ({ name, inputSchema, ...definition }) =>
      server.registerTool(name, { ...definition, inputSchema: fromJsonSchema(inputSchema) }, (args, { mcpReq }) =>
        run(
          { name, arguments: args },
          {
            shared,
            own,
            signal: mcpReq.signal,
            meta: mcpReq._meta,
            notify: mcpReq.notify,
            changed: changed ?? (() => register(listing(shared).tools.at(-1))),
            elicit: (params, then) =>
              mcpReq.inputResponses?.question && mcpReq.requestState() === 'asked'
                ? then(mcpReq.inputResponses.question)
                : inputRequired({
                    inputRequests: { question: { method: 'elicitation/create', params } },
                    requestState: 'asked',
                  }),
          },
        ),
      );
    listing(shared).tools.forEach(register);
    return server;
  };
}

async function oldHandler(transport, shared, sessions) {
  const { SSEServerTransport } = await import('@modelcontextprotocol/sdk/server/sse.js');
  const { StreamableHTTPServerTransport } = await import('@modelcontextprotocol/sdk/server/streamableHttp.js');
  return async (request, response) => {
    const id = request.headers['mcp-session-id'] ?? new URL(request.url, 'http://host').searchParams.get('sessionId');
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    if (transport === 'sse') {
      if (id) return sessions.get(id).handlePostMessage(request, response);
      if (request.method !== 'GET') return response.writeHead(405).end();
      const stream = new SSEServerTransport('/messages', response);
      sessions.set(stream.sessionId, stream);
      response.on('close', () => sessions.delete(stream.sessionId));
      return (await oldServer(shared)).connect(stream);
    }
    if (id) return sessions.get(id).handleRequest(request, response);
    const session = new StreamableHTTPServerTransport({
      sessionIdGenerator: transport === 'stateless' ? undefined : randomUUID,
      onsessioninitialized: (created) => sessions.set(created, session),
      onsessionclosed: (closed) => sessions.delete(closed),
    });
    await (await oldServer(shared)).connect(session);
    return session.handleRequest(request, response);
  };
}

async function newHandler(shared) {
  const { createMcpHandler } = await import('@modelcontextprotocol/server');
  const { toNodeHandler } = await import('@modelcontextprotocol/node');
  const handler = createMcpHandler(await newServerFactory(shared, () => handler.notify.toolsChanged()));
  return toNodeHandler(handler);
}

// `transport` is stdio or http, and for SDK 1 also sse or stateless (HTTP without sessions).
// Gives the integration's `settings`, the open `sessions` over HTTP, and `stop`.
export async function serveSdk(sdk, transport, port = 0) {
  if (transport === 'stdio') return { settings: { command: process.execPath, args: [SCRIPT, String(sdk)] }, stop() {} };
  const sessions = new Map();
  const server = createServer(
    await (sdk === 1 ? oldHandler(transport, newShared(), sessions) : newHandler(newShared())),
  );
  const { origin, stop } = await listenLocally(server, port);
  return { settings: { url: `${origin}/mcp` }, sessions, stop };
}

if (process.argv[1] === SCRIPT && process.argv[2] === '1') {
  const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js');
  await (await oldServer(newShared())).connect(new StdioServerTransport());
} else if (process.argv[1] === SCRIPT) {
  const { serveStdio } = await import('@modelcontextprotocol/server/stdio');
  serveStdio(await newServerFactory(newShared()));
}
