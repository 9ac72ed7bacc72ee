import { randomUUID } from 'node:crypto';
import { messageOf, SluiceError, type Webhook } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { parseExact, stringifyExact } from '@sluice/exact-json';
import { every, type Logger } from '@sluice/service';
import { ARGUMENTS_PURPOSE } from '../../../platform/audit/record.ts';
import type { ConfigStore } from '../../../platform/configuration/config-store.ts';
import type { Stored } from '../../../platform/configuration/snapshot.ts';
import type { Secrets } from '../../../platform/crypto/secrets.ts';
import type { EventBody } from '../../../platform/events/outbox.ts';
import { postSigned, ReceiverError } from '../signed-request.ts';
import { expireEvents, purgeRemoved, RETENTION_DAYS, readStatus } from './backlog.ts';
import {
  type BatchOutcome,
  claimEvents,
  LEASE_SECONDS,
  listDeliverable,
  type QueuedEvent,
  readArguments,
  releaseLeases,
  settleBatch,
} from './queue.ts';
import { toSlackMessage } from './slack.ts';

const POLL_MS = 500;
const TIMEOUT_MS = 10_000;
/** A batch starts no request after this long, so that its last one ends before the lease does. */
const BATCH_MS = (LEASE_SECONDS * 1000 - TIMEOUT_MS) / 2;
/** Slack allows about one message a second. */
const CONCURRENCY = { json: 16, slack: 1 };
const BUSY_BATCH_LENGTH = 500;
const MAX_PAUSE_SECONDS = 10;
const MAX_RETRY_AFTER_SECONDS = 300;

/** An event with arguments can be megabytes long, and one that keeps failing may be what the receiver refuses: both go alone. */
function groupIntoRequests(events: QueuedEvent[], size = 1): QueuedEvent[][] {
  const goesAlone = ({ hasArguments, attempts }: QueuedEvent) => hasArguments || attempts > 1;
  const others = events.filter((event) => !goesAlone(event));
  const groups = Array.from({ length: Math.ceil(others.length / size) }, (_, at) =>
    others.slice(at * size, (at + 1) * size),
  );
  return [...groups, ...events.filter(goesAlone).map((event) => [event])];
}

export type Webhooks = ReturnType<typeof createWebhooks>;

