import {
  Approval,
  ApprovalScope,
  ApprovalStatus,
  BulkDecision,
  BulkDecisionResult,
  Grant,
  Options,
  PAGING,
  Page,
  SluiceError,
} from '@sluice/contracts';
import type { App } from '@sluice/service';
import Type from 'typebox';
import type { Gateway } from '../../gateway.ts';
import { getPrincipal } from '../requests/authorization.ts';
import { ById, NO_CONTENT } from '../requests/schemas.ts';

export function approvalRoutes(api: App, { approvals, grants, people }: Gateway) {
  const tags = ['approvals'];
  const config = { allowNonAdmins: true };
  const approvalSchema = { tags, params: ById, response: { 200: Approval } };
  const querystring = Options({
    ...PAGING,
    status: ApprovalStatus,
    person: Type.String({ description: 'For admins: an id or an e-mail address.' }),
  });

  api.get(
    '/approvals',
    {
      config,
      schema: {
        tags,
        summary: 'The approvals that you may decide, newest first',
        querystring,
        response: { 200: Page(Approval) },
      },
    },
    async (request) => {
      const [principal, { person, ...filter }] = [getPrincipal(request), request.query];
      if (person && !principal.admin) throw new SluiceError('forbidden', 'Only admins may filter by person.');
      return approvals.list(principal, { ...filter, person: person && (await people.find(person)).id });
    },
  );

  api.post(
    '/approvals/decide',
    {
      config,
      schema: {
        tags,
        summary: 'Approve or deny several calls',
        body: BulkDecision,
        response: { 200: BulkDecisionResult },
      },
    },
    (request) => approvals.decideMany(getPrincipal(request), request.body),
  );

  api.get('/approvals/:id', { config, schema: { ...approvalSchema, summary: 'Show an approval' } }, (request) =>
    approvals.get(getPrincipal(request), request.params.id),
  );

  api.post(
    '/approvals/:id/approve',
    {
      config,
      schema: {
        ...approvalSchema,
        summary: 'Approve the call, or its tool or integration for a time',
        body: ApprovalScope,
      },
    },
    (request) => approvals.decide(getPrincipal(request), request.params.id, request.body ?? {}),
  );

  api.post('/approvals/:id/deny', { config, schema: { ...approvalSchema, summary: 'Deny the call' } }, (request) =>
    approvals.decide(getPrincipal(request), request.params.id, undefined),
  );

  api.get(
    '/grants',
    {
      config,
      schema: {
        tags,
        summary: 'List the active grants that you could have given',
        response: { 200: Page(Grant) },
      },
    },
    async (request) => ({ items: await grants.list(getPrincipal(request)) }),
  );

  api.delete(
    '/grants/:id',
    { config, schema: { tags, summary: 'End a grant early', params: ById, response: NO_CONTENT } },
    async (request, reply) => {
      await grants.revoke(getPrincipal(request), request.params.id);
      return reply.status(204).send(null);
    },
  );
}
