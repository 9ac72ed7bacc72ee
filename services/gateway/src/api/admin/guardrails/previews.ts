// Routes for trying rules and masks before agents meet them. They change nothing, and reach no upstream.
import { checkCondition, checkMask } from '@sluice/config';
import { MaskedText, MaskPreview, RuleTest, RuleTestResult } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { compilePolicy } from '../../../access/policy/policy.ts';
import { findMatchingHooks } from '../../../features/guardrails/hooks.ts';
import { combineMasks } from '../../../features/guardrails/masking/masking.ts';
import { createHide } from '../../../features/guardrails/masking/placeholders.ts';
import { createTextMasker } from '../../../features/guardrails/masking/text-masker.ts';
import type { Gateway } from '../../gateway.ts';
import { assertRolesExist } from '../access/roles.ts';
import { buildSampleCall } from './sample-call.ts';

export function guardrailTestRoutes(api: App, gateway: Gateway) {
  const tags = ['guardrails'];
  const config = { changesNothing: true };

  function findRoles(names: string[]) {
    assertRolesExist(gateway, names);
    return names.flatMap((name) => gateway.configStore.snapshot.roles.get(name) ?? []);
  }

  api.post(
    '/roles/test',
    {
      config,
      schema: {
        tags,
        summary: 'What these roles, or these unsaved rules, would decide about a sample call',
        body: RuleTest,
        response: { 200: RuleTestResult },
      },
    },
    ({ body }) => {
      const { rules, roles = [] } = body;
      for (const [at, { when }] of (rules ?? []).entries()) checkCondition(`Rule ${at + 1}`, when, []);
      const call = buildSampleCall(gateway, body);
      const decision = compilePolicy(rules ? [{ rules }] : findRoles(roles)).decideCall(call);
      const hooks = decision.effect === 'deny' ? [] : findMatchingHooks(gateway.configStore.snapshot, call);
      return { ...decision, hooks: hooks.map(({ name }) => name) };
    },
  );

  api.post(
    '/masks/preview',
    {
      config,
      schema: {
        tags,
        summary: 'A text as it is after the masks of these roles, and this unsaved mask',
        body: MaskPreview,
        response: { 200: MaskedText },
      },
    },
    ({ body: { text, roles = [], mask } }) => {
      checkMask('the preview', mask, []);
      const combined = combineMasks([mask, ...findRoles(roles).map((role) => role.mask)]);
      return { text: combined ? createTextMasker(combined, createHide('preview'))(text) : text };
    },
  );
}
