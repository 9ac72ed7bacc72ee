import {
  type IntegrationSettings,
  type IntegrationTestResult,
  isDelegation,
  messageOf,
  SluiceError,
} from '@sluice/contracts';
import { checkList } from '../../../integrations/catalog/definitions.ts';
import { withDelegation } from '../../../integrations/connections/delegation/delegated-connection.ts';
import { bearer, requestClientCredentialsTokens } from '../../../integrations/connections/oauth/credential.ts';
import { discover } from '../../../integrations/connections/oauth/discovery.ts';
import type { NamedSettings } from '../../../integrations/connections/refusals.ts';
import { needsSignIn } from '../../../integrations/connections/sharing.ts';
import type { Credential } from '../../../integrations/upstreams/contract.ts';
import { withTrial } from '../../../integrations/upstreams/contract.ts';
import type { Gateway } from '../../gateway.ts';
import { suggestRemedy } from './remedies.ts';

async function requestClientCredential(integration: NamedSettings): Promise<Credential> {
  const headers = bearer(await requestClientCredentialsTokens(integration, await discover(integration)));
  return { headers: async () => headers, renew: async () => false };
}

/** Lists a server's tools over a temporary connection, and stores nothing. A server that needs a sign-in lists none. */
export async function testIntegration(
  { upstreams, connections }: Pick<Gateway, 'upstreams' | 'connections'>,
  name: string,
  settings: IntegrationSettings,
): Promise<IntegrationTestResult> {
  return withTrial(upstreams, { integration: name, settings }, async (trial) => {
    const stderr = () => upstreams.health(trial.id)?.stderr ?? '';
    try {
      if (settings.auth?.type === 'oauth') await discover({ name, settings });
      if (needsSignIn(settings)) return { ok: true, tools: [], stderr: '' };
      const { auth } = settings;
      const credential =
        auth &&
        (isDelegation(auth)
          ? withDelegation(connections.delegation, trial, auth).credential
          : await requestClientCredential({ name, settings }));
      const { listed } = await checkList(
        await upstreams.list({ ...trial, credential }, 'tools'),
        settings.url !== undefined,
      );
      return { ok: true, tools: listed.map((tool) => tool.name), stderr: stderr() };
    } catch (error) {
      const problem = error instanceof SluiceError ? error.problem : messageOf(error);
      return { ok: false, tools: [], error: problem, remedy: suggestRemedy(problem), stderr: stderr() };
    }
  });
}
