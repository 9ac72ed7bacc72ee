// The routes that hooks and webhooks have in common. Both are stored items with an address and secrets.

import type { IncomingHttpHeaders } from 'node:http';
import { type Hook, Page, type Receiver, SluiceError, type Webhook } from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type, { type TObject } from 'typebox';
import type { ConfigItem } from '../../../platform/configuration/declarations.ts';
import type { Draft } from '../../../platform/configuration/draft.ts';
import { itemNotFound, requireItem } from '../../../platform/configuration/draft.ts';
import type { Stored } from '../../../platform/configuration/snapshot.ts';
import type { Gateway } from '../../gateway.ts';
import { redactTarget } from '../redaction.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';
import { assertPreconditions, removeItem } from '../requests/versions.ts';

export function redactReceiver<Settings extends Receiver>({ settings, ...item }: Stored<Settings>) {
  const { url, secret, headers = {}, ...options } = settings;
  return {
    ...item,
    target: redactTarget({ url }),
    signed: secret !== undefined,
    headerNames: Object.keys(headers),
    ...options,
  };
}

/** A member replaces the stored one, and null removes it. Headers are not carried over to another origin. */
function applyPatch(stored: Receiver, patch: object): object {
  const url = 'url' in patch && typeof patch.url === 'string' ? patch.url : stored.url;
  if (stored.headers && !('headers' in patch) && URL.parse(url)?.origin !== new URL(stored.url).origin) {
    const remedy = 'Give the headers again, or remove them with "headers": null.';
    throw new SluiceError('request_invalid', 'The stored headers would be sent to another origin.', remedy);
  }
  return Object.fromEntries(Object.entries({ ...stored, ...patch }).filter(([, value]) => value !== null));
}

interface ReceiverKind<Settings extends Hook | Webhook> {
  kind: 'hook' | 'webhook';
  schema: TObject;
  reply: TObject;
  items(): Map<string, Stored<Settings>>;
  toItem(name: string, settings: unknown): ConfigItem | false;
  describe(item: Stored<Settings>): Promise<Record<string, unknown>>;
  /** Further checks of an item that is about to be saved. */
  validate?(item: ConfigItem): void;
  afterRemoval?(): Promise<unknown>;
}

export function receiverRoutes<Settings extends Hook | Webhook>(
  api: App,
  { configStore }: Gateway,
  of: ReceiverKind<Settings>,
) {
  const { kind, schema, reply, items, toItem, describe, validate, afterRemoval } = of;
  const tags = ['guardrails'];
  const route = `/${kind}s/:name`;

  async function save(name: string, headers: IncomingHttpHeaders, settings: (draft: Draft) => unknown) {
    await configStore.edit((draft) => {
      assertPreconditions(draft, headers, kind, name);
      const item = toItem(name, settings(draft));
      if (!item) throw new SluiceError('request_invalid', `That would leave the ${kind} without a required setting.`);
      draft.declare(item);
      validate?.(item);
    });
    return describe(requireItem(items(), kind, name));
  }

  api.get(
    `/${kind}s`,
    { schema: { tags, summary: `List the ${kind}s`, response: { 200: Page(reply) } } },
    async () => ({
      items: await Promise.all([...items().values()].map(describe)),
    }),
  );

  api.put(
    route,
    { schema: { tags, summary: `Add or replace a ${kind}`, params: ByName, body: schema, response: { 200: reply } } },
    ({ params: { name }, body, headers }) => save(name, headers, () => body),
  );

  const nullable = Object.entries(schema.properties).map(([key, member]) => [
    key,
    Type.Optional(Type.Union([member, Type.Null()])),
  ]);
  const patch = Type.Object(Object.fromEntries(nullable), { additionalProperties: false });
  api.patch(
    route,
    {
      schema: {
        tags,
        summary: `Change some settings of a ${kind}; null removes one`,
        params: ByName,
        body: patch,
        response: { 200: reply },
      },
    },
    ({ params: { name }, body, headers }) =>
      save(name, headers, (draft) => {
        const stored = draft.value(kind, name);
        if (!stored) throw itemNotFound(kind, name);
        return applyPatch(stored, body);
      }),
  );

  api.delete(
    route,
    { schema: { tags, summary: `Remove a ${kind}`, params: ByName, response: NO_CONTENT } },
    async ({ params: { name }, headers }, response) => {
      await removeItem(configStore, headers, kind, name);
      await afterRemoval?.();
      return response.status(204).send(null);
    },
  );
}
