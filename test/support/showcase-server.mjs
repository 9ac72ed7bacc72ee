// A 2026-07-28 server with every feature that Sluice relays, under the names that the conformance suite calls.

import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, inputRequired, ResourceNotFoundError, Server } from '@modelcontextprotocol/server';
import { listenLocally } from './loopback.mjs';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==';
const IMAGE = { type: 'image', mimeType: 'image/png', data: PIXEL };
const AUDIO = {
  type: 'audio',
  mimeType: 'audio/wav',
  data: 'UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA=',
};
const CHANGING = { listChanged: true };
const CAPABILITIES = {
  tools: CHANGING,
  prompts: CHANGING,
  resources: { ...CHANGING, subscribe: true },
  completions: {},
};
const STRING = { type: 'string' };

const text = (value) => ({ type: 'text', text: value });
const embedded = (uri) => ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded text.' } });
const blocks = (...content) => ({ content });
const said = (...content) => ({ messages: content.map((each) => ({ role: 'user', content: each })) });
const titled = (...values) => values.map((value) => ({ const: value, title: value.toUpperCase() }));

// Asks each form in turn, a round for each, and gives the last answer to `then`.
function asking(forms, then = (answer) => blocks(text(`state-ok ${JSON.stringify(answer)}`))) {
  const names = Object.keys(forms);
  return (_args, { request }) => {
    const asked = request.requestState() ?? names[0];
    const answer = request.inputResponses?.[asked];
    const next = answer?.action ? names[names.indexOf(asked) + 1] : asked;
    if (!next) return then(answer);
    const params = { message: `Fill in ${next}.`, requestedSchema: { type: 'object', properties: forms[next] } };
    return inputRequired({ inputRequests: { [next]: { method: 'elicitation/create', params } }, requestState: next });
  };
}

const askName = asking({ user_name: { name: STRING } });

const TOOLS = {
  test_simple_text: () => blocks(text('Plain text.')),
  test_image_content: () => blocks(IMAGE),
  test_audio_content: () => blocks(AUDIO),
  test_embedded_resource: () => blocks(embedded('test://embedded-resource')),
  test_multiple_content_types: () => blocks(text('Three kinds:'), IMAGE, embedded('test://mixed-content-resource')),
  test_error_handling: () => ({ ...blocks(text('It failed on purpose.')), isError: true }),
  test_logging_tool: () => blocks(text('Nothing was logged.')),
  async test_tool_with_progress(_args, { request: { notify, _meta } }) {
    for (const progress of [0, 50, 100]) {
      await notify({
        method: 'notifications/progress',
        params: { progressToken: _meta.progressToken, progress, total: 100 },
      });
      await sleep(50);
    }
    return blocks(text('Done.'));
  },
  test_missing_capability: () => {
    const params = { messages: said(text('Hello')).messages, maxTokens: 1 };
    return inputRequired({ inputRequests: { greeting: { method: 'sampling/createMessage', params } } });
  },
  test_elicitation: asking({ account: { username: STRING, email: STRING } }),
  test_elicitation_sep1034_defaults: asking({
    defaults: {
      name: { ...STRING, default: 'John Doe' },
      age: { type: 'integer', default: 30 },
      score: { type: 'number', default: 95.5 },
      status: { ...STRING, enum: ['active', 'inactive', 'pending'], default: 'active' },
      verified: { type: 'boolean', default: true },
    },
  }),
  test_elicitation_sep1330_enums: asking({
    choices: {
      untitledSingle: { ...STRING, enum: ['a', 'b'] },
      titledSingle: { ...STRING, oneOf: titled('a', 'b') },
      legacyEnum: { ...STRING, enum: ['a', 'b'], enumNames: ['A', 'B'] },
      untitledMulti: { type: 'array', items: { ...STRING, enum: ['a', 'b'] } },
      titledMulti: { type: 'array', items: { anyOf: titled('a', 'b') } },
    },
  }),
  test_streaming_elicitation: askName,
  test_input_required_result_elicitation: askName,
  test_input_required_result_tampered_state: askName,
  test_input_required_result_request_state: asking({ confirm: { ok: { type: 'boolean' } } }),
  test_input_required_result_multi_round: asking({ step1: { name: STRING }, step2: { color: STRING } }),
  test_trigger_tool_change: (_args, { add }) => add('tools'),
  test_trigger_prompt_change: (_args, { add }) => add('prompts'),
  test_header_parameter: ({ region }) => blocks(text(`In ${region}.`)),
  json_schema_2020_12_tool: () => blocks(text('Valid.')),
  // Its result is padded to `size` characters, and has the two things that only later revisions allow.
  test_newest_content: ({ size = 0 }) => ({
    ...blocks({ type: 'resource_link', uri: 'test://static-text', name: 'note' }, AUDIO),
    structuredContent: [1, 'x'.repeat(size)],
  }),
};

