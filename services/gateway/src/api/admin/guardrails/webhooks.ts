import { NamedWebhook, Webhook } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { Check } from 'typebox/value';
import { requireItem } from '../../../platform/configuration/draft.ts';
import type { Gateway } from '../../gateway.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';
import { receiverRoutes, redactReceiver } from './receivers.ts';

export function webhookRoutes(api: App, gateway: Gateway) {
  const { configStore, webhooks } = gateway;
  const items = () => configStore.snapshot.webhooks;

  receiverRoutes(api, gateway, {
    kind: 'webhook',
    schema: Webhook,
    reply: NamedWebhook,
    items,
    toItem: (name, value) => Check(Webhook, value) && { kind: 'webhook', name, value },
    describe: async (webhook) => ({ ...redactReceiver(webhook), ...(await webhooks.status(webhook.name)) }),
    afterRemoval: webhooks.purgeRemoved,
  });

  api.post(
    '/webhooks/:name/test',
    { schema: { tags: ['guardrails'], summary: 'Send a test event now', params: ByName, response: NO_CONTENT } },
    async ({ params: { name } }, reply) => {
      await webhooks.test(requireItem(items(), 'webhook', name));
      return reply.status(204).send(null);
    },
  );
}