/** Delivers the queued events in the background, each at least once. No call waits for it. */
export function createWebhooks(parts: {
  database: Database;
  secrets: Secrets;
  configStore: ConfigStore;
  log: Logger;
  baseUrl(): string;
}) {
  const { database, secrets, configStore, log, baseUrl } = parts;
  const replica = randomUUID();
  const draining = new Map<string, Promise<void>>();
  let closed = false;

  function formatBody({ format }: Webhook, body: string, argumentsJson?: string): string {
    if (format !== 'slack' && argumentsJson === undefined) return body;
    const event: EventBody = JSON.parse(body);
    if (format === 'slack') return toSlackMessage(event, `${baseUrl()}/console/audit`, argumentsJson);
    const args = parseExact(argumentsJson ?? '{}', Number.POSITIVE_INFINITY);
    return stringifyExact({ ...event, data: { ...event.data, arguments: args } });
  }

  async function loadBody(name: string, settings: Webhook, { id, body, hasArguments }: QueuedEvent) {
    const encrypted = hasArguments && settings.arguments ? await readArguments(database, name, id) : undefined;
    return formatBody(settings, body, encrypted ? secrets.open(ARGUMENTS_PURPOSE, encrypted).toString() : undefined);
  }

  /** A retry may group events differently, so a group's own id is new each time. */
  async function deliver(name: string, settings: Webhook, events: QueuedEvent[]) {
    const bodies = await Promise.all(events.map((event) => loadBody(name, settings, event)));
    const [id, body] = settings.batch
      ? [randomUUID(), `{"type":"batch","timestamp":"${new Date().toISOString()}","data":{"events":[${bodies}]}}`]
      : [events[0]?.id ?? '', bodies.join('')];
    await postSigned(settings, { id, body, timeoutMs: TIMEOUT_MS });
  }

  /**
   * Stops once the receiver has refused as many events as it has accepted, or asks for a pause. One that has been failing
   * is tried with a single event.
   */
  async function deliverBatch(name: string, settings: Webhook, events: QueuedEvent[]): Promise<BatchOutcome> {
    const failures = events[0]?.failures ?? 0;
    const outcome: BatchOutcome = { delivered: [], failed: [], pauseSeconds: 0 };
    const deadline = performance.now() + BATCH_MS;
    const waiting = groupIntoRequests(failures > 0 ? events.slice(0, 1) : events, settings.batch).values();
    const isFailing = () =>
      outcome.pauseSeconds > 0 || (outcome.error && outcome.failed.length >= outcome.delivered.length);
    async function work() {
      for (const group of waiting) {
        const ids = group.map(({ id }) => id);
        if (closed || isFailing() || performance.now() > deadline) return;
        try {
          await deliver(name, settings, group);
          outcome.delivered.push(...ids);
        } catch (error) {
          const isReceivers = error instanceof ReceiverError;
          outcome.failed.push(...ids);
          outcome.error = isReceivers ? `The receiver ${error.message}.` : messageOf(error);
          if (isReceivers) outcome.pauseSeconds ||= Math.min(error.retryAfterSeconds, MAX_RETRY_AFTER_SECONDS);
        }
      }
    }
    await Promise.all(Array.from({ length: CONCURRENCY[settings.format ?? 'json'] }, work));
    if (outcome.error && outcome.delivered.length === 0) {
      outcome.pauseSeconds = Math.max(outcome.pauseSeconds, Math.min(2 ** failures, MAX_PAUSE_SECONDS));
      if (failures === 0) log.warn({ webhook: name }, `${outcome.error} Its events are kept, and sent again.`);
    }
    return outcome;
  }

  /** Goes on at once only after a large batch or a recovery, so that a trickle of events is sent in few batches. */
  async function drain(name: string) {
    for (let isBusy = true; isBusy && !closed; ) {
      const settings = configStore.snapshot.webhooks.get(name)?.settings;
      const events = settings ? await claimEvents(database, name, replica) : [];
      if (!settings || events.length === 0) return;
      const outcome = await deliverBatch(name, settings, events);
      if (outcome.error || outcome.delivered.length > 0) await settleBatch(database, name, outcome);
      const hasRecovered = events.some(({ failures }) => failures > 0);
      isBusy = outcome.delivered.length > outcome.failed.length && (hasRecovered || events.length > BUSY_BATCH_LENGTH);
    }
  }

  const poller = every(POLL_MS, 'Delivering events', log, async () => {
    const idle = [...configStore.snapshot.webhooks.keys()].filter((name) => !draining.has(name));
    // An outage of the database is logged where it is first noticed, and the next poll tries again.
    for (const name of idle.length > 0 ? await listDeliverable(database, idle, replica).catch(() => []) : []) {
      const drained = drain(name).catch((error) => log.debug({ webhook: name }, messageOf(error)));
      draining.set(
        name,
        drained.finally(() => draining.delete(name)),
      );
    }
  });

  return {
    status: (name: string) => readStatus(database, name),

    /** Sends an event of the type `webhook.test` at once. Throws if the receiver does not accept it. */
    async test({ name, settings }: Stored<Webhook>) {
      const event: EventBody = {
        id: randomUUID(),
        type: 'webhook.test',
        timestamp: new Date().toISOString(),
        data: { url: `${baseUrl()}/console/webhooks` },
      };
      const queued = { id: event.id, body: JSON.stringify(event), hasArguments: false, attempts: 0, failures: 0 };
      await deliver(name, settings, [queued]).catch((error) => {
        throw new SluiceError('hook_failed', `The receiver ${messageOf(error)}.`, 'Check its address and its secret.');
      });
    },

    purgeRemoved: () => purgeRemoved(database),

    async sweep() {
      await purgeRemoved(database);
      for (const { webhook, count } of await expireEvents(database))
        log.error({ webhook }, `${count} events were dropped, undelivered after ${RETENTION_DAYS} days`);
    },

    async close() {
      closed = true;
      await poller.stop();
      await Promise.all(draining.values());
      if (configStore.snapshot.webhooks.size > 0) await releaseLeases(database, replica).catch(() => {});
    },
  };
}
