import { stat } from 'node:fs/promises';
import type { Integration, IntegrationDetail, Key, Status } from '@sluice/contracts';
import { messageOf, SluiceError } from '@sluice/contracts/errors';
import { version } from '../../../../package.json';
import { admin } from '../client/admin.ts';
import type { AdminApi } from '../client/admin-api.ts';
import { route } from '../client/paths.ts';
import { layout } from '../data-directory/files.ts';
import type { ClientFlags } from '../flags.ts';
import { count } from '../terminal.ts';

export interface Finding {
  level: 'ok' | 'warning' | 'problem';
  subject: string;
  detail: string;
  remedy?: string;
}

const findingOf =
  (level: Finding['level']) =>
  (subject: string, detail: string, remedy?: string): Finding => ({ level, subject, detail, remedy });
const ok = findingOf('ok');
const warning = findingOf('warning');
const problem = findingOf('problem');

/** A failure to examine something is a finding too. */
async function attempt(subject: string, examine: () => Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await examine();
  } catch (error) {
    return [
      error instanceof SluiceError
        ? problem(subject, error.problem, error.remedy)
        : problem(subject, messageOf(error), ''),
    ];
  }
}

async function examineFile(path: string, flags: ClientFlags) {
  await (await import('./check-file.ts')).checkFile(path, flags);
  return [ok('configuration', `${path} is valid.`)];
}

async function examineDataDirectory({ dataDir }: ClientFlags) {
  const { adminToken, secretKey, cliKey } = layout(dataDir);
  const findings: Finding[] = [];
  for (const file of [adminToken, secretKey, cliKey]) {
    const { mode } = await stat(file).catch(() => ({ mode: 0 }));
    if (mode & 0o077)
      findings.push(problem('secrets', `Other users have access to ${file}.`, `Run: chmod 600 ${file}`));
  }
  return findings;
}

function examineStatus(status: Status): Finding[] {
  const { configurationError, pendingApprovals, pendingReviews } = status;
  return [
    ok('gateway', `Version ${status.version} serves ${status.endpoint}, on ${count(status.replicas, 'replica')}.`),
    status.version !== version &&
      warning('command', `This command is version ${version}.`, "Install the gateway's version."),
    status.databaseUp
      ? ok('database', status.embedded ? 'Embedded, which suits one person or a trial.' : 'Postgres answers.')
      : problem('database', 'It does not answer.', 'Check DATABASE_URL, and that Postgres is running.'),
    status.searchUp
      ? ok('search', 'mcp-tool-search answers.')
      : problem(
          'search',
          'mcp-tool-search does not answer.',
          'Check that it runs, and SLUICE_SEARCH_URL and SLUICE_SEARCH_TOKEN.',
        ),
    configurationError !== undefined &&
      problem(
        'configuration',
        `The last reload was refused: ${configurationError}`,
        'The earlier configuration is still in force.',
      ),
    pendingApprovals > 0 &&
      warning('approvals', `Waiting: ${count(pendingApprovals, 'call')}.`, 'See `sluice approvals list`.'),
    pendingReviews > 0 &&
      warning('definitions', `Held for review: ${count(pendingReviews, 'change')}.`, 'See `sluice definitions list`.'),
  ].filter((finding) => finding !== false);
}

async function examineIntegration(
  api: AdminApi,
  { name, state, retired, toolCount, lastError }: Integration,
): Promise<Finding> {
  if (retired)
    return warning(name, 'It has left the file.', `Put it back, or run \`sluice integrations remove ${name}\`.`);
  if (state === 'disabled') return ok(name, 'Disabled.');
  if (state === 'personal') return ok(name, 'Each person signs in to it when they first need it.');
  if (state === 'needs sign-in')
    return warning(
      name,
      lastError ?? 'Its shared account is not connected.',
      `Run \`sluice connections connect ${name}\`.`,
    );
  const { stderr, skipped } = await api.request<IntegrationDetail>('GET', route`/integrations/${name}`);
  const see = `\`sluice integrations show ${name}\``;
  if (state === 'down') {
    const said = stderr.trim().split('\n').at(-1);
    const detail = `${lastError ?? 'It does not answer.'}${said ? ` Its stderr ends: ${said}` : ''}`;
    return problem(name, detail, `Check its settings with ${see}, then run \`sluice integrations refresh ${name}\`.`);
  }
  if (skipped.length > 0) return warning(name, `Left out: ${count(skipped.length, 'tool')}.`, `${see} says why.`);
  return toolCount > 0 ? ok(name, `${count(toolCount, 'tool')}.`) : warning(name, 'It lists no tools.', `See ${see}.`);
}

async function examineIntegrations(api: AdminApi) {
  const all = await api.list<Integration>('/integrations');
  if (all.length === 0)
    return [warning('integrations', 'There are none.', 'Use `sluice integrations add` or `sluice import`.')];
  return Promise.all(all.map((integration) => examineIntegration(api, integration)));
}

async function examineKeys(api: AdminApi) {
  const live = (await api.list<Key>('/keys')).filter(
    ({ expiresAt }) => !expiresAt || Date.parse(expiresAt) > Date.now(),
  );
  if (live.length > 0) return [ok('keys', `${count(live.length, 'key')} in force.`)];
  return [warning('keys', 'No key is in force.', 'Make one with `sluice keys create NAME`.')];
}

async function examineGateway(flags: ClientFlags) {
  const api = await admin(flags);
  return [
    ...examineStatus(await api.request<Status>('GET', '/status')),
    ...(await attempt('integrations', () => examineIntegrations(api))),
    ...(await attempt('keys', () => examineKeys(api))),
  ];
}

export async function diagnose(flags: ClientFlags & { config?: string }): Promise<Finding[]> {
  const { config } = flags;
  return [
    ...(config ? await attempt('configuration', () => examineFile(config, flags)) : []),
    ...(await examineDataDirectory(flags)),
    ...(await attempt('gateway', () => examineGateway(flags))),
  ];
}
