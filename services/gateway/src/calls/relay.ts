import { fullName, SluiceError } from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import type { Gateway } from '../parts.ts';
import { explain } from '../upstreams/fault.ts';
import type { IntegrationView, Viewer } from '../views/views.ts';
import { checkRates, connectionOf } from './admission.ts';
import type { Asker, Outcome } from './call.ts';
import { dispatch } from './dispatch.ts';
import { onRecord } from './recording.ts';
import { askForInput, bindingOf, openRound } from './rounds.ts';

/** Prompts and resources are reads, named by their name or URI. There is no approving them, so `ask` closes them too. */
export const mayRead = ({ views }: Gateway, viewer: Viewer, { integration }: IntegrationView, name: string) =>
  views.policyOf(viewer).decide(integration.name, name, 'read').effect === 'allow';

export interface Relayed {
  view: IntegrationView;
  /** The prompt's own name, or the resource's URI. */
  name: string;
  method: string;
  params: JsonObject;
}

/** Passes on a request about a prompt or a resource, under the same policy, limits and audit as a call. */
export function relay(gateway: Gateway, asker: Asker, { view, name, method, params }: Relayed): Promise<Outcome> {
  return onRecord(gateway, asker, method, fullName(view.integration.name, name), async (entry) => {
    entry.access = 'read';
    if (!mayRead(gateway, asker, view, name))
      throw new SluiceError('not_found', `There is no ${JSON.stringify(name)} that you may use.`);
    gateway.changes.assertCurrent(false);
    const connection = connectionOf(gateway, asker, view);
    const binding = bindingOf(asker, [method, view.integration.name, params]);
    const round = asker.requestState === undefined ? undefined : openRound(gateway, binding, asker.requestState);
    await checkRates(gateway, asker, gateway.views.policyOf(asker), view.integration);

    const reply = await dispatch(gateway, asker, connection, { method, params, repeatable: true, round }).catch(
      (error) => Promise.reject(explain(error, view.integration.name, true)),
    );
    if (reply.kind === 'large') return { kind: 'result', result: await gateway.results.unwrap(reply.message) };
    if (reply.kind === 'input_required') {
      return askForInput(
        gateway,
        binding,
        { for: 'upstream', requestState: reply.requestState, at: entry.at, approved: false },
        reply.inputRequests,
      );
    }
    return reply;
  });
}
