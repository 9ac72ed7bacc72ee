// What a viewer may see, in the form that mcp-tool-search takes it.
import { BUILT_IN, type ScopePart } from '@sluice/contracts';
import { LRUCache } from 'lru-cache';
import type { Integration } from '../configuration/snapshot.ts';
import { READ_RESULT_TOOL, type Tool } from '../listings/tool.ts';
import type { Changes } from '../state/changes.ts';
import { digestOf } from '../state/digest.ts';
import type { IntegrationView, Viewer, Views } from '../views/views.ts';
import { metadataOf } from './publication.ts';

/** Any change of permission or definition ends a cached scope at once. Only an upstream's health can lag, by this much. */
const HEALTH_LAG_MS = 250;
const CACHED_SCOPES = 2000;

export type Part = Required<ScopePart>;

export interface IdentifiedScope {
  id: string;
  parts: Part[];
}

const identified = (part: Omit<Part, 'id'>): Part => ({ id: digestOf(JSON.stringify(part)), ...part });

const BUILT_IN_PART = identified({
  name: BUILT_IN,
  description: '',
  aliases: [],
  state: 'connected',
  digests: [READ_RESULT_TOOL.digest],
});

/** By integration, visible tools and state, so that callers share a part, and a change makes only its own anew. */
const knownParts = new WeakMap<Integration, WeakMap<Tool[], Partial<Record<Part['state'], Part>>>>();

function partOf({ integration, tools, state }: IntegrationView): Part {
  const known = knownParts.get(integration)?.get(tools);
  if (known?.[state]) return known[state];
  const part = identified({ ...metadataOf(integration), state, digests: tools.map(({ digest }) => digest) });
  knownParts.set(integration, (knownParts.get(integration) ?? new WeakMap()).set(tools, { ...known, [state]: part }));
  return part;
}

export function createScopes(views: Views, changes: Changes): (viewer: Viewer) => IdentifiedScope {
  const scopes = new LRUCache<string, IdentifiedScope & { generation: number; at: number }>({
    max: CACHED_SCOPES,
  });

  return (viewer) => {
    const { roles, ceiling, personId } = viewer.caller;
    const key = JSON.stringify([roles, ceiling, personId, viewer.integrations]);
    const [generation, at] = [changes.generation(), Date.now()];
    const known = scopes.get(key);
    if (known?.generation === generation && at - known.at < HEALTH_LAG_MS) return known;
    const parts = [...views.all(viewer).map(partOf), BUILT_IN_PART];
    const scope = { id: digestOf(parts.map(({ id }) => id).join()), parts, generation, at };
    scopes.set(key, scope);
    return scope;
  };
}
