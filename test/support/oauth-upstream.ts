import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json, text } from 'node:stream/consumers';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import Provider from 'oidc-provider';
import { listenLocally } from './loopback.mjs';

const SIGNING_KEY = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ format: 'jwk' });
const LOGIN_FORM = `<!doctype html><title>Tracker sign-in</title>
  <form method="post"><input name="account" aria-label="Account"><button>Allow</button></form>`;
const ROWS = JSON.stringify(Array.from({ length: 2000 }, (_, id) => ({ id, title: `Ticket number ${id}` })));

// For `intercept`.
export const answering = (path, status, body) => (request, response) =>
  request.url === path && response.writeHead(status).end(JSON.stringify(body));

// A session belongs to the account that opened it, as it does on servers that check the token only for validity.
function mcpServer(account) {
  const server = new Server({ name: 'tracker', version: '1' }, { capabilities: { tools: {} } });
  const tools = ['whoami', 'tickets', 'close_ticket', `board_of_${account}`].map((name) => ({
    name,
    description: name.replaceAll('_', ' '),
    inputSchema: { type: 'object' },
    annotations: { readOnlyHint: true },
  }));
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => ({
    content: [{ type: 'text', text: params.name === 'tickets' ? ROWS : account }],
  }));
  return server;
}

function authorizationServer(issuer, resource, clients, state) {
  const provider = new Provider(issuer, {
    clients,
    clientDefaults: { id_token_signed_response_alg: 'ES256' },
    jwks: { keys: [SIGNING_KEY] },
    scopes: ['offline_access', 'read', 'write'],
    pkce: { required: () => true },
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      revocation: { enabled: true, allowedPolicy: () => true },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        getResourceServerInfo: (_context, asked) => asked === resource && { scope: 'read write', audience: resource },
      },
    },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    rotateRefreshToken: true,
    ttl: {
      ...Object.fromEntries(
        ['ClientCredentials', 'Grant', 'Interaction', 'RefreshToken', 'Session'].map((model) => [model, 3600]),
      ),
      AccessToken: (_context, { gty }) => (gty.includes('refresh_token') ? 3600 : state.firstTokenSeconds),
    },
  });
  provider.on('registration_create.success', () => state.registrations++);
  provider.on('access_token.saved', (token) => state.tokens.push(token));
  provider.on('client_credentials.saved', (token) => state.tokens.push(token));
  return provider;
}

// An MCP server behind a real authorization server, both on one origin. Refresh tokens rotate, and reusing one ends
// the whole grant. It also takes the `keys` in its state, as Bearer tokens or in X-Api-Key.
export async function startOAuthUpstream({ clients = [] } = {}) {
  const server = createServer();
  const { origin, stop } = await listenLocally(server);
  const url = `${origin}/mcp`;
  const sessions = new Map();
  const state = {
    // The life of the token that a sign-in gives. A refreshed one lasts an hour.
    firstTokenSeconds: 3600,
    stateless: false,
    keys: new Map(),
    // What its resource metadata says.
    metadata: { resource: url, authorization_servers: [origin], scopes_supported: ['read', 'write'] },
    // Gets each request first, and returns true if it has answered.
    intercept: undefined,
    tokens: [],
    listings: [],
    credentials: [],
    registrations: 0,
  };
  const provider = authorizationServer(origin, url, clients, state);

  async function logIn(request, response) {
    const { params } = await provider.interactionDetails(request, response);
    if (request.method === 'GET') return response.setHeader('content-type', 'text/html').end(LOGIN_FORM);
    const form = new URLSearchParams(await text(request));
    const accountId = form.get('account');
    if (!accountId) return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId: params.client_id });
    grant.addOIDCScope(params.scope);
    grant.addResourceScope(url, params.scope);
    if (form.has('withhold')) grant.rejectResourceScope(url, form.get('withhold'));
    const consent = { grantId: await grant.save() };
    return provider.interactionFinished(request, response, { login: { accountId }, consent });
  }

  async function holderOf({ headers }) {
    const value = headers['x-api-key'] ?? /^Bearer (.*)/.exec(headers.authorization ?? '')?.[1];
    if (!value) return undefined;
    state.credentials.push(value);
    if (state.keys.has(value)) return { account: state.keys.get(value), scope: 'read write' };
    const token = (await provider.AccessToken.find(value)) ?? (await provider.ClientCredentials.find(value));
    return token?.aud === url && !token.isExpired && { account: token.accountId ?? token.clientId, scope: token.scope };
  }

  async function serveMcp(request, response) {
    const challenge = (status, detail) =>
      response.writeHead(status, { 'www-authenticate': `Bearer ${detail}, resource_metadata="${origin}/about"` }).end();
    const holder = await holderOf(request);
    if (!holder) return challenge(401, 'scope="read"');
    const body = request.method === 'POST' ? await json(request) : undefined;
    if (body?.params?.name === 'close_ticket' && !holder.scope.includes('write'))
      return challenge(403, 'error="insufficient_scope", scope="write"');
    if (body?.method === 'tools/list') state.listings.push(holder.account);
    const id = request.headers['mcp-session-id'];
    if (id) return sessions.get(id)?.transport.handleRequest(request, response, body) ?? response.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: state.stateless ? undefined : randomUUID,
      onsessioninitialized: (created) => sessions.set(created, { transport, account: holder.account }),
      onsessionclosed: (closed) => sessions.delete(closed),
    });
    await mcpServer(holder.account).connect(transport);
    return transport.handleRequest(request, response, body);
  }

  const serveOAuth = provider.callback();
  server.on('request', async (request, response) => {
    if (await state.intercept?.(request, response)) return;
    // Each sign-in asks for the account anew.
    if (request.url.startsWith('/auth')) request.headers.cookie = request.headers.cookie?.replace(/_session[^;]*/g, '');
    if (request.url === '/mcp') await serveMcp(request, response);
    else if (request.url === '/about') response.end(JSON.stringify(state.metadata));
    else await (request.url.startsWith('/interaction/') ? logIn : serveOAuth)(request, response);
  });

  const tokensOf = (account) => state.tokens.filter((token) => (token.accountId ?? token.clientId) === account);
  return Object.assign(state, {
    origin,
    url,
    tokensOf,
    sessionsOf: (account) => [...sessions.values()].filter((session) => session.account === account).length,
    isValid: async (token) => Boolean(await holderOf({ headers: { 'x-api-key': token } })),
    dropAccessTokens: (account) => Promise.all(tokensOf(account).map((token) => token.destroy())),
    async revoke(account) {
      for (const { grantId } of tokensOf(account)) await provider.Grant.adapter.destroy(grantId);
      await this.dropAccessTokens(account);
    },
    forgetClient: (account) => provider.Client.adapter.destroy(tokensOf(account).at(-1).clientId),
    stop,
  });
}
