import { setTimeout as sleep } from 'node:timers/promises';
import { SluiceError } from '@sluice/contracts';
import pLimit from 'p-limit';
import type { Integration } from '../../../platform/configuration/snapshot.ts';
import type { Gateway } from '../../gateway.ts';

/** How long a response waits for a new integration's tools. After that, listing continues in the background. */
const FIRST_LISTING_TIMEOUT_MS = 15_000;
const MAX_CONCURRENT_LISTINGS = 8;

/** Refreshes every connection. Some personal connections are usually broken, so it fails only if all of them do. */
export async function refreshToolLists(
  { connections, refresher }: Pick<Gateway, 'connections' | 'refresher'>,
  integration: Integration,
) {
  const ids = connections
    .listAccountHolders(integration)
    .flatMap((personId) => connections.of(integration, personId)?.id ?? []);
  if (ids.length === 0)
    throw new SluiceError(
      'not_connected',
      `Nobody has connected ${integration.name}.`,
      'It is listed when somebody does.',
    );
  const limit = pLimit(MAX_CONCURRENT_LISTINGS);
  const listed = ids.map((id) => limit(refresher.refresh, id));
  const outcomes = await Promise.allSettled(listed);
  if (outcomes.every(({ status }) => status === 'rejected')) await listed[0];
}

/** Waits, up to a timeout, until the integrations that were just stored can be found by search. */
export async function waitUntilSearchable({ refresher, publisher }: Pick<Gateway, 'refresher' | 'publisher'>) {
  await Promise.race([
    refresher.settled().then(publisher.publish),
    sleep(FIRST_LISTING_TIMEOUT_MS, undefined, { ref: false }),
  ]);
}
