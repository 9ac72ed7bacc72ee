// The routes that the owners of an integration may use.

import { type Principal, SluiceError, splitName } from '@sluice/contracts';
import { isObject } from '@sluice/exact-json';
import type { FastifyRequest } from 'fastify';
import { isStricter } from '../../../access/policy/access-class.ts';
import type { DecidedChange } from '../../../integrations/catalog/history.ts';
import type { Gateway } from '../../gateway.ts';
import { API_PREFIX } from './schemas.ts';

type OwnerParts = Pick<Gateway, 'configStore' | 'database'>;

/** Finds the name of the integration that a request is about. */
type FindIntegration = (request: FastifyRequest, parts: OwnerParts) => Promise<string | undefined>;

const readText = (source: unknown, name: string) =>
  isObject(source) && typeof source[name] === 'string' ? source[name] : undefined;

const inPath: FindIntegration = async ({ params }) => readText({ ...Object(params) }, 'name');
const inQuery: FindIntegration = async ({ query }) => readText({ ...Object(query) }, 'integration');
const ofTool: FindIntegration = async (request, parts) => splitName((await inPath(request, parts)) ?? '')?.integration;
const ofChange: FindIntegration = async ({ params }, { database }) => {
  const id = readText({ ...Object(params) }, 'id') ?? '';
  if (!/^\d{1,18}$/.test(id)) return undefined;
  const sql = 'select integration from gateway.definition_changes where id = $1';
  return (await database.query<{ integration: string }>(sql, [id]))[0]?.integration;
};

const OWNER_ROUTES: Record<string, FindIntegration> = {
  'GET /integrations/:name': inPath,
  'PATCH /integrations/:name': inPath,
  'POST /integrations/:name/refresh': inPath,
  'GET /integrations/:name/tools': inPath,
  'POST /integrations/:name/accept': inPath,
  'GET /tools/:name': ofTool,
  'PUT /tools/:name/aliases': ofTool,
  'PATCH /tools/:name/aliases': ofTool,
  'GET /definitions': inQuery,
  'POST /definitions/:id/accept': ofChange,
  'POST /definitions/:id/reject': ofChange,
  'GET /usage': inQuery,
  'GET /usage/export': inQuery,
};

/** The names of the integrations that one of the person's groups owns. */
export const listOwned = ({ configStore }: Pick<Gateway, 'configStore'>, { person }: Principal): string[] =>
  [...configStore.snapshot.integrations.values()]
    .filter(({ settings }) => settings.owners?.some((group) => person?.groups.includes(group)))
    .map(({ name }) => name);

/** Whether the route is open to owners, and the request is about an integration that the principal owns. */
export async function isOwnerRequest(parts: OwnerParts, request: FastifyRequest, principal: Principal) {
  const route = `${request.method} ${request.routeOptions.url?.slice(API_PREFIX.length)}`;
  const integration = await OWNER_ROUTES[route]?.(request, parts);
  return integration !== undefined && listOwned(parts, principal).includes(integration);
}

/** Refuses an owner's acceptance of held definitions if one would give its tool a less strict class. */
export function assertNoneWidens(changes: DecidedChange[]) {
  const widening = changes.find(({ access, baseline }) => baseline && isStricter(baseline, access));
  if (!widening) return;
  const problem = `The change would make ${widening.tool} ${widening.access} instead of ${widening.baseline}, and an owner cannot widen a class.`;
  throw new SluiceError('forbidden', problem, 'Nothing was accepted. Ask an admin to review it.');
}
