import { Configuration } from '@sluice/contracts';
import type { TSchema } from 'typebox';
import { CLIENT_KEYS } from './clients/server.ts';
import type { Schema } from './coerce.ts';

const PLACEHOLDER = { type: 'string', pattern: '\\$\\{.+\\}' };

const loosenEach = (schemas: Record<string, Schema>) =>
  Object.fromEntries(Object.entries(schemas).map(([key, schema]) => [key, loosen(schema)]));

/** A file may hold a placeholder for any scalar, and an unquoted number or boolean for text. */
function loosen(schema: Schema): object {
  const { type, properties, patternProperties, items, anyOf, description } = schema;
  if (type === 'string' && !('pattern' in schema)) return { ...schema, type: ['string', 'number', 'boolean'] };
  if (type !== 'object' && type !== 'array' && !anyOf) return { description, anyOf: [schema, PLACEHOLDER] };
  return {
    ...schema,
    ...(properties && { properties: loosenEach(properties) }),
    ...(patternProperties && { patternProperties: loosenEach(patternProperties) }),
    ...(items && { items: loosen(items) }),
    ...(anyOf && { anyOf: anyOf.map(loosen) }),
  };
}

const asSchema = (schema: TSchema): Schema => schema;

/** The JSON Schema of a file, for completion and checks in an editor. */
export function editorSchema(): object {
  const { mcpServers, ...sections } = asSchema(Configuration).properties ?? {};
  const [integration = {}] = Object.values(mcpServers?.patternProperties ?? {});
  const server = { ...loosen(integration), patternProperties: { [`^(${CLIENT_KEYS.join('|')})$`]: {} } };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Sluice configuration',
    type: 'object',
    properties: {
      mcpServers: { description: 'The integrations, by name.', type: 'object', additionalProperties: server },
      ...loosenEach(sections),
    },
  };
}
