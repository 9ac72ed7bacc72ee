import { SluiceError } from '@sluice/contracts';
import type { Logger } from '@sluice/service';
import type { Configured } from '../configuration/configured.ts';
import type { Connections } from '../connections/connections.ts';
import { needsSignIn } from '../connections/sharing.ts';
import { isSignedIn } from '../connections/store.ts';
import { checkList } from '../listings/definitions.ts';
import type { Listings } from '../listings/listings.ts';
import { storeListing } from '../listings/store.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Changes } from '../state/changes.ts';
import { digestOf } from '../state/digest.ts';
import type { Connection, Upstreams } from '../upstreams/contract.ts';
import { sharedCommits } from './shared-commits.ts';

export interface ListerParts {
  configured: Configured;
  connections: Connections;
  listings: Listings;
  upstreams: Upstreams;
  changes: Changes;
  secrets: Secrets;
  log: Logger;
}

/** Asks a connection for its tools, and stores them if they differ from its listing. */
export function createLister({ configured, connections, listings, upstreams, changes, secrets, log }: ListerParts) {
  const origins = new WeakMap<Connection, string>();
  const store = sharedCommits(changes);

  // Signed first, since a plain digest would let a reader of the database test guesses at a credential.
  function originOf(connection: Connection) {
    const { url, type, headers, command, args, env, cwd } = connection.settings;
    const facts = [url, type, headers, command, args, env, cwd, connection.signIn];
    const origin = origins.get(connection) ?? digestOf(secrets.sign('listing origin', JSON.stringify(facts)));
    origins.set(connection, origin);
    return origin;
  }

  async function list(connection: Connection) {
    const tools = await upstreams.list(connection, 'tools');
    const limit = configured.snapshot.settings.limits.toolsPerIntegration;
    if (tools.length > limit) {
      throw new SluiceError(
        'upstream_invalid',
        `${connection.integration} lists over ${limit} tools.`,
        'Raise limits.toolsPerIntegration.',
      );
    }
    const checked = await checkList(tools, connection.settings.url !== undefined);
    const origin = originOf(connection);
    const fingerprint = digestOf(JSON.stringify([origin, connection.settings.review, checked.listed, checked.skipped]));
    await changes.sync();
    const integration = configured.snapshot.integrations.get(connection.integration);
    const current = connections.byId(connection.id);
    // A list from a server that the integration no longer points at is of no use.
    if (!integration || !current || originOf(current) !== origin) return;
    if (listings.get(connection.id)?.fingerprint === fingerprint) return;
    const { id, signIn, settings } = connection;
    await store(async (transaction) => {
      if (signIn && needsSignIn(settings) && !(await isSignedIn(transaction, id, signIn))) return;
      await storeListing(transaction, integration, { ...checked, connectionId: id, fingerprint, origin });
    });
    log.info(
      { connection: connection.id, tools: checked.listed.length, skipped: checked.skipped.length },
      'Listed tools',
    );
  }

  const hasListing = (connection: Connection) => listings.get(connection.id)?.origin === originOf(connection);

  return { list, originOf, hasListing };
}
