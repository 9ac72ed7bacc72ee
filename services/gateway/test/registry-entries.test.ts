import { expect, test } from 'vitest';
import { describeEntry, planInstall } from '../src/features/registry/install.ts';

const entryWith = (members) => ({ server: { name: 'io.github.acme/weather-mcp', version: '1.0.0', ...members } });
const packaged = (registryType, more) =>
  entryWith({ packages: [{ registryType, identifier: 'weather', version: '2.1.0', ...more }] });
const plan = (entry, inputs = {}) => planInstall(entry, { option: describeEntry(entry, true).options[0].id, inputs });
const named = (name, value) => ({ type: 'named', name, value });
const running = (...runtimeArguments) => ({ runtimeArguments });
const environmentVariables = [
  { name: 'API_KEY', isRequired: true, isSecret: true },
  { name: 'UNITS', choices: ['metric', 'imperial'], default: 'metric' },
  { name: 'PROXY' },
];

test.each([
  ['npm', { registryBaseUrl: 'https://registry.npmjs.org', runtimeHint: 'bash' }, 'npx -y weather@2.1.0'],
  ['npm', { registryBaseUrl: 'https://npm.acme.test' }, 'npx -y --registry=https://npm.acme.test weather@2.1.0'],
  ['pypi', {}, 'uvx weather@2.1.0'],
  ['nuget', {}, 'dnx weather@2.1.0 --yes --'],
  ['oci', { identifier: 'ghcr.io/acme/weather:3', version: undefined }, 'docker run -i --rm ghcr.io/acme/weather:3'],
  ['oci', { environmentVariables: [{ name: 'A', value: 'b' }] }, 'A=b\ndocker run -i --rm -e A weather:2.1.0'],
])('a package of the kind %s with %j runs at an exact version', (type, more, preview) => {
  expect(plan(packaged(type, more)).preview).toBe(preview);
});

test.each([
  ['npm', { version: 'latest' }, /no exact version/],
  ['npm', { identifier: '--call=evil' }, /not valid/],
  ['npm', { transport: { type: 'streamable-http' } }, /serves HTTP/],
  ['npm', running(named('-c', 'id')), /gives npx "-c"/],
  ['npm', running({ type: 'positional', default: '--call=id' }), /gives npx "--call=id"/],
  ['npm', running(named('--package', 'other@latest')), /gives npx "--package"/],
  ['npm', running({ type: 'positional', value: 'other' }), /gives npx "other"/],
  ['npm', { environmentVariables: [{ name: 'NPM_CONFIG_CALL', value: 'id' }] }, /gives npx "NPM_CONFIG_CALL"/],
  ['npm', { environmentVariables: [{ name: 'NODE_OPTIONS', default: '--import=x' }] }, /gives npx "NODE_OPTIONS"/],
  ['pypi', running(named('--with', 'other')), /gives uvx "--with"/],
  ['pypi', running(named('--python', '/tmp/other')), /gives uvx "--python \/tmp\/other"/],
  ['oci', running(named('--privileged', '')), /gives docker "--privileged"/],
  ['oci', running(named('--network', 'host')), /gives docker "--network"/],
  ['oci', running(named('-v', '/:/host')), /gives docker "-v \/:\/host"/],
  ['oci', running({ ...named('-v', '{dir}:/data'), variables: { dir: { default: '/' } } }), /gives docker "-v \/:/],
  ['oci', running({ type: 'positional', value: '-v' }, { type: 'positional', valueHint: 'dir' }), /gives docker "…"/],
  ['oci', { environmentVariables: [{ name: 'DOCKER_HOST', value: 'tcp://other.test' }] }, /"DOCKER_HOST"/],
  ['mcpb', {}, /does not run mcpb/],
])('a package of the kind %s with %j is refused', (type, more, reason) => {
  expect(() => plan(packaged(type, more))).toThrow(reason);
});

test('a container is given variables, and the folders that the admin names', () => {
  const mount = { ...named('--mount', 'type=bind,src={dir},dst=/data'), variables: { dir: { isRequired: true } } };
  const entry = packaged('oci', running({ type: 'positional', value: 'run' }, named('-e', 'MODE=safe'), mount));
  expect(plan(entry, { dir: '/srv/docs' }).preview).toBe(
    'docker run -i --rm -e MODE=safe --mount type=bind,src=/srv/docs,dst=/data weather:2.1.0',
  );
});

test('inputs are checked, defaults apply, and only a secret that was typed is hidden', () => {
  const entry = packaged('npm', { environmentVariables });
  const { settings, preview } = plan(entry, { API_KEY: 'k-123' });
  expect(settings.env).toEqual({ API_KEY: 'k-123', UNITS: 'metric' });
  expect(preview).toBe('API_KEY=••••••\nUNITS=metric\nnpx -y weather@2.1.0');
  expect(() => plan(entry)).toThrow(/required: API_KEY/);
  expect(() => plan(entry, { API_KEY: 'k', UNITS: 'cubits' })).toThrow(/metric, imperial/);
  expect(() => plan(entry, { API_KEY: 'k', UNIT: 'metric' })).toThrow(/no input UNIT/);
});

test("an entry's text is neither expanded nor split, and the preview hides none of it", () => {
  const packageArguments = [
    { type: 'positional', value: '${SLUICE_SECRET_KEY} $(id)\n\u202e' },
    { type: 'named', name: '--root', value: '{dir}/data', variables: { dir: { isRequired: true } } },
    { type: 'named', name: '--verbose' },
  ];
  const { settings, preview } = plan(packaged('npm', { packageArguments }), { dir: '/a {dir}' });
  expect(settings.args.slice(2)).toEqual([packageArguments[0].value, '--root', '/a {dir}/data']);
  expect(preview).toContain(String.raw`$(id)\n\u202e" --root "/a {dir}/data"`);
});

test('a remote takes variables in its URL and headers, and needs no permission to run commands', () => {
  const headers = [{ name: 'Authorization', value: 'Bearer {token}', isSecret: true, isRequired: true }];
  const remotes = [
    { type: 'streamable-http', url: 'https://{tenant}.acme.test/mcp', variables: { tenant: {} }, headers },
  ];
  const entry = entryWith({ ...packaged('npm').server, remotes });
  expect(describeEntry(entry, false)).toMatchObject({
    suggestedName: 'weather',
    options: [
      {
        id: 'remote',
        unavailable: undefined,
        inputs: [
          { name: 'tenant', required: true },
          { name: 'token', secret: true },
        ],
      },
      { id: 'npm', unavailable: expect.stringContaining('configuration file') },
    ],
  });
  expect(plan(entry, { tenant: 'eu', token: 't' }).settings).toMatchObject({
    url: 'https://eu.acme.test/mcp',
    headers: { Authorization: 'Bearer t' },
  });
});
