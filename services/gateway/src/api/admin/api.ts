import swagger from '@fastify/swagger';
import type { App } from '@sluice/service';
import type { Gateway } from '../gateway.ts';
import { adminTokenRoutes } from './access/admin-tokens.ts';
import { approvalRoutes } from './access/approvals.ts';
import { exemptionRoutes } from './access/exemptions.ts';
import { keyRoutes } from './access/keys.ts';
import { ownClientRoutes } from './access/own-clients.ts';
import { ownKeyRoutes } from './access/own-keys.ts';
import { peopleRoutes } from './access/people.ts';
import { roleRoutes } from './access/roles.ts';
import { sessionRoutes } from './access/session.ts';
import { hookRoutes } from './guardrails/hooks.ts';
import { guardrailTestRoutes } from './guardrails/previews.ts';
import { webhookRoutes } from './guardrails/webhooks.ts';
import { connectionRoutes } from './integrations/connections.ts';
import { integrationRoutes } from './integrations/integrations.ts';
import { ownConnectionRoutes } from './integrations/own-connections.ts';
import { proposalRoutes } from './integrations/proposals.ts';
import { registryRoutes } from './integrations/registry.ts';
import { trialRoutes } from './integrations/trial-routes.ts';
import { secretKeyRoutes } from './key-rotation/routes.ts';
import { auditRoutes } from './operations/audit.ts';
import { configurationRoutes } from './operations/configuration.ts';
import { statusRoutes } from './operations/status.ts';
import { usageRoutes } from './operations/usage.ts';
import { addAuthAndAuditHooks } from './requests/authorization.ts';
import { useExactJsonBodies } from './requests/bodies.ts';
import { reportConfigErrorFields } from './requests/field-errors.ts';
import { nameOperation } from './requests/operation-ids.ts';
import { API_PREFIX } from './requests/schemas.ts';
import { learnedRoutes } from './search/learned.ts';
import { missRoutes } from './search/misses.ts';
import { catalogRoutes } from './tools/catalog.ts';
import { definitionRoutes } from './tools/definitions.ts';
import { playgroundRoutes } from './tools/playground.ts';
import { proposedClassRoutes } from './tools/proposed-classes.ts';
import { scriptRoutes } from './tools/scripts.ts';
import { toolRoutes } from './tools/tools.ts';
import { toolsetRoutes } from './tools/toolsets.ts';

const ROUTES = [
  sessionRoutes,
  peopleRoutes,
  keyRoutes,
  ownKeyRoutes,
  ownClientRoutes,
  roleRoutes,
  toolsetRoutes,
  scriptRoutes,
  integrationRoutes,
  trialRoutes,
  registryRoutes,
  connectionRoutes,
  ownConnectionRoutes,
  toolRoutes,
  definitionRoutes,
  catalogRoutes,
  playgroundRoutes,
  configurationRoutes,
  approvalRoutes,
  exemptionRoutes,
  proposedClassRoutes,
  proposalRoutes,
  adminTokenRoutes,
  hookRoutes,
  webhookRoutes,
  guardrailTestRoutes,
  auditRoutes,
  usageRoutes,
  statusRoutes,
  missRoutes,
  learnedRoutes,
  secretKeyRoutes,
];

/** Registers the admin API, which both the console and the command line use. */
export async function serveAdminApi(app: App, gateway: Gateway) {
  async function plugin(api: App) {
    await api.register(swagger, {
      transform: ({ schema, url, route }) => ({
        url,
        schema: { operationId: nameOperation(String(route.method), url.slice(API_PREFIX.length), schema), ...schema },
      }),
      openapi: {
        openapi: '3.1.0',
        info: { title: 'Sluice admin API', version: gateway.options.version },
        servers: [{ url: API_PREFIX }],
        components: { securitySchemes: { adminToken: { type: 'http', scheme: 'bearer' } } },
        security: [{ adminToken: [] }],
      },
    });
    useExactJsonBodies(api, gateway);
    addAuthAndAuditHooks(api, gateway);
    reportConfigErrorFields(api);
    for (const routes of ROUTES) routes(api, gateway);
    api.get('/openapi.json', { schema: { hide: true } }, () => api.swagger());
  }
  await app.register(plugin, { prefix: API_PREFIX });
}
