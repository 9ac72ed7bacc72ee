import { type IntegrationSettings, messageOf, SluiceError, type Trial } from '@sluice/contracts';
import { bearer, requestOwnTokens } from '../connections/oauth/credential.ts';
import { discover } from '../connections/oauth/discovery.ts';
import type { NamedSettings } from '../connections/refusals.ts';
import { needsSignIn } from '../connections/sharing.ts';
import { checkList } from '../listings/definitions.ts';
import type { Gateway } from '../parts.ts';
import type { Credential } from '../upstreams/contract.ts';
import { withTrial } from '../upstreams/trial.ts';

async function trialCredential(integration: NamedSettings): Promise<Credential> {
  const headers = bearer(await requestOwnTokens(integration, await discover(integration)));
  return { headers: () => headers, renew: async () => false };
}

/** Lists a server's tools over a connection of its own, and stores nothing. Without a sign-in, there are none to list. */
export async function tryOut({ upstreams }: Gateway, name: string, settings: IntegrationSettings): Promise<Trial> {
  return withTrial(upstreams, { integration: name, settings }, async (trial) => {
    const stderr = () => upstreams.health(trial.id)?.stderr ?? '';
    try {
      if (settings.auth?.type === 'oauth') await discover({ name, settings });
      if (needsSignIn(settings)) return { ok: true, tools: [], stderr: '' };
      const credential = settings.auth && (await trialCredential({ name, settings }));
      const { listed } = await checkList(
        await upstreams.list({ ...trial, credential }, 'tools'),
        settings.url !== undefined,
      );
      return { ok: true, tools: listed.map((tool) => tool.name), stderr: stderr() };
    } catch (error) {
      return {
        ok: false,
        tools: [],
        error: error instanceof SluiceError ? error.problem : messageOf(error),
        stderr: stderr(),
      };
    }
  });
}
