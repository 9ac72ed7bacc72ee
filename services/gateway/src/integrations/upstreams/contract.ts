import { randomUUID } from 'node:crypto';
import { type Definition, type IntegrationSettings, PersonSnapshot, type Settings } from '@sluice/contracts';
import { isObject, type JsonObject } from '@sluice/exact-json';
import Type, { type Static } from 'typebox';

export type Limits = Settings['limits'];

/** A 401 or 403 response. */
export interface AuthFailure {
  status: number;
  /** The `WWW-Authenticate` header. */
  challenge?: string;
  /** Whether the same request has been refused before. */
  repeated: boolean;
}

/** A credential that can change during the life of its connection, such as an OAuth token. */
export interface Credential {
  /** Sent along with the integration's configured headers, and only to its origin. */
  headers(): Promise<Record<string, string>>;
  /** Called when the upstream has refused the headers `sent`. Returns true to retry, and may throw a `SluiceError`. */
  renew(sent: Record<string, string>, refusal: AuthFailure): Promise<boolean>;
}

export const CallerIdentity = Type.Object({
  id: Type.String(),
  name: Type.String(),
  roles: Type.Array(Type.String()),
  person: Type.Optional(PersonSnapshot),
});
export type CallerIdentity = Static<typeof CallerIdentity>;

/** One integration, reached with one credential. */
export interface Connection {
  /** The integration's name if the credential is shared, else INTEGRATION/PERSON. */
  id: string;
  integration: string;
  settings: IntegrationSettings;
  credential?: Credential;
  /** Identifies the sign-in that gave the credential. A new sign-in may be to another account, so it gets new sessions. */
  signIn?: string;
  /** Present if the upstream is told who is calling. `credential` then names the gateway, for its own requests. */
  forCaller?(caller: CallerIdentity): Connection;
  /** In a connection from `forCaller`: whom its credential names. */
  caller?: CallerIdentity;
}

/** The connection on which to send a caller's request. */
export const connectionFor = (connection: Connection, caller: CallerIdentity) =>
  connection.forCaller?.(caller) ?? connection;

export const callerConnectionId = (baseId: string, callerId: string) => `${baseId}#${callerId}`;
export const baseConnectionId = (id: string) => id.split('#', 1).join('');

export const isPersonalConnection = ({ id, integration }: Connection) => id !== integration;

/** The kinds of elicitation that a caller's client supports. */
export interface ElicitationModes {
  form: boolean;
  url: boolean;
}

/** One of a caller's clients, such as one window of an editor. */
export interface ClientIdentity {
  id: string;
  /** True if the id is a name from the `session` URL option, which stays the same when the client reconnects. */
  named: boolean;
}

/** Under `isolation: caller`, selects the process or upstream session that serves a request. */
export interface Requester {
  callerId: string;
  /** Absent for a client that cannot be told apart from the caller's others. */
  client?: ClientIdentity;
}

/** Whose session it is. `caller` is needed where each caller has a connection of its own. */
export interface SessionUser extends Requester {
  caller?: CallerIdentity;
}

export interface UpstreamRequest extends Requester {
  method: string;
  /** In the form of MCP 2026-07-28, with `inputResponses` and `requestState` but without the protocol's `_meta` keys. */
  params: JsonObject;
  /** Whether it is safe to send again when it may already have arrived. */
  repeatable: boolean;
  /** For `tools/call`: its schema says which arguments are also sent as `Mcp-Param-*` headers. */
  definition?: Definition;
  elicitation: ElicitationModes;
  signal: AbortSignal;
  /**
   * Runs once, on the replica that took the call, just before the request is first sent: it holds a concurrency slot
   * and its session is open. If it throws, nothing is sent and the request rejects with that error.
   */
  beforeSend?: () => Promise<void>;
  /** True if `beforeSend` only checks, and records or spends nothing. It may then run early, and more than once. */
  onlyChecks?: boolean;
  /** Gets the params of each progress notification, without the token. */
  onProgress?: (progress: JsonObject) => void;
  /** Called before the reply to a tool call, if the session that served the caller's last one has been replaced. */
  onSessionReplaced?: () => void;
}

/** Reads a requester from a message between replicas. */
export const parseRequester = ({ callerId, client }: JsonObject): Requester => ({
  callerId: String(callerId),
  client: isObject(client) ? { id: String(client.id), named: client.named === true } : undefined,
});

/** The caller id of requests that the gateway makes on nobody's behalf. */
export const GATEWAY_CALLER = '';

/** A request that the gateway originates, such as a listing or a subscription. No client waits for it. */
export const internalRequest = (
  method: string,
  params: JsonObject = {},
  callerId = GATEWAY_CALLER,
): UpstreamRequest => ({
  callerId,
  method,
  params,
  repeatable: true,
  elicitation: { form: false, url: false },
  signal: new AbortController().signal,
});

