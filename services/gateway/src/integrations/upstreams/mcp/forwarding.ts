import { SluiceError } from '@sluice/contracts';
import { isObject, type JsonObject } from '@sluice/exact-json';
import { Check } from 'typebox/value';
import {
  type Answer,
  DEAD_AFTER_MS,
  ReplicaLost,
  type Replicas,
  type Sender,
} from '../../../platform/replicas/contract.ts';
import { ReusableAbort } from '../../../platform/reusable-abort.ts';
import { CallerIdentity, type Connection, parseRequester, type UpstreamReply } from '../contract.ts';
import type { DriverRequest } from '../driver.ts';
import type { PendingRequest } from '../pending-request.ts';
import { RequestTable } from './request-table.ts';

const REQUEST = 'forwarded request';
const PERMIT = 'permit to send';
/** Well under the time after which a silent replica counts as gone, so a permit has expired before its call is given up. */
const PERMIT_LIFE_MS = DEAD_AFTER_MS / 2;
/** A read that is ready to be sent this soon after its last check needs no permit. */
const RECENT_CHECK_MS = 25;
/** Added to the timeout of a forwarded call, so that the owner, which knows more about it, reports a timeout first. */
const OWNER_GRACE_MS = 1000;

/** Thrown when a forwarded request finds that its session has moved to another replica. */
export class SessionMoved extends Error {}

export type Forward = ReturnType<typeof createForwarding>;

/**
 * Forwards calls to the replica that owns their session, and serves those that other replicas forward.
 *
 * The owner sends a call upstream only with a permit from the replica that took it. It asks for one when it is ready to
 * send, and counts the permit's life from that moment on its own clock. So `beforeSend` runs at the right time, an
 * owner that was paused never sends a call that has been given up, and the replicas' clocks need not agree.
 *
 * That round trip costs as much as the rest of a small call. So a read that needs no approval is checked just before it
 * is forwarded, and carries the time of that check. Only if it has waited, or the clocks differ, does it need a permit.
 */
export function createForwarding(
  replicas: Pick<Replicas, 'ask' | 'serve' | 'on'>,
  serve: (connectionId: string, request: DriverRequest, caller?: CallerIdentity) => Promise<UpstreamReply>,
) {
  /** By id, the calls on this replica that are waiting for a permit. */
  const awaitingPermit = new RequestTable<(lifeMs: number) => void>();
  let lastPermitId = 0;

  function requestPermit({ signal, onEvent }: Sender): Promise<number> {
    return new Promise((resolve, reject) => {
      const permitId = ++lastPermitId;
      const cancel = () => {
        awaitingPermit.delete(permitId);
        reject(new SluiceError('cancelled', 'The call was cancelled.'));
      };
      if (signal.aborted) return cancel();
      signal.addEventListener('abort', cancel);
      awaitingPermit.set(permitId, (lifeMs) => {
        awaitingPermit.delete(permitId);
        signal.removeEventListener('abort', cancel);
        resolve(lifeMs);
      });
      onEvent({ permitId });
    });
  }

  async function awaitPermit(sender: Sender, checkedAt: number): Promise<number> {
    if (Math.abs(Date.now() - checkedAt) < RECENT_CHECK_MS) return performance.now() + PERMIT_LIFE_MS;
    for (;;) {
      const requestedAt = performance.now();
      const expiry = requestedAt + (await requestPermit(sender));
      if (performance.now() < expiry) return expiry;
    }
  }

  replicas.on(PERMIT, ({ permitId, lifeMs }) => awaitingPermit.get(Number(permitId))?.(Number(lifeMs)));

  replicas.serve(REQUEST, async (message, sender) => {
    try {
      const reply = await serve(
        String(message.connectionId),
        {
          method: String(message.method),
          ...parseRequester(message),
          params: isObject(message.params) ? message.params : {},
          repeatable: message.repeatable === true,
          elicitation: { form: message.form === true, url: message.url === true },
          signal: sender.signal,
          onProgress: (progress) => sender.onEvent({ progress }),
          onSessionReplaced: () => sender.onEvent({ sessionReplaced: true }),
          awaitPermit: () => awaitPermit(sender, Number(message.checkedAt ?? 0)),
        },
        message.caller && Check(CallerIdentity, message.caller) ? message.caller : undefined,
      );
      return reply.kind === 'large' ? reply.message : reply;
    } catch (error) {
      if (error instanceof SessionMoved) return { kind: 'moved' };
      throw error;
    }
  });

  /** Rejects with `ReplicaLost` if the owner goes away. Its `delivered` says whether the call may have been sent. */
  return async function forward(owner: string, connection: Connection, call: PendingRequest): Promise<UpstreamReply> {
    call.assertActive();
    // The owner applies the concurrency limit.
    call.releaseSlot();
    call.extend(call.timeouts.timeoutMs + OWNER_GRACE_MS);
    const { callerId, client, method, params, repeatable, elicitation, onlyChecks } = call.request;
    if (onlyChecks) {
      await call.prepareToSend();
      call.stage = 'sent';
    }
    const controller = new ReusableAbort();
    const { signal } = controller;
    call.onAbort((reason) => controller.abort(reason));
    let permits = 0;
    let finished = false;

    async function grantPermit(permitId: unknown) {
      await call.prepareToSend();
      if (finished) return;
      call.stage = 'sent';
      permits++;
      const permit = { permitId, lifeMs: Math.floor(Math.min(PERMIT_LIFE_MS, call.remainingMs)) };
      await replicas.ask(owner, PERMIT, permit, { signal, onEvent() {} }).catch((error) => {
        // If the permit may have arrived, the request itself will tell what happened.
        if (!(error instanceof ReplicaLost) || error.delivered) return;
        permits--;
        throw error;
      });
    }

    function onEvent({ permitId, progress, sessionReplaced }: JsonObject) {
      if (isObject(progress)) call.progress(progress);
      else if (sessionReplaced) call.request.onSessionReplaced?.();
      else grantPermit(permitId).catch((error) => controller.abort(error));
    }

    // The definition is left out: it is needed only for headers, which upstreams with sessions do not take.
    const message = {
      connectionId: connection.id,
      caller: connection.caller,
      callerId,
      client,
      method,
      params,
      repeatable,
      checkedAt: onlyChecks ? Date.now() : undefined,
      ...elicitation,
    };
    try {
      return decodeReply(await replicas.ask(owner, REQUEST, message, { signal, onEvent }));
    } catch (error) {
      const cause = signal.aborted ? signal.reason : error;
      if (!(cause instanceof ReplicaLost)) throw cause;
      throw new ReplicaLost(onlyChecks ? cause.delivered : permits > 0);
    } finally {
      finished = true;
      controller.release();
    }
  };
}

function decodeReply(answer: Answer): UpstreamReply {
  if (answer instanceof Uint8Array) return { kind: 'large', message: answer };
  const { result, error, inputRequests, requestState } = answer;
  if (isObject(result)) return { kind: 'result', result };
  if (isObject(error))
    return { kind: 'error', error: { ...error, code: Number(error.code), message: String(error.message) } };
  if (!isObject(inputRequests)) throw new SessionMoved();
  return { kind: 'input_required', inputRequests, requestState: requestState?.toString() };
}
