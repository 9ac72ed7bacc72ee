import type { IncomingHttpHeaders } from 'node:http';
import {
  AnyObject,
  Dependant,
  ImportedIntegration,
  ImportRequest,
  IntegrationDetail,
  IntegrationSettings,
  Integration as IntegrationSummary,
  Page,
  SluiceError,
} from '@sluice/contracts';
import type { App } from '@sluice/service';
import { purgeApprovals } from '../../../features/approvals/expiry.ts';
import { assertOwnerMayChange } from '../../../features/teams/owner-limits.ts';
import { countPending } from '../../../integrations/catalog/history.ts';
import { purgeListings } from '../../../integrations/catalog/store.ts';
import { detachInTransaction } from '../../../integrations/connections/life-cycle.ts';
import type { Gateway } from '../../gateway.ts';
import { assertNoDependants, findIntegrationDependants } from '../dependants.ts';
import { getPrincipal } from '../requests/authorization.ts';
import { listOwned } from '../requests/owners.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';
import { assertPreconditions } from '../requests/versions.ts';
import { validateSubmittedIntegration } from './checks.ts';
import { importIntegrations } from './import.ts';
import { patchSettings } from './patch.ts';
import {
  collectTools,
  describeIntegration,
  integrationNotFound,
  requireIntegration,
  summarizeIntegration,
} from './state.ts';
import { refreshToolLists, waitUntilSearchable } from './tool-list-refresh.ts';

function listOwnClasses(gateway: Gateway, name: string) {
  const tools = collectTools(gateway, requireIntegration(gateway, name));
  return new Map([...tools].map(([ownName, { ownAccess }]) => [ownName, ownAccess]));
}

export function integrationRoutes(api: App, gateway: Gateway) {
  const { configStore, database, publisher } = gateway;
  const tags = ['integrations'];
  const detailSchema = { tags, params: ByName, response: { 200: IntegrationDetail } };

  async function store(
    name: string,
    headers: IncomingHttpHeaders,
    change: (stored: IntegrationSettings | undefined) => IntegrationSettings,
  ) {
    await configStore.edit((draft) => {
      assertPreconditions(draft, headers, 'integration', name);
      const stored = draft.value('integration', name);
      const value = change(stored);
      draft.declare({ kind: 'integration', name, value });
      validateSubmittedIntegration(gateway.options, name, value, stored);
    });
    await waitUntilSearchable(gateway);
    return describeIntegration(gateway, name);
  }

  api.get(
    '/integrations',
    {
      config: { allowNonAdmins: true },
      schema: {
        tags,
        summary: 'List the integrations, or those that you own',
        response: { 200: Page(IntegrationSummary) },
      },
    },
    async (request) => {
      const principal = getPrincipal(request);
      const names = principal.admin ? [...configStore.snapshot.integrations.keys()] : listOwned(gateway, principal);
      const integrations = names.map((name) => requireIntegration(gateway, name));
      const pending = await countPending(database);
      return { items: integrations.map((integration) => summarizeIntegration(gateway, integration, pending)) };
    },
  );

  api.get('/integrations/:name', { schema: { ...detailSchema, summary: 'Show an integration' } }, ({ params }) =>
    describeIntegration(gateway, params.name),
  );

  api.put(
    '/integrations/:name',
    {
      schema: {
        ...detailSchema,
        summary: 'Add or replace an integration; with "If-None-Match: *", only add',
        body: IntegrationSettings,
      },
    },
    ({ params: { name }, body, headers }) => store(name, headers, () => body),
  );

  api.patch(
    '/integrations/:name',
    { schema: { ...detailSchema, summary: 'Change some settings, with a JSON merge patch', body: AnyObject } },
    (request) =>
      store(request.params.name, request.headers, (stored) => {
        const { name } = request.params;
        if (!stored) throw integrationNotFound(name);
        const patched = patchSettings(stored, request.body);
        if (!getPrincipal(request).admin) assertOwnerMayChange(stored, patched, listOwnClasses(gateway, name));
        return patched;
      }),
  );

  api.get(
    '/integrations/:name/dependants',
    {
      schema: { tags, summary: 'List what names an integration', params: ByName, response: { 200: Page(Dependant) } },
    },
    ({ params }) => ({ items: findIntegrationDependants(configStore.snapshot, params.name) }),
  );

  api.delete(
    '/integrations/:name',
    {
      schema: {
        tags,
        summary: 'Purge an integration, with its connections and history',
        params: ByName,
        response: NO_CONTENT,
      },
    },
    async ({ params: { name }, headers }, reply) => {
      let connectionIds: string[] = [];
      let finishDetaching: (() => Promise<unknown>) | undefined;
      await configStore.edit(
        async (draft) => {
          assertPreconditions(draft, headers, 'integration', name);
          draft.remove('integration', name);
          assertNoDependants(name, findIntegrationDependants(configStore.snapshot, name));
          finishDetaching = await detachInTransaction(gateway, draft.transaction, 'integration', name);
          await purgeApprovals(draft.transaction, name);
          connectionIds = await purgeListings(draft.transaction, name);
        },
        ['connections', 'grants', 'listings'],
      );
      await finishDetaching?.();
      await gateway.results.forget(connectionIds);
      return reply.status(204).send(null);
    },
  );

  api.post(
    '/integrations/:name/refresh',
    { schema: { ...detailSchema, summary: "Refresh an integration's tool list" } },
    async ({ params: { name } }) => {
      const integration = requireIntegration(gateway, name);
      if (!integration.enabled)
        throw new SluiceError('integration_disabled', `${name} is disabled.`, 'Enable it first.');
      await refreshToolLists(gateway, integration);
      await publisher.publish();
      return describeIntegration(gateway, name);
    },
  );

  api.post(
    '/integrations/import',
    {
      schema: {
        tags,
        summary: "Add the servers of a client's configuration",
        body: ImportRequest,
        response: { 200: Page(ImportedIntegration) },
      },
    },
    async ({ body }) => ({ items: await importIntegrations(gateway, body) }),
  );
}
