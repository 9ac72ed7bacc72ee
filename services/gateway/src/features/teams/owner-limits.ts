// What the owners of an integration may change in its settings. Anything that is not listed here is for admins.
import { isDeepStrictEqual } from 'node:util';
import {
  type AccessClass,
  httpAddress,
  type IntegrationSettings,
  type OperationFilter,
  type RateLimit,
  SluiceError,
  type ToolSettings,
} from '@sluice/contracts';
import { isStricter } from '../../access/policy/access-class.ts';
import { createToolSettingsLookup } from '../../integrations/catalog/tool.ts';

const OWNER_SETTINGS: (keyof IntegrationSettings)[] = [
  'url',
  'headers',
  'auth',
  'operations',
  'description',
  'aliases',
  'disabled',
  'timeoutMs',
  'concurrency',
  'rateLimit',
  'context',
  'tools',
];
const OWNER_AUTH_SETTINGS = ['clientId', 'clientSecret', 'privateKey', 'instructions'];
const OWNER_TOOL_SETTINGS: (keyof ToolSettings)[] = [
  'access',
  'disabled',
  'aliases',
  'needs',
  'defaults',
  'description',
  'verbatim',
];
/** With these, a proxy or a framework sends a request to another host, or runs it as another method or path. */
const ROUTING_HEADER = /^(host|forwarded|x-forwarded-host|x-(original|rewrite)-url|x-(http-)?method(-override)?)$/i;
/** Naming a default changes nothing. */
const DEFAULTS: IntegrationSettings = { isolation: 'caller', review: 'widening' };

const adminsOnly = (what: string) => new SluiceError('forbidden', `An owner cannot ${what}.`, 'Ask an admin to do it.');

function assertOnlyChanged(allowed: string[], path: string, before: object = {}, after: object = {}) {
  const changed = Object.keys({ ...before, ...after }).find(
    (name) => !allowed.includes(name) && !isDeepStrictEqual(Reflect.get(before, name), Reflect.get(after, name)),
  );
  if (changed !== undefined) throw adminsOnly(`change ${path}${changed}`);
}

const findOrigin = (settings: IntegrationSettings) => URL.parse(httpAddress(settings) ?? '')?.origin;

const pickRoutingHeaders = ({ headers = {} }: IntegrationSettings) =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => ROUTING_HEADER.test(name)));

/** The patterns that set a class or a fixed argument, in the order in which they apply. */
const listGuardingPatterns = ({ tools = {} }: IntegrationSettings) =>
  Object.entries(tools)
    .filter(([name, { access, fixed }]) => name.includes('*') && (access || fixed))
    .map(([name, { access, fixed }]) => ({ name, access, fixed }));

/** A pattern also classes tools that do not exist yet, so the only safe change is to add one that makes them destructive. */
function assertPatternsKept(before: IntegrationSettings, after: IntegrationSettings) {
  const existing = listGuardingPatterns(before);
  const kept = listGuardingPatterns(after).filter(
    ({ name, access }) => access !== 'destructive' || existing.some((each) => each.name === name),
  );
  if (!isDeepStrictEqual(existing, kept))
    throw adminsOnly('change the class that a pattern gives, except by adding a destructive one');
}

function assertNoClassWidened(
  before: IntegrationSettings,
  after: IntegrationSettings,
  ownClasses: Map<string, AccessClass>,
) {
  const [earlier, later] = [createToolSettingsLookup(before), createToolSettingsLookup(after)];
  for (const name of Object.keys({ ...before.tools, ...after.tools }).filter((name) => !name.includes('*'))) {
    const [was, becomes] = [earlier(name).access, later(name).access];
    if (was === becomes) continue;
    // A tool that is not listed now could turn out to have any class.
    const own = ownClasses.get(name);
    if (isStricter(was ?? own ?? 'destructive', becomes ?? own ?? 'read'))
      throw adminsOnly(`give ${name} a less strict class`);
  }
}

const isSubset = (part: string[] = [], whole: string[] = []) => part.every((item) => whole.includes(item));

function isLooser(before: RateLimit | undefined, after: RateLimit | undefined): boolean {
  if (!before || !after) return before !== undefined;
  return after.calls > before.calls || after.calls / after.seconds > before.calls / before.seconds;
}

function choosesMore(before: OperationFilter = {}, after: OperationFilter = {}): boolean {
  if (!isSubset(before.exclude, after.exclude)) return true;
  const choosesAll = ({ tags, include }: OperationFilter) => !tags && !include;
  if (choosesAll(before)) return false;
  return choosesAll(after) || !isSubset(after.tags, before.tags) || !isSubset(after.include, before.include);
}

/** The settings do not say who set a restriction, so an owner can add one but remove none. */
function assertNoRestrictionLifted(before: IntegrationSettings, after: IntegrationSettings) {
  if (before.disabled && !after.disabled) throw adminsOnly('enable a disabled integration');
  if (isLooser(before.rateLimit, after.rateLimit)) throw adminsOnly('raise or remove the rate limit');
  if (choosesMore(before.operations, after.operations)) throw adminsOnly('choose more operations');
  for (const name of Object.keys({ ...before.tools, ...after.tools })) {
    const [was, becomes] = [before.tools?.[name]?.disabled, after.tools?.[name]?.disabled];
    // `false` overrides a pattern that disables the tool.
    if (was !== becomes && (was === true || becomes === false)) throw adminsOnly(`enable ${name}`);
  }
}

/** `ownClasses` has each listed tool's class as it would be without the settings. */
export function assertOwnerMayChange(
  before: IntegrationSettings,
  after: IntegrationSettings,
  ownClasses: Map<string, AccessClass>,
) {
  assertOnlyChanged(OWNER_SETTINGS, '', { ...DEFAULTS, ...before }, { ...DEFAULTS, ...after });
  if (findOrigin(before) !== findOrigin(after)) throw adminsOnly('move an integration to another origin');
  assertOnlyChanged([], 'headers.', pickRoutingHeaders(before), pickRoutingHeaders(after));
  assertOnlyChanged(OWNER_AUTH_SETTINGS, 'auth.', before.auth, after.auth);
  for (const name of Object.keys({ ...before.tools, ...after.tools }))
    assertOnlyChanged(OWNER_TOOL_SETTINGS, `tools.${name}.`, before.tools?.[name], after.tools?.[name]);
  assertNoRestrictionLifted(before, after);
  assertPatternsKept(before, after);
  assertNoClassWidened(before, after, ownClasses);
}
