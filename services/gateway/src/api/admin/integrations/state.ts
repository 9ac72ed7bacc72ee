import { type IntegrationDetail, type Integration as IntegrationSummary, SluiceError } from '@sluice/contracts';
import { countPending } from '../../../integrations/catalog/history.ts';
import type { Tool } from '../../../integrations/catalog/tool.ts';
import { isPersonal } from '../../../integrations/connections/sharing.ts';
import { describeConnection } from '../../../integrations/connections/state.ts';
import type { Integration } from '../../../platform/configuration/snapshot.ts';
import type { Gateway } from '../../gateway.ts';
import { redactCommandLine, redactSettings } from '../redaction.ts';
import { suggestRemedy } from './remedies.ts';

export const integrationNotFound = (name: string) =>
  new SluiceError('not_found', `There is no integration named ${name}.`, 'List the integrations to see their names.');

export function requireIntegration({ configStore }: Pick<Gateway, 'configStore'>, name: string): Integration {
  const integration = configStore.snapshot.integrations.get(name);
  if (!integration) throw integrationNotFound(name);
  return integration;
}

/** The tool listings of an integration's connections, without those from before it became personal or shared. */
function findListings({ listings }: Pick<Gateway, 'listings'>, { name, settings }: Integration) {
  const own = listings.all().filter(({ integration }) => integration === name);
  return own.filter(({ connectionId }) => (connectionId !== name) === isPersonal(settings));
}

/** Whether its tools are known. They are not until the server has answered, or somebody has connected. */
export const isListed = (gateway: Pick<Gateway, 'listings'>, integration: Integration) =>
  findListings(gateway, integration).length > 0;

/** The tools of all of an integration's connections, keyed by the upstream's name for each. */
export function collectTools(
  gateway: Pick<Gateway, 'listings'>,
  integration: Integration,
  { withDisabled = false } = {},
): Map<string, Tool> {
  const read = withDisabled ? gateway.listings.toolsWithDisabled : gateway.listings.tools;
  const lists = findListings(gateway, integration).map(({ connectionId }) => read(integration, connectionId));
  // Connections with the same tools share one list, which is read once.
  return new Map([...new Set(lists)].flatMap((tools) => [...(tools ?? [])]));
}

/** With a connection per person, one failing connection says nothing about the integration, so its state is `personal`. */
function describeState(gateway: Gateway, integration: Integration) {
  const { connections, toolAccess } = gateway;
  if (integration.enabled && isPersonal(integration.settings)) {
    const connected = connections
      .listAccountHolders(integration)
      .filter((personId) => connections.of(integration, personId));
    return { state: 'personal' as const, connectedPeople: connected.length };
  }
  const { state, problem } = describeConnection(gateway, integration);
  const lastError = problem ?? toolAccess.lastError(integration.name);
  return { state, lastError, remedy: suggestRemedy(lastError) };
}

export function summarizeIntegration(
  gateway: Gateway,
  integration: Integration,
  pending: Map<string, number>,
): IntegrationSummary {
  const { name, source, retired, settings } = integration;
  const listings = findListings(gateway, integration);
  return {
    name,
    source,
    version: gateway.configStore.snapshot.version('integration', name),
    retired,
    ...redactSettings(settings),
    ...describeState(gateway, integration),
    listedAt: (gateway.refresher.status(name).listedAt ?? listings[0]?.listedAt)?.toISOString(),
    toolCount: collectTools(gateway, integration).size,
    pendingReviews: pending.get(name) ?? 0,
  };
}

export async function describeIntegration(gateway: Gateway, name: string): Promise<IntegrationDetail> {
  const integration = requireIntegration(gateway, name);
  return {
    ...summarizeIntegration(gateway, integration, await countPending(gateway.database)),
    commandLine: redactCommandLine(integration.settings),
    stderr: gateway.upstreams.health(name)?.stderr ?? '',
    skipped: findListings(gateway, integration)[0]?.skipped ?? [],
  };
}
