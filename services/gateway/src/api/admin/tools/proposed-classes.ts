import { AcceptedClasses, ClassProposal, Page, SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import { proposeClass } from '../../../access/policy/class-proposal.ts';
import { parseDefinition } from '../../../integrations/catalog/tool.ts';
import type { Gateway } from '../../gateway.ts';
import { collectTools, requireIntegration } from '../integrations/state.ts';
import { ByName, NO_CONTENT } from '../requests/schemas.ts';

function listProposals(gateway: Gateway, name: string): ClassProposal[] {
  const integration = requireIntegration(gateway, name);
  return [...collectTools(gateway, integration).values()].flatMap(
    ({ ownName, access, json, settings, upstreamDigest }) => {
      const definition = parseDefinition(json);
      const proposed = settings.access === undefined && proposeClass(definition);
      if (!proposed) return [];
      const accepted = integration.acceptedClasses.has(upstreamDigest);
      return {
        tool: ownName,
        digest: upstreamDigest,
        description: definition.description ?? '',
        current: access,
        ...proposed,
        accepted,
      };
    },
  );
}

/** Classes for tools without hints. They are stored beside the integration, so one from the file can have them too. */
export function proposedClassRoutes(api: App, gateway: Gateway) {
  const { configStore, publisher } = gateway;
  const schema = { tags: ['tools'], params: ByName };

  api.get(
    '/integrations/:name/classes',
    {
      schema: {
        ...schema,
        summary: 'List the classes proposed for tools without hints',
        response: { 200: Page(ClassProposal) },
      },
    },
    ({ params }) => ({ items: listProposals(gateway, params.name) }),
  );

  api.patch(
    '/integrations/:name/classes',
    {
      schema: {
        ...schema,
        summary: 'Accept proposed classes, or withdraw accepted ones',
        body: AcceptedClasses,
        response: NO_CONTENT,
      },
    },
    async ({ params: { name }, body: { accept = [], withdraw = [] } }, reply) => {
      const proposals = new Map(listProposals(gateway, name).map((proposal) => [proposal.digest, proposal.access]));
      await configStore.edit((draft) => {
        const classes = new Map(draft.value('classes', name));
        for (const digest of accept) {
          const access = proposals.get(digest);
          if (!access)
            throw new SluiceError(
              'conflict',
              'A tool has changed since its class was proposed.',
              'List the proposals again.',
            );
          classes.set(digest, access);
        }
        for (const digest of withdraw) classes.delete(digest);
        draft.declare({ kind: 'classes', name, value: [...classes] });
      });
      await publisher.publish();
      return reply.status(204).send(null);
    },
  );
}
