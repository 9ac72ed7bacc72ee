import { AppliedConfiguration, Configuration, Page, SECTIONS, Section } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { checkScriptSyntax } from '../../../features/scripts/syntax-check.ts';
import { UNSAVED_VERSION } from '../../../platform/configuration/declarations.ts';
import type { Gateway } from '../../gateway.ts';
import { validateSubmittedIntegration } from '../integrations/checks.ts';
import { waitUntilSearchable } from '../integrations/tool-list-refresh.ts';
import { assertVersionMatches } from '../requests/versions.ts';
import { keepSecrets, omitSecrets } from './settings-secrets.ts';

export function configurationRoutes(api: App, gateway: Gateway) {
  const { configStore, publisher } = gateway;
  const tags = ['configuration'];

  function describeSection(name: string): Section {
    const { settings, sectionSources } = configStore.snapshot;
    return {
      name,
      source: sectionSources.get(name) ?? 'built-in',
      version: configStore.snapshot.version('settings', name),
      values: Reflect.get(omitSecrets(settings), name),
    };
  }

  api.get(
    '/settings',
    { schema: { tags, summary: 'List the current settings', response: { 200: Page(Section) } } },
    () => ({ items: Object.keys(SECTIONS).map(describeSection) }),
  );

  for (const [name, body] of Object.entries(SECTIONS)) {
    api.put(
      `/settings/${name}`,
      { schema: { tags, summary: `Replace the ${name} settings`, body, response: { 200: Section } } },
      async (request) => {
        const value = keepSecrets(request.body, configStore.snapshot.settings);
        await configStore.edit((draft) => {
          assertVersionMatches(
            request.headers,
            `The section ${name}`,
            draft.version('settings', name) ?? UNSAVED_VERSION,
          );
          draft.declare({ kind: 'settings', name, value });
        });
        await publisher.publish();
        return describeSection(name);
      },
    );
  }

  api.put(
    '/configuration',
    {
      schema: {
        tags,
        summary: 'Apply a configuration file, in one transaction',
        body: Configuration,
        response: { 200: AppliedConfiguration },
      },
    },
    async ({ body }) => {
      for (const [name, settings] of Object.entries(body.mcpServers ?? {}))
        validateSubmittedIntegration(
          gateway.options,
          name,
          settings,
          configStore.snapshot.integrations.get(name)?.settings,
        );
      await checkScriptSyntax(body.scripts);
      const applied = await configStore.applyFile(body);
      await waitUntilSearchable(gateway);
      return applied;
    },
  );
}
