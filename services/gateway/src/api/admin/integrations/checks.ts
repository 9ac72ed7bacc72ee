import { checkIntegration } from '@sluice/config';
import { type IntegrationSettings, isHttpUrl, SluiceError } from '@sluice/contracts';
import { isLoopback } from '../../../platform/http/origins.ts';
import type { GatewayOptions } from '../../../platform/options.ts';

export const commandsAllowed = ({ allowCommands, listen, publicUrl }: GatewayOptions) =>
  allowCommands ?? (isLoopback(listen.host) && !publicUrl);

const serializeLaunchSettings = (settings?: IntegrationSettings) =>
  JSON.stringify([
    settings?.command,
    settings?.args,
    Object.entries(settings?.env ?? {}).sort(),
    settings?.cwd,
    settings?.auth?.env,
  ]);

/** Validates settings sent to the API. A new command or file is refused unless allowed, as it is on the gateway's machine. */
export function validateSubmittedIntegration(
  options: GatewayOptions,
  name: string,
  settings: IntegrationSettings,
  stored?: IntegrationSettings,
) {
  checkIntegration(name, settings);
  const { openapi } = settings;
  if (openapi && !isHttpUrl(openapi) && openapi !== stored?.openapi && !commandsAllowed(options)) {
    const problem = `${name} reads a file on the gateway's machine, which this gateway does not accept through its API.`;
    throw new SluiceError('forbidden', problem, "Give the document's URL, or declare it in the configuration file.");
  }
  if (
    settings.command !== undefined &&
    serializeLaunchSettings(settings) !== serializeLaunchSettings(stored) &&
    !commandsAllowed(options)
  ) {
    const remedy =
      "Declare it in the gateway's configuration file, or start the gateway with SLUICE_ALLOW_COMMANDS=true.";
    throw new SluiceError(
      'forbidden',
      `${name} runs a command, which this gateway does not accept through its API.`,
      remedy,
    );
  }
}
