import { SluiceError } from '@sluice/contracts';

/** The keys that lead to a value in a `Configuration`. */
export type Keys = (string | number)[];

/** A mistake in a configuration. It may quote keys and names, but never a value that could be secret. */
export class Mistake extends SluiceError {
  constructor(
    /** A line of the text, or the keys of the value at fault. */
    readonly place: number | Keys,
    problem: string,
    remedy: string,
  ) {
    super('config_invalid', problem, remedy);
  }
}

/** A placeholder that has no value, which only a disabled integration may hold. */
export class Unresolved extends Mistake {}

const LONGEST_QUOTE = 60;

/** A key or name, fit for a message of one line. */
export const quote = (name: string) =>
  JSON.stringify(name.length > LONGEST_QUOTE ? `${name.slice(0, LONGEST_QUOTE)}…` : name);
