import { setTimeout as sleep } from 'node:timers/promises';
import { SluiceError } from '@sluice/contracts';
import { isObject, type JsonObject } from '@sluice/exact-json';
import { connectionOf } from '../calls/admission.ts';
import { type Asker, type Outcome, textResult } from '../calls/call.ts';
import { askForInput, bindingOf, openRound } from '../calls/rounds.ts';
import { issueLink, linkUrl } from '../connections/life-cycle.ts';
import { LINK_MINUTES } from '../connections/links.ts';
import { callsForSignIn } from '../connections/refusals.ts';
import { isPersonal, needsSignIn } from '../connections/sharing.ts';
import { describeConnection } from '../connections/state.ts';
import type { Gateway } from '../parts.ts';
import type { IntegrationView, Viewer } from '../views/views.ts';
import { CONNECT, LIST_CONNECTIONS, nameList } from './definitions.ts';
import { refuseOtherFields, textField } from './fields.ts';

const LONGEST_CHOICES = 2000;
const QUESTION = 'sluice_connect';
/** How long a call waits for a person who has agreed to open the link. Clients give up on a call after 60 s. */
const PATIENCE_MS = 25_000;
const LOOK_MS = 250;

function viewNamed({ views }: Gateway, viewer: Viewer, name: string): IntegrationView {
  const view = views.one(viewer, name.trim().toLowerCase());
  if (view) return view;
  const choices = nameList(
    views.all(viewer).map(({ integration }) => integration.name),
    LONGEST_CHOICES,
  );
  throw new SluiceError(
    'integration_unknown',
    `There is no integration named ${JSON.stringify(name.slice(0, 100))}.`,
    `Choose from: ${choices}.`,
  );
}

export function listConnections(gateway: Gateway, asker: Asker, args: JsonObject): Outcome {
  refuseOtherFields(args, LIST_CONNECTIONS);
  const name = textField(args, 'integration');
  const views = name ? [viewNamed(gateway, asker, name)] : gateway.views.all(asker);
  const connections = views.map(({ integration, state, tools }) => ({
    integration: integration.name,
    state,
    tools: tools.length,
    description: name && integration.settings.description,
    error: describeConnection(gateway, integration, asker.caller.personId).problem,
  }));
  return textResult(JSON.stringify({ connections }));
}

/** Throws unless the connection works. A sign-in can end unseen, so one is always put to the test. */
async function verify(gateway: Gateway, asker: Asker, view: IntegrationView): Promise<Outcome> {
  const { id } = connectionOf(gateway, asker, view);
  if (view.state === 'down' || needsSignIn(view.integration.settings)) {
    await gateway.refresher.refresh(id);
    await gateway.publisher.publish();
  }
  return textResult(`${view.integration.name} is connected.`);
}

const linkInText = (name: string, url: string) =>
  textResult(
    `Ask the person to open ${url} to connect ${name}. It works once, for ${LINK_MINUTES} minutes, and only for them. When they have finished, search for its tools.`,
  );

/** The second round, after the client has put the link to the person. */
async function awaitPerson(gateway: Gateway, asker: Asker, name: string, token: string): Promise<Outcome> {
  const answer = asker.inputResponses?.[QUESTION];
  const action = isObject(answer) ? answer.action : undefined;
  if (action === 'decline')
    throw new SluiceError('consent_declined', `The person declined to connect ${name}.`, 'Ask them how to go on.');
  const deadline = Date.now() + (action === 'accept' ? PATIENCE_MS : 0);
  while (await gateway.connections.links.byToken(token)) {
    if (Date.now() >= deadline || asker.cancellation.cancelled || gateway.stopping)
      return linkInText(name, linkUrl(gateway, token));
    await sleep(LOOK_MS);
  }
  await gateway.changes.sync();
  const view = viewNamed(gateway, asker, name);
  if (!gateway.connections.assessmentOf(view.integration, asker.caller.personId)?.stored.wantedScope)
    return verify(gateway, asker, view);
  throw new SluiceError('consent_declined', `${name} was not given more access.`, 'Ask the person how to go on.');
}

export async function connect(gateway: Gateway, asker: Asker, args: JsonObject): Promise<Outcome> {
  refuseOtherFields(args, CONNECT);
  const view = viewNamed(gateway, asker, textField(args, 'integration') ?? '');
  const { integration } = view;
  const { name } = integration;
  const { personId } = asker.caller;
  if (!isPersonal(integration.settings) || personId === undefined) return verify(gateway, asker, view);

  const binding = bindingOf(asker, [CONNECT.name, name]);
  const round = asker.requestState === undefined ? undefined : openRound(gateway, binding, asker.requestState);
  if (round?.for === 'connection') return awaitPerson(gateway, asker, name, round.token);
  try {
    if (!gateway.connections.assessmentOf(integration, personId)?.stored.wantedScope)
      return await verify(gateway, asker, view);
  } catch (error) {
    if (!callsForSignIn(error)) throw error;
  }

  const { token, link } = await issueLink(gateway, integration, personId);
  if (!asker.elicitation.url) return linkInText(name, link.url);
  const params = { mode: 'url', url: link.url, message: `Connect your ${name} account.` };
  const question = { [QUESTION]: { method: 'elicitation/create', params } };
  return askForInput(gateway, binding, { for: 'connection', token }, question);
}
