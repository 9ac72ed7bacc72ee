import type { IntegrationDetail } from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import { admin } from '../client/admin.ts';
import { objectAt } from '../client/endpoint.ts';
import { jsonArgument } from '../client/json-argument.ts';
import { route } from '../client/paths.ts';
import type { ClientFlags } from '../flags.ts';
import { parseHeader, parseVariable, usageError } from './arguments.ts';

export interface EditFlags extends ClientFlags {
  header?: string[];
  env?: string[];
  unset?: string[];
  arg?: string[];
  settings?: string;
}

/** The API lists these among the names of an integration's headers and variables. */
const AUTH_SECRET = /^auth\.(clientSecret|privateKey)$/;

/** Applies each POSITION=VALUE, counted from 1. The other arguments are kept without being read. */
function patchArguments(count: number, changes: string[]) {
  const args: (string | { keep: number })[] = Array.from({ length: count }, (_, keep) => ({ keep }));
  for (const change of changes) {
    const [, position = '0', value = ''] = /^(\d+)=(.*)$/s.exec(change) ?? [];
    if (Number(position) < 1 || Number(position) > args.length + 1)
      throw usageError('An --arg has no valid position.', `Write N=VALUE, with N from 1 to ${args.length + 1}.`);
    args[Number(position) - 1] = value;
  }
  return args;
}

function assertFlagsFit({ name, commandLine, secretNames }: IntegrationDetail, { header, env, unset, arg }: EditFlags) {
  if (commandLine && header) throw usageError(`${name} is a command.`, 'Use --env or --arg.');
  if (!commandLine && (env ?? arg)) throw usageError(`${name} is a URL.`, 'Use --header.');
  const unknown = unset?.find((each) => !secretNames.includes(each));
  if (unknown !== undefined)
    throw usageError(`${name} has no header or variable ${unknown}.`, `It has: ${secretNames.join(', ') || 'none'}.`);
}

/** Adds the changes that the other flags ask for to the merge patch of --settings. */
function buildPatch(
  { commandLine }: IntegrationDetail,
  { header, env, unset = [], arg }: EditFlags,
  given: JsonObject,
) {
  const patch = { ...given };
  function setMember(key: string, name: string, value: string | null) {
    patch[key] = { ...objectAt(patch, key), [name]: value };
  }
  const secretsKey = commandLine ? 'env' : 'headers';
  for (const name of unset) {
    const authSecret = AUTH_SECRET.exec(name)?.[1];
    setMember(authSecret ? 'auth' : secretsKey, authSecret ?? name, null);
  }
  for (const [name, value] of header?.map(parseHeader) ?? env?.map(parseVariable) ?? [])
    setMember(secretsKey, name, value);
  if (arg && commandLine) patch.args = patchArguments(commandLine.args.length, arg);
  return patch;
}

export async function editIntegration(name: string, flags: EditFlags): Promise<IntegrationDetail> {
  const api = await admin(flags);
  const path = route`/integrations/${name}`;
  const integration = await api.request<IntegrationDetail>('GET', path);
  assertFlagsFit(integration, flags);
  const patch = buildPatch(integration, flags, await jsonArgument(flags.settings ?? '{}'));
  if (Object.keys(patch).length === 0) throw usageError('No change is given.', 'Add --help to see the flags.');
  return api.request<IntegrationDetail>('PATCH', path, patch, integration.version);
}
