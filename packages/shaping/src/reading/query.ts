import { SluiceError } from '@sluice/contracts';

type Operator = '=' | '!=' | '<' | '<=' | '>' | '>=' | 'contains';
export type Fn = 'count' | 'sum' | 'min' | 'max' | 'mean';

export interface Condition {
  column: string;
  op: Operator;
  /** A number that a double cannot hold is given as a string. */
  value: string | number | boolean | null;
}

/** The arguments of a read. */
export interface Query {
  handle: string;
  path?: string;
  columns?: string[];
  where?: Condition[];
  search?: string;
  sort?: string | string[];
  group_by?: string[];
  aggregate?: { fn: Fn; column?: string }[];
  bucket?: { column: string; count: number };
  offset?: number;
  limit?: number;
  raw?: boolean;
}

const ROW_ARGUMENTS = ['columns', 'where', 'sort', 'group_by', 'aggregate', 'bucket', 'search'] as const;

/** The arguments given that only rows can answer. An empty list asks for nothing. */
export const rowArguments = (query: Query): string[] =>
  ROW_ARGUMENTS.filter(
    (name) => query[name] !== undefined && !(Array.isArray(query[name]) && query[name].length === 0),
  );

export const invalid = (problem: string, remedy?: string) => new SluiceError('read_invalid', problem, remedy);

const LONGEST_QUOTED = 80;

/** A caller's word in a message, kept short. */
export const quoted = (word: string): string =>
  JSON.stringify(word.length > LONGEST_QUOTED ? `${word.slice(0, LONGEST_QUOTED)}…` : word);
