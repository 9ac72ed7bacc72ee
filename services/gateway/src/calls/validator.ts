import { createContext, Script } from 'node:vm';
import { isObject, type JsonObject, withDoubles } from '@sluice/exact-json';
import { Ajv, type ValidateFunction } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { RE2JS } from 're2js';
import { checkOutline, type Mismatch } from './outline.ts';
import { lengthOf, sizeOf, weightOf } from './schema-weight.ts';

/** For a check that may be long. Past it, the upstream judges the arguments. */
const TIME_LIMIT_MS = 250;
/** A check's work is at most the schema's weight times the arguments' length. Below this, it is not worth a clock. */
const QUICK_WORK = 1e7;
/** In subschemas. Compiling stalls every caller, so of a larger schema only the outline is checked. */
const LARGEST_COMPILED = 1500;
/** What setting up an Ajv costs, in subschemas. */
const SETUP_SIZE = 4;

/** The faults of a value; none if it is valid, or could not be judged. */
export type Validator = (value: unknown) => Mismatch[];

const context = createContext({ run: undefined });
const RUN = new Script('run()');

function withinTimeLimit(run: () => unknown): unknown {
  context.run = run;
  try {
    return RUN.runInContext(context, { timeout: TIME_LIMIT_MS });
  } finally {
    context.run = undefined;
  }
}

function linearPattern(pattern: string) {
  const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern));
  // RE2's \s is ASCII only, and JSON Schema's is not.
  const prepare = /\\s/i.test(pattern) ? (text: string) => text.replace(/[^\S\t\n\f\r]/g, ' ') : String;
  return { test: (text: string) => compiled.matcher(prepare(text)).find(), toString: () => pattern };
}

function dialectOf({ $schema }: JsonObject) {
  if (typeof $schema !== 'string') return Ajv2020;
  if (/draft-0[3-7]/.test($schema)) return Ajv;
  return $schema.includes('2019-09') ? Ajv2019 : Ajv2020;
}

/** Undefined if the schema does not compile. Each has its own Ajv, so that one schema's `$id` never meets another's. */
function compile(schema: JsonObject, Dialect = dialectOf(schema)): Validator | undefined {
  let weight = 0;
  const regExp = (pattern: string, flags: string) => {
    try {
      return linearPattern(pattern);
    } catch {
      // RE2 has no lookaround or backreferences.
      weight = Number.POSITIVE_INFINITY;
      return new RegExp(pattern, /\\[pu]\{/i.test(pattern) ? flags : '');
    }
  };
  let validate: ValidateFunction;
  try {
    // `format` is an annotation in JSON Schema, and servers accept more than their formats say.
    const options = {
      strict: false,
      meta: false,
      validateSchema: false,
      validateFormats: false,
      logger: false,
      ownProperties: true,
      // Inlined, a definition would be compiled once for each reference to it.
      inlineRefs: false,
    } as const;
    const code = { regExp: Object.assign(regExp, { code: 'regExp' }), optimize: false };
    validate = new Dialect({ ...options, multipleOfPrecision: 6, code }).compile({
      ...schema,
      $schema: undefined,
      $async: undefined,
    });
    weight += weightOf(schema);
  } catch {
    // Many schemas are written for draft 7 without saying so.
    return Dialect === Ajv ? undefined : compile(schema, Ajv);
  }
  return (value) => {
    try {
      const isQuick = weight * lengthOf(value) < QUICK_WORK;
      const valid = isQuick ? validate(value) : withinTimeLimit(() => validate(value));
      return valid ? [] : (validate.errors ?? []);
    } catch {
      // Out of time, or a reference that leads only to itself.
      return [];
    }
  };
}

/** What is left of a schema that does not compile: its required names, and each property, or at least its type. */
function salvage(schema: JsonObject): Validator | undefined {
  const { $schema, $defs, definitions, required, properties } = schema;
  const usable = (property: unknown) =>
    compile({ $schema, $defs, definitions, properties: { property } }) !== undefined;
  const entries = Object.entries(isObject(properties) ? properties : {});
  // Each property is tried by itself, with the definitions that it may refer to.
  const referring = entries.filter(([, property]) => JSON.stringify(property).includes('"$ref"')).length;
  if (entries.length * SETUP_SIZE + referring * sizeOf([$defs, definitions]) > LARGEST_COMPILED) return undefined;
  const kept = entries.map(([name, property]) => [
    name,
    [property, isObject(property) && { type: property.type }].find((candidate) => candidate && usable(candidate)) ??
      true,
  ]);
  const rest = {
    $schema,
    $defs,
    definitions,
    required: Array.isArray(required) ? required : [],
    properties: Object.fromEntries(kept),
  };
  return compile(rest);
}

export function validatorOf(exactSchema: JsonObject): Validator {
  const schema = withDoubles(exactSchema);
  if (!isObject(schema)) return () => [];
  const compiled = sizeOf(schema) <= LARGEST_COMPILED ? (compile(schema) ?? salvage(schema)) : undefined;
  const validator = compiled ?? ((value: unknown) => checkOutline(schema, value));
  return (value) => validator(withDoubles(value));
}
