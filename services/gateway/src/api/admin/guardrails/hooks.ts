import { Hook, HookAnswer, NamedHook, SampleCall } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { Check } from 'typebox/value';
import { askHook } from '../../../features/guardrails/hooks.ts';
import { requireItem } from '../../../platform/configuration/draft.ts';
import type { Gateway } from '../../gateway.ts';
import { ByName } from '../requests/schemas.ts';
import { assertCanMatch, createPatternChecker } from '../tools/pattern-matches.ts';
import { receiverRoutes, redactReceiver } from './receivers.ts';
import { buildSampleCall } from './sample-call.ts';

export function hookRoutes(api: App, gateway: Gateway) {
  const items = () => gateway.configStore.snapshot.hooks;

  receiverRoutes(api, gateway, {
    kind: 'hook',
    schema: Hook,
    reply: NamedHook,
    items,
    toItem: (name, value) => Check(Hook, value) && { kind: 'hook', name, value },
    // A hook with a misspelt tool would never be asked. Names that it has already do not block other changes.
    validate({ kind, name, value }) {
      if (kind !== 'hook') return;
      const stored = items().get(name)?.settings.tools ?? [];
      const tools = value.tools?.filter((tool) => !stored.includes(tool));
      if (!tools?.length) return;
      const { warnings } = createPatternChecker(gateway).rule({
        effect: 'ask',
        integrations: value.integrations,
        tools,
      });
      assertCanMatch('The hook', warnings);
    },
    describe: async (hook) => redactReceiver(hook),
  });

  api.post(
    '/hooks/:name/test',
    {
      schema: {
        tags: ['guardrails'],
        summary: 'Ask a hook about a sample call, which is not run',
        params: ByName,
        body: SampleCall,
        response: { 200: HookAnswer },
      },
    },
    ({ params: { name }, body }) => askHook(requireItem(items(), 'hook', name), buildSampleCall(gateway, body)),
  );
}
