import { BUILT_IN, type Scope, type ScopePart, splitName } from '@sluice/contracts';
import { compareText, type IntegrationTools, type Tool, type ToolIndex } from '../catalog/tool-index.ts';

/** The tools of one integration that a list of digests lets a caller see. */
interface Selection {
  /** In order of name. */
  tools: readonly Tool[];
  byName: ReadonlyMap<string, Tool>;
  /** One byte for each of the integration's tools. */
  mask: Uint8Array;
}

export type VisibleIntegration = Omit<ScopePart, 'id' | 'digests'> &
  Selection & {
    /** Where its tools begin in the index. */
    start: number;
    /** The scope holds tools that this replica has yet to index. */
    behind: boolean;
  };

/** An index as one scope sees it. Replies are written from this alone, so they cannot mention anything else. */
export interface View {
  index: ToolIndex;
  mask: Uint8Array;
  byName: ReadonlyMap<string, VisibleIntegration>;
  /** In order of name, without the gateway's own. */
  integrations: readonly VisibleIntegration[];
  /** Those of `integrations` whose tools cannot all be found and run now. */
  impaired: readonly VisibleIntegration[];
}

const NOTHING: Selection = { tools: [], byName: new Map(), mask: new Uint8Array() };

// A selection outlives the rebuilds that leave its integration alone, and serves every scope with that list of digests.
const selections = new WeakMap<IntegrationTools, WeakMap<readonly string[], Selection>>();

function select(merged: IntegrationTools, digests: readonly string[]): Selection {
  const known = selections.get(merged) ?? new WeakMap<readonly string[], Selection>();
  let selection = known.get(digests);
  if (!selection) {
    const mask = new Uint8Array(merged.tools.length);
    for (const digest of digests) {
      const place = merged.places.get(digest);
      if (place !== undefined) mask[place] = 1;
    }
    const tools = merged.tools.filter((_tool, place) => mask[place]);
    selection = { tools, mask, byName: new Map(tools.map((tool) => [tool.definition.name, tool])) };
    selections.set(merged, known.set(digests, selection));
  }
  return selection;
}

export function maskOf(index: ToolIndex, integrations: readonly VisibleIntegration[]): Uint8Array {
  const mask = new Uint8Array(index.tools.length);
  for (const integration of integrations) mask.set(integration.mask, integration.start);
  return mask;
}

export function viewOf(index: ToolIndex, scope: Scope): View {
  const all = scope.map(({ name, description, aliases, state, digests }): VisibleIntegration => {
    const indexed = state === 'disabled' ? undefined : index.integrations.get(name);
    const { tools, byName, mask } = indexed ? select(indexed.merged, digests) : NOTHING;
    const behind = tools.length < digests.length;
    return { name, description, aliases, state, tools, byName, mask, start: indexed?.start ?? 0, behind };
  });
  const integrations = all.filter(({ name }) => name !== BUILT_IN).sort((a, b) => compareText(a.name, b.name));
  return {
    index,
    mask: maskOf(index, all),
    byName: new Map(all.map((integration) => [integration.name, integration])),
    integrations,
    impaired: integrations.filter(({ state, behind }) => state !== 'connected' || behind),
  };
}

export function findTool(view: View, fullName: string): Tool | undefined {
  const parts = splitName(fullName);
  return parts && view.byName.get(parts.integration.toLowerCase())?.byName.get(parts.tool);
}

/** The visible tools that an admin declared `tool` to need, then those for any tool of its integration. */
export function helpersOf(view: View, tool: Tool): Tool[] {
  const siblings = view.byName.get(tool.integration.name)?.byName;
  const names = [...tool.needs, ...tool.integration.context];
  const helpers = new Set(names.flatMap((name) => siblings?.get(name) ?? findTool(view, name) ?? []));
  helpers.delete(tool);
  return [...helpers];
}

/** The integrations of these tools that cannot run them now. */
export const unavailableFor = ({ impaired }: View, tools: readonly Tool[]) =>
  impaired.filter(({ name, state }) => state !== 'connected' && tools.some((tool) => tool.integration.name === name));
