import { canonicalJson } from '@sluice/exact-json';
import type { Logger } from '@sluice/service';
import { sha256 } from '../../platform/crypto/digest.ts';
import type { ConcurrencyLimiter } from './concurrency-limiter.ts';
import type { Connection, Limits, UpstreamReply } from './contract.ts';
import type { DriverRequest } from './driver.ts';
import { HealthRecord } from './health.ts';
import { PendingRequest, type Timeouts } from './pending-request.ts';
import { TransportError, toSluiceError } from './transport-error.ts';

/** A digest of the settings whose change calls for new sessions. */
function computeFingerprint({ settings, signIn }: Connection) {
  const { url, type, headers, command, args, env, cwd, isolation } = settings;
  const transport = { url, type, headers, command, args, env, cwd, shared: isolation === 'shared', signIn };
  const { openapi, auth, apps } = settings;
  return sha256(canonicalJson({ ...transport, ...(openapi && { openapi, auth }), ...(apps && { apps }) }));
}

/** A connection that this replica is using, with the state and the limits that apply whatever its driver. */
export class ActiveConnection {
  readonly fingerprint: string;
  readonly health: HealthRecord;
  /** How many calls and listings have begun and not ended. */
  inFlight = 0;
  usedAt = performance.now();
  /** True once it has been replaced or removed, and is only finishing its calls. */
  retired = false;

  constructor(
    /** Replaced when settings change that leave the fingerprint as it is. */
    public connection: Connection,
    private readonly limiter: ConcurrencyLimiter,
    readonly limits: () => Limits,
    log: Logger,
  ) {
    this.fingerprint = computeFingerprint(connection);
    this.health = new HealthRecord(connection, log);
  }

  get timeouts(): Timeouts {
    const { callTimeoutMs, callCeilingMs } = this.limits();
    return { timeoutMs: this.connection.settings.timeoutMs ?? callTimeoutMs, ceilingMs: callCeilingMs };
  }

  /** Whether `other`, a state of the same connection, can use the same sessions. */
  matches(other: Connection): boolean {
    const unchanged = other.settings === this.connection.settings && other.signIn === this.connection.signIn;
    return unchanged || computeFingerprint(other) === this.fingerprint;
  }

  /** Runs `attempt` under the request's timeouts, and a second time after a failure that makes a retry safe. */
  run(request: DriverRequest, attempt: (call: PendingRequest) => Promise<UpstreamReply>): Promise<UpstreamReply> {
    const call = new PendingRequest(this.connection.integration, request, this.timeouts);
    const retryIfSafe = (error: unknown) => {
      const retryable = error instanceof TransportError && error.allowsResend(request.repeatable);
      if (!retryable || call.interrupted) throw error;
      call.stage = 'connecting';
      call.isRetry = true;
      return attempt(call);
    };
    return call.run(() => this.track(() => attempt(call).catch(retryIfSafe), request.repeatable));
  }

  /** Keeps the connection open while `work` runs, and turns a `TransportError` into the error that a caller is shown. */
  async track<T>(work: () => Promise<T>, repeatable = true): Promise<T> {
    this.inFlight++;
    try {
      return await work();
    } catch (error) {
      throw toSluiceError(error, this.connection.integration, repeatable);
    } finally {
      this.inFlight--;
      this.usedAt = performance.now();
    }
  }

  /** Waits until the call may run under its integration's concurrency limit. */
  acquireSlot(call: PendingRequest): Promise<void> {
    const { concurrency, queueLength } = this.limits();
    return this.limiter.acquire(call, this.connection.settings.concurrency ?? concurrency, queueLength);
  }
}
