import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type Implementation,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/client';
import type { IntegrationSettings } from '@sluice/contracts';
import { isObject, type JsonObject, stringifyExact } from '@sluice/exact-json';
import { APPS_CAPABILITY } from '../../../platform/protocol/apps.ts';
import type { ElicitationModes, UpstreamRequest } from '../contract.ts';
import { GATEWAY_CALLER } from '../contract.ts';
import type { Protocol } from './transports/transport.ts';

/** The capabilities that the gateway can relay to a client. Sampling and roots are deprecated, so they are left out. */
export const clientCapabilities = ({ form, url }: ElicitationModes) =>
  form || url ? { elicitation: { ...(form && { form: {} }), ...(url && { url: {} }) } } : {};

/** How the gateway presents itself on one session. */
export interface ClientDescription {
  clientInfo: Implementation;
  protocol: Protocol | undefined;
  extensions: JsonObject | undefined;
}

/** The extensions that are declared to an upstream, beside those that a single request asks for. */
export const clientExtensions = ({ apps }: IntegrationSettings) => (apps ? APPS_CAPABILITY : undefined);

function buildMeta(id: number, request: UpstreamRequest, { clientInfo, protocol, extensions }: ClientDescription) {
  const { _meta } = request.params;
  const { [CLIENT_CAPABILITIES_META_KEY]: asked, ...meta } = isObject(_meta) ? _meta : {};
  // Progress is asked for even if the client did not ask, since it extends the timeout.
  if (request.callerId !== GATEWAY_CALLER) meta.progressToken = id;
  if (!protocol?.modern) return Object.keys(meta).length > 0 ? meta : undefined;
  const all = isObject(asked) && isObject(asked.extensions) ? { ...extensions, ...asked.extensions } : extensions;
  meta[PROTOCOL_VERSION_META_KEY] = protocol.version;
  meta[CLIENT_INFO_META_KEY] = clientInfo;
  meta[CLIENT_CAPABILITIES_META_KEY] = { ...clientCapabilities(request.elicitation), extensions: all };
  return meta;
}

/** The JSON-RPC text of a request, in the form of the upstream's protocol version. */
export function encodeRequest(id: number, request: UpstreamRequest, client: ClientDescription): string {
  // On Node 20, a spread that is followed by a new member is many times slower.
  const params = Object.assign({}, request.params, { _meta: buildMeta(id, request, client) });
  const { modern } = client.protocol ?? {};
  if (modern && params.task !== undefined) params.task = undefined;
  if (!modern && (params.inputResponses !== undefined || params.requestState !== undefined))
    params.inputResponses = params.requestState = undefined;
  return stringifyExact({ jsonrpc: '2.0', id, method: request.method, params });
}
