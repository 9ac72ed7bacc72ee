import { expect, test } from 'vitest';
import { assertOwnerMayChange } from '../src/features/teams/owner-limits.ts';

const tools = {
  'get_*': { access: 'read' },
  '*_all': { access: 'destructive' },
  post: { fixed: { team: 'a' } },
  scan: { access: 'write' },
};
const STORED = { url: 'https://wiki.example.com/mcp', auth: { type: 'oauth' }, owners: ['wiki'], tools };
const OWN_CLASSES = new Map([
  ['post', 'write'],
  ['scan', 'read'],
  ['wipe', 'destructive'],
  ['get_all', 'read'],
]);
const change = (patch) => () => assertOwnerMayChange(STORED, { ...STORED, ...patch }, OWN_CLASSES);
const withTools = (more) => ({ tools: { ...tools, ...more } });

test.each([
  { url: 'https://wiki.example.com/v2', headers: { Authorization: 'Bearer new' }, timeoutMs: 5, disabled: true },
  { isolation: 'caller', review: 'widening' },
  { auth: { type: 'oauth', clientId: 'a', clientSecret: 'b' } },
  withTools({ post: { ...tools.post, access: 'destructive', aliases: ['publish'] }, wipe: { disabled: true } }),
  withTools({ 'p*': { access: 'destructive' }, later: { access: 'destructive' } }),
])('an owner may change %j', (patch) => {
  expect(change(patch)).not.toThrow();
});

test.each([
  [{ url: undefined, command: 'sh' }, 'change command'],
  [{ url: 'https://elsewhere.example.com/mcp' }, 'another origin'],
  [{ url: 'http://wiki.example.com/mcp' }, 'another origin'],
  [{ headers: { Host: 'elsewhere.example.com' } }, 'change headers.Host'],
  [{ headers: { 'x-http-method-override': 'DELETE' } }, 'change headers.x-http-method-override'],
  [{ openapi: 'https://wiki.example.com/api.json' }, 'change openapi'],
  [{ auth: { type: 'oauth', tokenUrl: 'https://elsewhere.example.com/token' } }, 'change auth.tokenUrl'],
  [{ auth: { type: 'oauth', shared: true } }, 'change auth.shared'],
  [{ owners: ['wiki', 'everyone'] }, 'change owners'],
  [{ isolation: 'shared' }, 'change isolation'],
  [withTools({ post: {} }), 'change tools.post.fixed'],
  [withTools({ wipe: { access: 'write' } }), 'give wipe a less strict class'],
  [withTools({ scan: {} }), 'give scan a less strict class'],
  [withTools({ get_all: { access: 'read' } }), 'give get_all a less strict class'],
  [withTools({ later: { access: 'write' } }), 'give later a less strict class'],
  [withTools({ 'w*': { access: 'write' } }), 'class that a pattern gives'],
  [withTools({ '*_all': {} }), 'class that a pattern gives'],
  [{ tools: { '*_all': tools['*_all'], ...tools } }, 'class that a pattern gives'],
])('an owner may not change %j', (patch, refusal) => {
  expect(change(patch)).toThrow(refusal);
});

const RESTRICTED = {
  ...STORED,
  disabled: true,
  rateLimit: { calls: 60, seconds: 60 },
  operations: { tags: ['pages', 'users'], exclude: ['DELETE *'] },
  tools: { 'admin_*': { disabled: true } },
};
const changeRestricted = (patch) => () => assertOwnerMayChange(RESTRICTED, { ...RESTRICTED, ...patch }, OWN_CLASSES);

test('an owner may tighten what is restricted', () => {
  const operations = { tags: ['pages'], exclude: ['DELETE *', 'PUT *'] };
  expect(changeRestricted({ rateLimit: { calls: 30, seconds: 60 }, operations })).not.toThrow();
});

test.each([
  [{ disabled: undefined }, 'enable a disabled integration'],
  [{ rateLimit: undefined }, 'remove the rate limit'],
  [{ rateLimit: { calls: 60, seconds: 1 } }, 'raise'],
  [{ rateLimit: { calls: 3600, seconds: 3600 } }, 'raise'],
  [{ operations: { tags: ['pages', 'users'] } }, 'more operations'],
  [{ operations: { exclude: ['DELETE *'] } }, 'more operations'],
  [{ operations: { ...RESTRICTED.operations, include: ['*'] } }, 'more operations'],
  [{ tools: {} }, 'enable admin_*'],
  [{ tools: { ...RESTRICTED.tools, admin_reset: { disabled: false } } }, 'enable admin_reset'],
])('an owner may not lift a restriction with %j', (patch, refusal) => {
  expect(changeRestricted(patch)).toThrow(refusal);
});
