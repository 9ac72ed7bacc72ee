// Rewrites the `oauth` of most clients, and the `auth` of Cursor, as Sluice's `auth`.

import { ConfigError } from '../config-error.ts';
import {
  type Entry,
  entriesOf,
  itemsOf,
  list,
  mapping,
  member,
  parseBoolean,
  scalar,
  type Tree,
  textOf,
} from '../syntax/tree.ts';
import { type Members, take } from './format.ts';

const SYNONYMS = new Map([
  ['CLIENT_ID', 'clientId'],
  ['CLIENT_SECRET', 'clientSecret'],
  ['client_id', 'clientId'],
  ['client_secret', 'clientSecret'],
]);

// The gateway has its own redirect address, and finds the authorization server by itself.
const CLIENT_ONLY = [
  'enabled',
  'callbackPort',
  'callbackUrl',
  'redirectUri',
  'authServerMetadataUrl',
  'callback_port',
  'callback_url',
  'redirect_uri',
  'tokenParamName',
  'allowPrivateNetwork',
  'authorizationResponseIssParameterSupported',
];

function normalizeEntry([key, value]: Entry): Entry {
  if (key === 'audiences') {
    const audience = scalar(value.line, itemsOf(value).map(textOf).join(' '));
    return ['parameters', mapping(value.line, [['audience', audience]])];
  }
  const words = key === 'scope' || key === 'scopes' ? textOf(value)?.match(/\S+/g) : undefined;
  if (!words) return [SYNONYMS.get(key) ?? key, value];
  const scopes = words.map((word) => scalar(value.line, word));
  return ['scopes', list(value.line, scopes)];
}

function asAuth(block: Tree): Tree {
  const entries = entriesOf(block).filter(([key]) => !CLIENT_ONLY.includes(key));
  return mapping(block.line, [['type', scalar(block.line, 'oauth')], ...entries.map(normalizeEntry)]);
}

export function normalizeOAuth(members: Members) {
  const oauth = take(members, 'oauth');
  const auth = members.get('auth');
  if (oauth && parseBoolean(textOf(member(oauth, 'enabled') ?? oauth)) !== false) {
    if (auth) throw new ConfigError(oauth.line, 'A server has both "oauth" and "auth".', 'Keep one of them.');
    members.set('auth', asAuth(oauth));
  } else if (auth && member(auth, 'CLIENT_ID')) members.set('auth', asAuth(auth));
  else if (auth && textOf(auth)) members.set('auth', mapping(auth.line, [['type', auth]]));
}
