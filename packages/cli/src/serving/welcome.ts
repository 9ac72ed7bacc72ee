import { type Integration, type IssuedKey, OWNER, type Session } from '@sluice/contracts';
import { version } from '../../../../package.json';
import { adminApi } from '../client/admin-api.ts';
import { clientConfiguration } from '../client/snippet.ts';
import { type DataPaths, readIfPresent, writePrivate } from '../data-directory/files.ts';
import { columns } from '../terminal.ts';

interface Started {
  url: string;
  publicUrl: string;
  adminToken: string;
  generated: { adminToken: boolean; secretKey: boolean };
  embedded: boolean;
  paths: DataPaths;
}

const MAX_NAMED = 8;

function summarize(integrations: Integration[]): string {
  const enabled = integrations.filter(({ state }) => state !== 'disabled');
  if (enabled.length === 0) return 'none yet; add one in the console, or with `sluice integrations add`';
  const named = enabled.map(
    ({ name, state, toolCount }) => `${name} (${state === 'connected' ? `${toolCount} tools` : state})`,
  );
  const more = named.length > MAX_NAMED ? ` and ${named.length - MAX_NAMED} more` : '';
  return named.slice(0, MAX_NAMED).join(', ') + more;
}

/**
 * Prints the start-up summary. If the operator supplied the secrets, the output may go to stored logs, so no key is
 * printed.
 */
export async function printWelcome({ url, publicUrl, adminToken, generated, embedded, paths }: Started) {
  const api = adminApi(url, adminToken);
  const { oidc } = await api.request<Session>('GET', '/session');
  const first = !oidc && generated.adminToken && generated.secretKey && !(await readIfPresent(paths.welcomed));
  const issued = first
    ? await api.request<IssuedKey>('POST', '/keys', { name: 'first-client', roles: ['standard'], person: OWNER })
    : undefined;
  const summary = columns([
    ['  Endpoint', `${publicUrl}/mcp`],
    ['  Console', `${publicUrl}/console`],
    ['  Admin token', generated.adminToken ? `in ${paths.adminToken}` : 'in SLUICE_ADMIN_TOKEN'],
    [
      '  Database',
      embedded ? `embedded in ${paths.folder}, for one person or a trial; DATABASE_URL selects Postgres` : 'Postgres',
    ],
    ['  Integrations', summarize(await api.list<Integration>('/integrations'))],
  ]);
  const advice = issued
    ? 'Paste this into your MCP client. The key has the role `standard`, and is shown only this once:'
    : `Paste this into your MCP client, ${oidc ? 'which will ask you to sign in' : 'with a key from the console or from `sluice keys create NAME`'}:`;
  const snippet = clientConfiguration(`${publicUrl}/mcp`, oidc ? undefined : (issued?.key ?? 'KEY'));
  console.log(['', `Sluice ${version} is ready.`, '', summary, '', advice, '', snippet, ''].join('\n'));
  if (issued) await writePrivate(paths.welcomed, issued.createdAt);
}
