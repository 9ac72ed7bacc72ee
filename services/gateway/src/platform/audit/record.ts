import { randomBytes } from 'node:crypto';
import type { AuditRecord, PersonSnapshot, SluiceError } from '@sluice/contracts';
import { toStorableText } from '../database/rows.ts';

/** A record as it is written. `arguments` is encrypted, in hex. */
export type AuditEntry = Omit<AuditRecord, 'at'> & {
  at: number;
  /** The roles of a call's caller, for usage and events. They are not stored with the record. */
  roles?: string[];
};

/** Whoever a record is about: an agent's caller, or the sender of an admin request. */
export interface Actor {
  id: string;
  name: string;
  person?: PersonSnapshot;
}

export const actorFields = ({ id, name, person }: Actor) => ({ callerId: id, caller: name, person });

export const ARGUMENTS_PURPOSE = 'audit arguments';

const MAX_REASON_LENGTH = 500;

/** Reasons are not encrypted, so they leave out what may quote a value: an upstream's own words, or a query of a result. */
export function describeReason({ code, problem }: SluiceError): string | undefined {
  return code === 'read_invalid' ? undefined : toStorableText(problem.replace(/ It said ".*/s, ''), MAX_REASON_LENGTH);
}

/** Six bytes of time, three of a counter, and seven that stay, to tell this process from others. */
const ID = randomBytes(16);
let counter = 0;

/** The lowest id of a millisecond. Ids are UUIDs that sort by time, so one index serves paging, time filters and expiry. */
export const firstIdAt = (time: number) => Math.max(0, time).toString(16).padStart(12, '0').padEnd(32, '0');

export function newId(time: number): string {
  counter = (counter + 1) % 0x1000000;
  ID.writeUIntBE(time, 0, 6);
  ID.writeUIntBE(counter, 6, 3);
  return ID.toString('hex');
}

export const SUCCESSES = ['ok', 'input_required', 'paused', 'cancelled'];
const FAILURES = /^(tool_error|internal|outcome_unknown|state_lost|result_too_large|database_unavailable|upstream_.*)$/;

/** Whether a call succeeded, failed, or was refused by the gateway. */
export function classifyOutcome(outcome: string): 'ok' | 'error' | 'refusal' {
  if (SUCCESSES.includes(outcome)) return 'ok';
  return FAILURES.test(outcome) ? 'error' : 'refusal';
}