export interface UpstreamError {
  code: number;
  message: string;
  data?: unknown;
}

/** A reply over this size is passed on as `large`. */
export const LARGE_REPLY_BYTES = 256 * 1024;

export type UpstreamReply =
  | { kind: 'result'; result: JsonObject }
  /** A whole JSON-RPC response with a complete result, left unparsed because parsing it would stall other callers. */
  | { kind: 'large'; message: Uint8Array }
  /** Elicitations, in the form of 2026-07-28 whichever version the upstream speaks. */
  | { kind: 'input_required'; inputRequests: JsonObject; requestState?: string }
  | { kind: 'error'; error: UpstreamError };

export interface Health {
  up: boolean;
  lastError?: string;
  /** The end of a stdio server's standard error, with its secrets masked. */
  stderr: string;
}

export type ListName = 'tools' | 'prompts' | 'resources' | 'resourceTemplates';

/** The lists that have a `list_changed` notification. */
export const LISTS = ['tools', 'prompts', 'resources'] as const;

export interface UpstreamDescription {
  capabilities: JsonObject;
  instructions?: string;
}

/** Every way to reach an upstream. A failure to get an answer is thrown as a `SluiceError`. */
export interface Upstreams {
  request(connection: Connection, request: UpstreamRequest): Promise<UpstreamReply>;
  /**
   * Every page of a list, not validated, or nothing if the upstream has no such list. With `requester`, the list as
   * that client's session has it.
   */
  list(connection: Connection, list: ListName, requester?: Requester): Promise<unknown[]>;
  /** The tools in a caller's own session, which may have more than others. Empty if it has none open. */
  listSessionTools(connection: Connection, requester: Requester): Promise<unknown[]>;
  /** The capabilities and instructions that the upstream declares. */
  describe(connection: Connection): Promise<UpstreamDescription>;
  /** As this replica last saw it, or undefined if it has not tried to connect. */
  health(connectionId: string): Health | undefined;
  /** Ends the sessions and processes of each connection that `keep` rejects, once their calls in flight have finished. */
  retain(keep: (connection: Connection) => boolean): void;
  /** Ends the sessions and processes of the callers that `UpstreamEvents.findRevokedCallers` names. */
  checkCallers(): void;
  close(): Promise<void>;
}

/** An integration's name cannot hold a colon, so no real connection has such an id. */
const TRIAL_PREFIX = 'trial:';

export const isTrial = ({ id }: Connection) => id.startsWith(TRIAL_PREFIX);

/** Runs `work` on a temporary connection, to test settings or a credential before they are saved. */
export async function withTrial<T>(
  upstreams: Pick<Upstreams, 'retain'>,
  connection: Omit<Connection, 'id'>,
  work: (trial: Connection) => Promise<T>,
): Promise<T> {
  const id = `${TRIAL_PREFIX}${randomUUID()}`;
  try {
    return await work({ id, ...connection });
  } finally {
    upstreams.retain((each) => each.id !== id);
  }
}

/** A `resources/subscribe` expires after this long, unless it is sent again. */
export const SUBSCRIPTION_LIFE_MS = 90_000;

/** Whether an update of one resource concerns a subscription to another: it may name a part of that resource. */
export const subscriptionCovers = (subscribed: string, updated: string) =>
  updated.startsWith(subscribed) && (subscribed.endsWith('/') || /^([/?#]|$)/.test(updated.slice(subscribed.length)));

/** A change to a list or a resource that was reported in a session on this replica, so no other replica knows of it. */
export type UpstreamNotification = { connectionId: string } & (
  | { list: 'prompts' | 'resources' }
  | { uri: string; callerIds: string[] }
);

export interface UpstreamEvents {
  /** The upstream reported that a list changed, or it has restarted or come back, so that any list may have. */
  listChanged(connectionId: string, list: (typeof LISTS)[number]): void;
  notice(notice: UpstreamNotification): void;
  /** The upstream reported in a caller's own session that its tools changed. */
  sessionToolsChanged(connectionId: string, user: SessionUser): void;
  /** By id, the caller's clients that are connected to any replica, each with the milliseconds since it connected. */
  connectedClients(callerId: string): Promise<Map<string, number>>;
  /** Those of the callers whose key or person is no longer valid. */
  findRevokedCallers(callerIds: string[]): Promise<string[]>;
  /** Looks up the present state of a connection. */
  connection(connectionId: string): Promise<Connection | undefined>;
}

/** The encryption purpose of `leases.session`, which key rotation needs too. */
export const leasePurpose = (key: string) => `lease ${key}`;
