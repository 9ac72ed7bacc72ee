import { ConditionError, compileCondition } from '@sluice/conditions';
import { EVENT_TYPES, type Mask, matchesEvent, type Receiver, type Webhook } from '@sluice/contracts';
import { RE2JS, RE2JSSyntaxException } from 're2js';
import { ConfigError, type KeyPath, quote } from '../config-error.ts';
import { suggest } from '../suggest.ts';
import { isHeaderName, isHeaderValue } from './headers.ts';

/** `owner` begins the message, as in `Rule 2 of the role "support"`. `path` leads to the rule or hook. */
export function checkCondition(owner: string, when: string | undefined, path: KeyPath) {
  try {
    if (when !== undefined) compileCondition(when);
  } catch (error) {
    if (!(error instanceof ConditionError)) throw error;
    const problem = `${owner} has ${error.problem} at character ${error.position} of its condition.`;
    throw new ConfigError([...path, 'when'], problem, error.remedy);
  }
}

function findPatternProblem(pattern: string): [problem: string, remedy: string] | undefined {
  try {
    if (!RE2JS.compile(pattern).matches('')) return undefined;
    return ['matches empty text', 'Make it need at least one character, for example with + in place of *.'];
  } catch (error) {
    const cause = error instanceof RE2JSSyntaxException ? `: ${error.getDescription()}` : '';
    return [`is not valid${cause}`, 'Use RE2 syntax, which has no lookaround and no backreferences.'];
  }
}

/** `owner` ends a sentence, as in `the role "support"`. `path` leads to the role or the integration. */
export function checkMask(owner: string, { fields = [], patterns = [] }: Mask = {}, path: KeyPath) {
  for (const [at, field] of fields.entries()) {
    if (/[\p{L}\p{N}][^.]*$/u.test(field)) continue;
    const problem = `Field ${at + 1} in the mask of ${owner} has no name.`;
    throw new ConfigError([...path, 'mask', 'fields', at], problem, 'Write a name such as salary, or *_salary.');
  }
  for (const [at, pattern] of patterns.entries()) {
    const [problem, remedy] = findPatternProblem(pattern) ?? [];
    if (problem && remedy)
      throw new ConfigError(
        [...path, 'mask', 'patterns', at],
        `Pattern ${at + 1} in the mask of ${owner} ${problem}.`,
        remedy,
      );
  }
}

const WEBHOOK_SECRET = /^whsec_[A-Za-z0-9+/]{32,}={0,2}$/;

/** `owner` begins the message, as in `The hook "exports"`. No value is quoted, since each may be secret. */
export function checkReceiver(owner: string, { url, secret, headers = {} }: Receiver, path: KeyPath) {
  const address = URL.parse(url);
  if (!address || /\s/.test(url) || address.username || address.password) {
    const remedy = 'Write it as https://HOST/PATH, and put a login in an Authorization header.';
    throw new ConfigError([...path, 'url'], `${owner} has a URL that is not valid.`, remedy);
  }
  if (secret?.startsWith('whsec_') && !WEBHOOK_SECRET.test(secret)) {
    const problem = `${owner} has a secret that is not whsec_ followed by at least 24 bytes in base64.`;
    throw new ConfigError([...path, 'secret'], problem, 'Make one with: echo "whsec_$(openssl rand -base64 32)"');
  }
  for (const [name, value] of Object.entries(headers)) {
    if (isHeaderName(name) && isHeaderValue(value) && !/^(content-(type|length)|webhook-.*)$/i.test(name)) continue;
    const problem = `${owner} has a header that is not valid, or that the gateway sets itself.`;
    throw new ConfigError([...path, 'headers', name], problem, 'Write each header as "Name": "value", on one line.');
  }
}

export function checkEvents(name: string, { events, format, batch }: Webhook) {
  if (batch && format === 'slack')
    throw new ConfigError(
      ['webhooks', name, 'batch'],
      `The webhook "${name}" cannot batch Slack messages.`,
      'Remove "batch".',
    );
  for (const [at, pattern] of events.entries()) {
    if (EVENT_TYPES.some((type) => matchesEvent(pattern, type))) continue;
    const remedy = suggest(pattern, [...EVENT_TYPES], `Use *, or one of: ${EVENT_TYPES.join(', ')}.`);
    const problem = `The webhook "${name}" names an unknown event, ${quote(pattern)}.`;
    throw new ConfigError(['webhooks', name, 'events', at], problem, remedy);
  }
}
