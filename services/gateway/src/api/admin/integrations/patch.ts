import { httpAddress, IntegrationSettings, SluiceError } from '@sluice/contracts';
import { isObject } from '@sluice/exact-json';
import { toFieldError } from '@sluice/service';
import { Value } from 'typebox/value';
import { coerceSchemaNumbers } from '../requests/schema-numbers.ts';

/** Applies a JSON merge patch (RFC 7396). */
function mergePatch(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const members = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) members.delete(key);
    else members.set(key, mergePatch(members.get(key), value));
  }
  return Object.fromEntries(members);
}

/** A credential must only be sent to the origin that it was entered for, so a patch that changes the origin drops it. */
function dropCredentialsOnOriginChange(
  stored: IntegrationSettings,
  patch: Record<string, unknown>,
): IntegrationSettings {
  const parseOrigin = (url: unknown) => typeof url === 'string' && URL.parse(url)?.origin;
  const changesOrigin = (from: unknown, to: unknown) => to !== undefined && parseOrigin(to) !== parseOrigin(from);
  const { headers, auth, ...rest } = stored;
  const { issuer, tokenUrl } = isObject(patch.auth) ? patch.auth : {};
  const patchedText = (key: 'url' | 'openapi') => (patch[key] === undefined ? stored[key] : patch[key]?.toString());
  const address = httpAddress({ url: patchedText('url'), openapi: patchedText('openapi') });
  const serverChanged = changesOrigin(httpAddress(stored), address ?? null);
  const issuerChanged =
    changesOrigin(auth?.issuer, issuer) ||
    changesOrigin(auth?.tokenUrl, tokenUrl) ||
    (serverChanged && !auth?.issuer && !auth?.tokenUrl);
  const { clientSecret: _secret, privateKey: _key, ...client } = auth ?? {};
  return {
    ...rest,
    ...(headers && !serverChanged && { headers }),
    ...(auth && { auth: issuerChanged ? { ...client, type: auth.type } : auth }),
  };
}

/** The API hides arguments that may be secret, so a patch can refer to a stored one by its index, as {"keep": 0}. */
function resolveKeptArguments({ args = [] }: IntegrationSettings, patch: Record<string, unknown>) {
  if (!Array.isArray(patch.args)) return patch;
  const resolved = patch.args.map((arg) => {
    if (!isObject(arg)) return arg;
    const kept = typeof arg.keep === 'number' ? args[arg.keep] : undefined;
    if (kept !== undefined) return kept;
    throw new SluiceError('request_invalid', `An argument is text, or {"keep": N} with N below ${args.length}.`);
  });
  return { ...patch, args: resolved };
}

export function patchSettings(stored: IntegrationSettings, patch: Record<string, unknown>): IntegrationSettings {
  const settings = coerceSchemaNumbers(
    IntegrationSettings,
    mergePatch(dropCredentialsOnOriginChange(stored, patch), resolveKeptArguments(stored, patch)),
  );
  if (Value.Check(IntegrationSettings, settings)) return settings;
  throw toFieldError(Value.Errors(IntegrationSettings, settings), 'settings');
}
