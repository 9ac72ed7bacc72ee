import type { CelInput } from '@bufbuild/cel';
import { ExactNumber, isObject, type JsonObject } from '@sluice/exact-json';

/** A caller without a person has an empty `email` and no `groups`. */
export interface CallerVariable {
  id: string;
  name: string;
  email: string;
  groups: string[];
  roles: string[];
}

export interface ToolVariable {
  /** Without the integration, as in a rule's `tools`. */
  name: string;
  integration: string;
  access: string;
}

/** The variables of a condition, with their members. `args` may have any. */
export const MEMBERS = new Map<string, string[] | undefined>([
  ['args', undefined],
  ['caller', ['id', 'name', 'email', 'groups', 'roles'] satisfies (keyof CallerVariable)[]],
  ['tool', ['name', 'integration', 'access'] satisfies (keyof ToolVariable)[]],
]);

export interface Variables {
  values: Record<string, CelInput>;
  /** How long the conditions that were judged on these values have taken so far. */
  spentMs: number;
}

const foldCase = (name: string) => name.toUpperCase().toLowerCase();

/**
 * Servers written in Go or C# match argument names in any case. Given both `owner` and `Owner`, such a server may use
 * the one that the condition did not read, so reading either is an error.
 */
class Members extends Map<string, CelInput> {
  #counts: Map<string, number> | undefined;

  override get(name: string) {
    if (!this.#counts) {
      this.#counts = new Map();
      for (const key of [...this.keys()].map(foldCase)) this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    }
    const spellings = typeof name === 'string' ? (this.#counts.get(foldCase(name)) ?? 0) : 0;
    if (spellings > Number(this.has(name))) throw new Error(`${name} is given in another letter case`);
    return super.get(name);
  }
}

/** As in CEL's own mapping of JSON, a number is a double. An integer too large for one keeps its digits as an int. */
function toCelValue(value: unknown): CelInput {
  if (value instanceof ExactNumber) return /^-?\d{1,19}$/.test(value.literal) ? BigInt(value.literal) : value.valueOf();
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (Array.isArray(value)) return value.map(toCelValue);
  if (!isObject(value)) return null;
  const members = new Members();
  for (const name of Object.keys(value)) members.set(name, toCelValue(value[name]));
  return members;
}

/** Converts a call's values once, for all the conditions that judge it. */
export const bindVariables = (call: {
  args?: JsonObject;
  caller?: CallerVariable;
  tool?: ToolVariable;
}): Variables => ({
  values: {
    args: toCelValue(call.args),
    caller: new Map(Object.entries(call.caller ?? {})),
    tool: new Map(Object.entries(call.tool ?? {})),
  },
  spentMs: 0,
});
