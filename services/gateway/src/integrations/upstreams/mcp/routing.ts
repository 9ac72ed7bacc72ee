import { SluiceError } from '@sluice/contracts';
import { ReplicaLost } from '../../../platform/replicas/contract.ts';
import type { UpstreamReply } from '../contract.ts';
import type { PendingRequest } from '../pending-request.ts';
import { TransportError } from '../transport-error.ts';
import { type Forward, SessionMoved } from './forwarding.ts';
import type { ReconnectingSession } from './reconnecting-session.ts';
import type { Session } from './session.ts';
import type { SessionGroup } from './session-group.ts';
import { type Recheck, type SessionOwners, sessionKey } from './session-owners.ts';
import type { SessionPool } from './session-pool.ts';
import type { UpstreamClient } from './upstream-client.ts';

/** How many owners are tried for one call. It takes more than two only while replicas are starting and stopping. */
const MAX_HOPS = 4;
/** No agent sees the outcome of these requests, so they cannot be used to report that its state was lost. */
const BACKGROUND_METHODS = /\/(list|subscribe)$/;

const NO_TOOLS: UpstreamReply = { kind: 'result', result: { tools: [] } };

/** Takes a call to the session that must serve it: the gateway's own, the caller's, or one on another replica. */
export function createRouting(forward: Forward, owners: SessionOwners, pool: SessionPool) {
  /** Returns undefined, without sending, if the upstream turns out to keep state, so that each caller needs a session. */
  async function sendWithoutState(client: UpstreamClient, call: PendingRequest): Promise<UpstreamReply | undefined> {
    await client.active.acquireSlot(call);
    const session = await client.gatewaySession.open();
    if (session.transport.stateful) return undefined;
    await call.prepareToSend();
    return await client.send(session, call);
  }

  function open({ client }: SessionGroup, target: ReconnectingSession, integration: string): Promise<Session> {
    const startsProcess = client.connector.spawnsProcess && !target.current?.usable && target !== client.gatewaySession;
    return startsProcess ? pool.withMemory(target, integration, () => target.open()) : target.open();
  }

  /** Only a session that is already open can have tools of its own. Reading them does not count as using it. */
  async function listSessionTools(group: SessionGroup, call: PendingRequest): Promise<UpstreamReply> {
    const session = group.find(call.request)?.current;
    if (!session?.usable) return NO_TOOLS;
    await call.prepareToSend();
    return group.client.send(session, call);
  }

  async function sendInGroup(group: SessionGroup, call: PendingRequest): Promise<UpstreamReply> {
    const { request, integration } = call;
    if (request.method === 'tools/list') return listSessionTools(group, call);
    const target = await group.acquire(request);
    try {
      if (target.stateLost && !BACKGROUND_METHODS.test(request.method)) {
        target.stateLost = false;
        const problem = `Your session with ${integration} ended with the gateway replica that had it. This call was not sent.`;
        throw new SluiceError('state_lost', problem);
      }
      await group.client.active.acquireSlot(call);
      const session = await open(group, target, integration);
      const { generation } = target;
      await call.prepareToSend();
      const reply = await group.client.send(session, call);
      const reportable = request.method === 'tools/call' && reply.kind !== 'input_required';
      if (reportable && (await group.takeReplacement(target, generation, request.callerId)))
        call.request.onSessionReplaced?.();
      return reply;
    } finally {
      target.inFlight--;
      target.usedAt = performance.now();
    }
  }

  /** Forwards the answer to an elicitation to the replica where its call is waiting. */
  async function resumeAt(client: UpstreamClient, replica: string, call: PendingRequest): Promise<UpstreamReply> {
    try {
      return await forward(replica, client.active.connection, call);
    } catch (error) {
      if (!(error instanceof ReplicaLost)) throw error;
      const problem = `The gateway replica that held this call to ${call.integration} has gone.`;
      throw new SluiceError(error.delivered && !call.request.repeatable ? 'outcome_unknown' : 'state_lost', problem);
    }
  }

  async function route(client: UpstreamClient, call: PendingRequest): Promise<UpstreamReply> {
    const key = sessionKey(client, call.request);
    // A request that was forwarded to this replica is not forwarded again.
    const forwarded = call.request.awaitPermit !== undefined;
    let recheck: Recheck | undefined = forwarded ? {} : undefined;
    for (let hops = 0; hops < MAX_HOPS; hops++) {
      if (!client.connector.stateful) {
        const reply = await sendWithoutState(client, call);
        if (reply) return reply;
        client.connector.stateful = true;
      }
      const owner = await owners.find(client, key, recheck);
      if (typeof owner !== 'string') return await sendInGroup(owner, call);
      if (forwarded) throw new SessionMoved();
      try {
        return await forward(owner, client.active.connection, call);
      } catch (error) {
        if (error instanceof SessionMoved) recheck = {};
        else if (!(error instanceof ReplicaLost)) throw error;
        else if (error.delivered)
          throw new TransportError('connection_lost', 'was being called by a gateway replica that went away');
        else recheck = { lostReplica: owner };
        call.stage = 'connecting';
      }
    }
    throw new TransportError('not_sent', 'has its session on a gateway replica that cannot be reached');
  }

  return { route, resumeAt };
}
