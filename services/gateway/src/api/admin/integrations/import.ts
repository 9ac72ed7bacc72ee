import { parseConfiguration } from '@sluice/config';
import { type ImportedIntegration, type ImportRequest, type IntegrationSettings, SluiceError } from '@sluice/contracts';
import type { Gateway } from '../../gateway.ts';
import { redactTarget } from '../redaction.ts';
import { nameTaken } from '../requests/versions.ts';
import { validateSubmittedIntegration } from './checks.ts';
import { waitUntilSearchable } from './tool-list-refresh.ts';
import { testIntegration } from './trial.ts';

/** The servers of the text that may be added, and why each other may not. Unless `partial`, the first of those throws. */
function readServers({ configStore, options }: Gateway, { text, only, partial }: ImportRequest) {
  const valid: [name: string, settings: IntegrationSettings][] = [];
  const invalid: ImportedIntegration[] = [];
  function refuse(name: string, error: unknown, target = '') {
    if (!partial || !(error instanceof SluiceError)) throw error;
    invalid.push({ name, target, error: error.message, added: false });
  }
  const { mcpServers = {} } = parseConfiguration(text, {
    fileName: 'the pasted text',
    wanted: (name) => only?.includes(name) ?? true,
    onInvalid: refuse,
  });
  for (const [name, settings] of Object.entries(mcpServers)) {
    try {
      if (configStore.snapshot.integrations.has(name)) throw nameTaken('integration', name);
      validateSubmittedIntegration(options, name, settings);
      valid.push([name, settings]);
    } catch (error) {
      refuse(name, error, redactTarget(settings));
    }
  }
  if (valid.length + invalid.length > 0) return { valid, invalid };
  const remedy = 'Paste a configuration with an mcpServers or servers block.';
  throw new SluiceError('config_invalid', 'The text has no servers.', remedy);
}

/** Adds the servers of a client's configuration, in one transaction. */
export async function importIntegrations(gateway: Gateway, request: ImportRequest): Promise<ImportedIntegration[]> {
  const { test, dryRun, partial } = request;
  const { valid, invalid } = readServers(gateway, request);
  const servers = await Promise.all(
    valid.map(async ([name, settings]) => {
      const trial = test && !settings.disabled ? await testIntegration(gateway, name, settings) : undefined;
      return { name, settings, trial, added: !dryRun && !(partial && trial?.ok === false) };
    }),
  );
  const chosen = servers.filter(({ added }) => added);
  if (chosen.length > 0) {
    await gateway.configStore.edit((draft) => {
      for (const { name, settings } of chosen) {
        if (draft.value('integration', name)) throw nameTaken('integration', name);
        draft.declare({ kind: 'integration', name, value: settings });
      }
    });
    await waitUntilSearchable(gateway);
  }
  return [...servers.map(({ settings, ...server }) => ({ ...server, target: redactTarget(settings) })), ...invalid];
}
