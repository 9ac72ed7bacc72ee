import {
  httpAddress,
  isHttpUrl,
  NewProposal,
  Options,
  PAGING,
  Page,
  type PersonSnapshot,
  Proposal,
  ProposalDecision,
  SluiceError,
} from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { FastifyRequest } from 'fastify';
import type { ProposalFilter } from '../../../features/teams/proposals.ts';
import type { Gateway } from '../../gateway.ts';
import { redactSettings, redactTarget } from '../redaction.ts';
import { getPrincipal, requirePerson } from '../requests/authorization.ts';
import { ById, NO_CONTENT } from '../requests/schemas.ts';
import { validateSubmittedIntegration } from './checks.ts';
import { waitUntilSearchable } from './tool-list-refresh.ts';

/** The other types make the gateway vouch for its callers to the server, which only an admin may set up. */
const PROPOSABLE_AUTH_TYPES = ['oauth', 'token', 'client-credentials'];

const nameTaken = (name: string) =>
  new SluiceError('conflict', `There is already an integration named ${name}.`, 'Propose it under another name.');

function assertProposable({ settings }: NewProposal, { groups }: PersonSnapshot) {
  const { openapi, auth, owners = [] } = settings;
  if (httpAddress(settings) === undefined || (openapi !== undefined && !isHttpUrl(openapi)))
    throw new SluiceError('request_invalid', 'Only an HTTP server can be proposed.', 'Give its http or https URL.');
  if (auth && !PROPOSABLE_AUTH_TYPES.includes(auth.type))
    throw new SluiceError(
      'forbidden',
      `Only an admin can set up auth of type ${auth.type}.`,
      'Ask for it in the reason.',
    );
  const foreign = owners.find((group) => !groups.includes(group));
  if (foreign !== undefined)
    throw new SluiceError(
      'forbidden',
      `You are not in the group ${JSON.stringify(foreign)}.`,
      'Name your own groups as owners.',
    );
}

/** An admin must see exactly what would be requested, so the URLs are whole. */
function hideSecrets({ settings, ...proposal }: Proposal): Proposal {
  if (!settings) return proposal;
  const { settings: visible, secretNames } = redactSettings(settings);
  return { ...proposal, settings: { url: settings.url, openapi: settings.openapi, ...visible }, secretNames };
}

export function proposalRoutes(api: App, gateway: Gateway) {
  const { proposals, configStore, database } = gateway;
  const tags = ['proposals'];
  const config = { allowNonAdmins: true };
  const decisionSchema = { tags, params: ById, body: ProposalDecision, response: { 200: Proposal } };

  /** Admins see all proposals, and other people their own. */
  const listVisible = (request: FastifyRequest, filter: ProposalFilter) =>
    proposals.list({ ...filter, personId: getPrincipal(request).admin ? undefined : requirePerson(request).id });

  async function requireProposal(request: FastifyRequest, id: string): Promise<Proposal> {
    const [proposal] = (await listVisible(request, { id })).items;
    if (!proposal)
      throw new SluiceError('not_found', 'There is no such proposal.', 'List the proposals to see their ids.');
    return proposal;
  }

  const querystring = Options({ ...PAGING, status: Proposal.properties.status });
  api.get(
    '/proposals',
    {
      config,
      schema: {
        tags,
        summary: 'List the proposed integrations, newest first',
        querystring,
        response: { 200: Page(Proposal) },
      },
    },
    async (request) => {
      const { items, cursor } = await listVisible(request, request.query);
      return { items: items.map(hideSecrets), cursor };
    },
  );

  api.post(
    '/proposals',
    {
      config,
      schema: {
        tags,
        summary: 'Propose an HTTP integration, which is not contacted until an admin approves it',
        body: NewProposal,
        response: { 201: Proposal },
      },
    },
    async (request, reply) => {
      const [person, { name, settings }] = [requirePerson(request), request.body];
      assertProposable(request.body, person);
      validateSubmittedIntegration(gateway.options, name, settings);
      if (configStore.snapshot.integrations.has(name)) throw nameTaken(name);
      const id = await proposals.create(person, request.body, redactTarget(settings));
      return reply.status(201).send(hideSecrets(await requireProposal(request, id)));
    },
  );

  api.post(
    '/proposals/:id/approve',
    { schema: { ...decisionSchema, summary: 'Add the proposed integration' } },
    async (request) => {
      const { id, name, settings = {} } = await requireProposal(request, request.params.id);
      const decision = { ...request.body, decidedBy: getPrincipal(request).name };
      await configStore.edit(async (draft) => {
        await proposals.close(draft.transaction, id, { ...decision, status: 'approved' });
        if (draft.value('integration', name)) throw nameTaken(name);
        draft.declare({ kind: 'integration', name, value: settings });
      });
      await waitUntilSearchable(gateway);
      return requireProposal(request, id);
    },
  );

  api.post(
    '/proposals/:id/reject',
    { schema: { ...decisionSchema, summary: 'Reject a proposal' } },
    async (request) => {
      const { id } = await requireProposal(request, request.params.id);
      await proposals.close(database, id, {
        ...request.body,
        status: 'rejected',
        decidedBy: getPrincipal(request).name,
      });
      return requireProposal(request, id);
    },
  );

  api.delete(
    '/proposals/:id',
    { config, schema: { tags, summary: 'Withdraw a proposal', params: ById, response: NO_CONTENT } },
    async (request, reply) => {
      const { id } = await requireProposal(request, request.params.id);
      await proposals.close(database, id, { status: 'withdrawn', decidedBy: getPrincipal(request).name });
      return reply.status(204).send(null);
    },
  );
}
