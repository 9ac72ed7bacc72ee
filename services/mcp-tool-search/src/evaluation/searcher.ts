import {
  DEFAULT_SEARCH_TOKENS,
  DEFAULT_SETTINGS,
  type PublishedListing,
  type Scope,
  type SearchReply,
} from '@sluice/contracts';
import { StoredDefinition, textOf } from '../catalog/definition.ts';
import type { Listing } from '../catalog/listing.ts';
import { buildIndex } from '../catalog/tool-index.ts';
import type { RankingSettings } from '../ranking/index.ts';
import { viewOf } from '../scopes/view.ts';
import { answer } from '../search/answer.ts';
import type { SearchArguments } from '../search/question.ts';

/** A listing with its definitions in it. */
export type WholeListing = Omit<PublishedListing, 'fingerprint'>;

/** These cursors never leave the process, and a fixed secret keeps token counts the same from run to run. */
const CURSOR_SECRET = 'in memory';

export interface Searcher {
  search(request: Partial<SearchArguments>): SearchReply;
}

/** Everything in the listings, connected. */
const wholeScope = (listings: readonly WholeListing[]): Scope =>
  listings.map(({ integration: { name, description, aliases }, tools }) => ({
    name,
    description,
    aliases,
    state: 'connected',
    digests: tools.map(({ digest }) => digest),
  }));

export const heldListingOf = ({ integration, tools }: WholeListing): Listing => ({
  integration,
  tools: tools.map(({ definition, ...tool }) => ({ ...tool, definition: new StoredDefinition(textOf(definition)) })),
});

/**
 * The service's search without its database or HTTP, for evaluations and tests. A digest here is any text that is
 * unique within its integration.
 */
export async function buildSearcher(
  listings: readonly WholeListing[],
  settings: RankingSettings = DEFAULT_SETTINGS.search,
  scope: Scope = wholeScope(listings),
): Promise<Searcher> {
  const view = viewOf(await buildIndex(listings.map(heldListingOf), settings), scope);
  return { search: (request) => answer(view, { maxTokens: DEFAULT_SEARCH_TOKENS, ...request }, CURSOR_SECRET) };
}
