import {
  Options,
  PAGING,
  Page,
  SluiceError,
  StringList,
  splitName,
  ToolDetail,
  Tool as ToolSummary,
} from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import type { App } from '@sluice/service';
import Type from 'typebox';
import { parseDefinition, type Tool } from '../../../integrations/catalog/tool.ts';
import type { Integration } from '../../../platform/configuration/snapshot.ts';
import { computeDigest } from '../../../platform/crypto/digest.ts';
import type { Gateway } from '../../gateway.ts';
import { collectTools, requireIntegration } from '../integrations/state.ts';
import { ByName, RowId } from '../requests/schemas.ts';
import { assertVersionMatches } from '../requests/versions.ts';
import { editAliases, parseAlias } from './aliases.ts';
import { countToolTokens } from './token-counts.ts';

const PAGE_SIZE = 100;
const ByFullName = Type.Object({ name: Type.String({ description: 'INTEGRATION__TOOL' }) });

const computeAliasesVersion = (aliases: string[] = []) => computeDigest(JSON.stringify(aliases));

export function requireTool(gateway: Gateway, name: string) {
  const split = splitName(name);
  const integration = split && requireIntegration(gateway, split.integration);
  const tool = integration && collectTools(gateway, integration, { withDisabled: true }).get(split.tool);
  if (!tool)
    throw new SluiceError('not_found', `There is no tool named ${name}.`, 'Give its full name, INTEGRATION__TOOL.');
  return { integration, tool };
}

function summarizeTool({ addedAliases }: Integration, tool: Tool, suggestions: Map<string, JsonObject>): ToolSummary {
  const { aliases = [], needs = [], defaults } = tool.settings;
  return {
    name: tool.name,
    description: parseDefinition(tool.json).description ?? '',
    access: tool.access,
    disabled: tool.settings.disabled ?? false,
    tokens: countToolTokens(tool),
    aliases,
    addedAliases: addedAliases.get(tool.ownName) ?? [],
    needs,
    defaults,
    suggestedDefaults: defaults ? undefined : suggestions.get(tool.name),
  };
}

export function toolRoutes(api: App, gateway: Gateway) {
  const { results } = gateway;
  const tags = ['tools'];

  async function describeTool(name: string): Promise<ToolDetail> {
    const { integration, tool } = requireTool(gateway, name);
    return {
      ...summarizeTool(integration, tool, await results.suggestions(integration.name)),
      definition: parseDefinition(tool.json),
      aliasesVersion: computeAliasesVersion(integration.addedAliases.get(tool.ownName)),
    };
  }

  const querystring = Options({
    ...PAGING,
    cursor: RowId,
    search: Type.String({ description: 'Text that the name must contain.' }),
  });
  api.get(
    '/integrations/:name/tools',
    {
      schema: {
        tags,
        summary: "List an integration's tools, disabled ones included",
        params: ByName,
        querystring,
        response: { 200: Page(ToolSummary) },
      },
    },
    async ({ params, query: { search = '', cursor = '0', limit = PAGE_SIZE } }) => {
      const integration = requireIntegration(gateway, params.name);
      const tools = [...collectTools(gateway, integration, { withDisabled: true }).values()].filter(({ name }) =>
        name.toLowerCase().includes(search.toLowerCase()),
      );
      const suggestions = await results.suggestions(integration.name);
      const end = Number(cursor) + limit;
      return {
        items: tools.slice(Number(cursor), end).map((tool) => summarizeTool(integration, tool, suggestions)),
        cursor: end < tools.length ? String(end) : undefined,
      };
    },
  );

  const detailSchema = { tags, params: ByFullName, response: { 200: ToolDetail } };
  api.get('/tools/:name', { schema: { ...detailSchema, summary: 'Show a tool and its definition' } }, ({ params }) =>
    describeTool(params.name),
  );

  api.put(
    '/tools/:name/aliases',
    {
      schema: {
        ...detailSchema,
        summary: "Replace the aliases that were added to those in the tool's settings",
        body: Type.Object({ aliases: StringList('Other words for the tool.') }),
      },
    },
    async ({ params, body, headers }) => {
      const { tool } = requireTool(gateway, params.name);
      const aliases = body.aliases.map((alias) => parseAlias(alias, 'aliases'));
      await editAliases(gateway, tool, (current) => {
        assertVersionMatches(headers, `The alias list of ${tool.name}`, computeAliasesVersion(current));
        return aliases;
      });
      return describeTool(params.name);
    },
  );

  api.patch(
    '/tools/:name/aliases',
    {
      schema: {
        ...detailSchema,
        summary: 'Add and remove aliases, and keep the others',
        body: Options({ add: StringList('Other words for the tool.'), remove: StringList('Aliases that were added.') }),
      },
    },
    async ({ params, body: { add = [], remove = [] } }) => {
      const { tool } = requireTool(gateway, params.name);
      const added = add.map((alias) => parseAlias(alias, 'add'));
      await editAliases(gateway, tool, (current) => [...current.filter((alias) => !remove.includes(alias)), ...added]);
      return describeTool(params.name);
    },
  );
}