const SCHEMAS = {
  test_header_parameter: {
    inputSchema: { type: 'object', properties: { region: { ...STRING, 'x-mcp-header': 'Region' } } },
  },
  json_schema_2020_12_tool: {
    inputSchema: {
      $schema: 'https://json-schema.org/draft/2020-12/schema',
      type: 'object',
      $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { city: STRING } } },
      properties: { address: { $ref: '#/$defs/address' }, phone: STRING, email: STRING },
      allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
      ...JSON.parse('{"if":{"required":["address"]},"then":{"required":["phone"]},"else":{"required":["email"]}}'),
      additionalProperties: false,
    },
  },
  test_newest_content: { outputSchema: { type: 'array' } },
};

const PROMPTS = {
  test_simple_prompt: () => said(text('A plain prompt.')),
  test_prompt_with_arguments: ({ arg1, arg2 }) => said(text(`Given ${arg1} and ${arg2}.`)),
  test_prompt_with_embedded_resource: ({ resourceUri }) => said(embedded(resourceUri), text('Read it.')),
  test_prompt_with_image: () => said(IMAGE, text('Describe it.')),
  test_input_required_result_prompt: asking({ user_context: { context: STRING } }, ({ action }) => said(text(action))),
};

const RESOURCES = {
  'test://static-text': { mimeType: 'text/plain', text: 'Static text.' },
  'test://static-binary': { mimeType: 'image/png', blob: PIXEL },
  'test://watched-resource': { mimeType: 'text/plain', text: 'Watched text.' },
};

export const LARGE_RESOURCE = { uri: 'test://large', text: 'Ünïcode "text"\n'.repeat(40_000) };

function read(uri) {
  if (uri === LARGE_RESOURCE.uri) return { contents: [LARGE_RESOURCE], ttlMs: 60_000, cacheScope: 'public' };
  const id = /^test:\/\/template\/(\w+)\/data$/.exec(uri)?.[1];
  const contents = id ? { mimeType: 'application/json', text: JSON.stringify({ id }) } : RESOURCES[uri];
  if (!contents) throw new ResourceNotFoundError(uri);
  return { contents: [{ uri, ...contents }], ttlMs: 60_000, cacheScope: 'public' };
}

// Gives the integration's `settings`, the SDK's `notify`, the `requests` that came (their headers), and ways to fail.
export async function serveShowcase() {
  const names = { tools: Object.keys(TOOLS), prompts: Object.keys(PROMPTS) };
  const described = (list) => names[list].map((name) => ({ name, description: `Shows ${name}.` }));
  function add(list) {
    names[list].push(`added_${names[list].length}`);
    handler.notify[`${list}Changed`]();
    return blocks(text('Added.'));
  }
  const run =
    (table) =>
    ({ params }, { mcpReq }) =>
      table[params.name](params.arguments ?? {}, { request: mcpReq, add });
  const methods = {
    'tools/list': () => ({
      tools: described('tools').map((tool) => ({
        ...tool,
        inputSchema: { type: 'object' },
        annotations: { readOnlyHint: true },
        ...SCHEMAS[tool.name],
      })),
    }),
    'tools/call': run(TOOLS),
    'prompts/list': () => ({ prompts: described('prompts') }),
    'prompts/get': run(PROMPTS),
    'resources/list': () => ({
      resources: Object.keys(RESOURCES).map((uri) => ({ uri, name: uri, description: uri })),
    }),
    'resources/templates/list': () => ({
      resourceTemplates: [{ uriTemplate: 'test://template/{id}/data', name: 'data' }],
    }),
    'resources/read': ({ params }) => read(params.uri),
    'completion/complete': ({ params: { ref, argument } }) => ({
      completion: { values: [`${argument.value} for ${ref.name ?? ref.uri}`] },
    }),
  };
  const handler = createMcpHandler(() => {
    const server = new Server(
      { name: 'showcase', version: '1' },
      { capabilities: CAPABILITIES, instructions: 'A showcase.' },
    );
    for (const [method, handle] of Object.entries(methods)) server.setRequestHandler(method, handle);
    return server;
  });
  const requests = [];
  const http = createServer(toNodeHandler(handler)).on('request', ({ headers }) => requests.push(headers));
  const { origin, stop } = await listenLocally(http);
  return {
    settings: { url: `${origin}/mcp` },
    notify: handler.notify,
    requests,
    dropConnections: () => http.closeAllConnections(),
    stop,
  };
}
