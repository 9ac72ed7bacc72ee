// A reply is put together from entries that are written and counted once for each tool, so a search counts no tokens.
import type { Definition } from '@sluice/contracts';
import { stringifyExact } from '@sluice/exact-json';
import { countTokens } from '@sluice/shaping';
import type { Tool } from '../catalog/tool-index.ts';
import { compactSchema } from './compact-schema.ts';
import { fromPurpose, shorten } from './shorten.ts';

/** Characters of description: whole sentences up to `aim`, and never more than `limit`. */
const BRIEF = { aim: 80, limit: 180 };
const LEADING = { aim: 400, limit: 480 };
/** Longer text is not tokenised. Its bytes stand in, since no token is shorter than one. */
const LONGEST_COUNTED = 50_000;

export interface Entry {
  json: string;
  tokens: number;
}

const descriptionOf = ({ description, title }: Definition) => description || title || '';
const schemaOf = ({ inputSchema, name }: Definition) => compactSchema(inputSchema, name);
const briefOf = (definition: Definition) => shorten(fromPurpose(descriptionOf(definition)), BRIEF.aim, BRIEF.limit);
const leadOf = (definition: Definition) => shorten(descriptionOf(definition), LEADING.aim, LEADING.limit);

/** What each form of entry holds beside the name, from least to most. */
const FORMS = {
  named: () => ({}),
  brief: (definition: Definition) => ({ description: briefOf(definition) }),
  callable: (definition: Definition) => ({ description: briefOf(definition), inputSchema: schemaOf(definition) }),
  leading: (definition: Definition) => ({ description: leadOf(definition), inputSchema: schemaOf(definition) }),
  whole: (definition: Definition) => ({ description: descriptionOf(definition), inputSchema: schemaOf(definition) }),
};
export type Form = keyof typeof FORMS;

const written = new WeakMap<Tool, Partial<Record<Form, Entry>>>();

function write(tool: Tool, form: Form): Entry {
  const json = stringifyExact({ name: tool.name, ...FORMS[form](tool.definition.read()) });
  // The tokeniser always splits between `{"` and `name`, so counts taken from one such split to the next add up.
  const tokens = json.length > LONGEST_COUNTED ? Buffer.byteLength(json) : countTokens(`${json.slice(2)},{"`);
  return { json, tokens };
}

export function entryOf(tool: Tool, form: Form): Entry {
  let entries = written.get(tool);
  if (!entries) {
    entries = {};
    written.set(tool, entries);
  }
  entries[form] ??= write(tool, form);
  return entries[form];
}
