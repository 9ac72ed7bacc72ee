import { type SearchReply, SluiceError } from '@sluice/contracts';
import type { JsonObject } from '@sluice/exact-json';
import { type Asker, type Outcome, textResult } from '../calls/call.ts';
import type { Gateway } from '../parts.ts';
import type { Viewer } from '../views/views.ts';
import { SEARCH_TOOLS } from './definitions.ts';
import { countField, refuseOtherFields, textField } from './fields.ts';

export interface Searcher extends Asker {
  searchTokens: number;
}

/** A search as the helper makes it, with nothing recorded. */
export function runSearch(
  { search, configured, changes }: Gateway,
  asker: Viewer & Pick<Searcher, 'searchTokens' | 'requestId' | 'span'>,
  args: JsonObject,
  explain?: boolean,
): Promise<SearchReply> {
  refuseOtherFields(args, SEARCH_TOOLS);
  changes.assertCurrent(false);
  const { limits, results } = configured.snapshot.settings;
  const query = textField(args, 'query');
  if (query && query.length > limits.queryLength) {
    throw new SluiceError(
      'query_too_long',
      `The query has ${query.length} characters, and the limit is ${limits.queryLength}.`,
    );
  }
  const request = {
    query,
    integration: textField(args, 'integration')?.trim().toLowerCase(),
    limit: countField(args, 'limit'),
    cursor: textField(args, 'cursor'),
    maxTokens: Math.min(asker.searchTokens, results.maxTokens),
    explain,
  };
  return search(asker, request, asker);
}

export async function searchTools(gateway: Gateway, asker: Searcher, args: JsonObject): Promise<Outcome> {
  const reply = await runSearch(gateway, asker, args);
  const query = textField(args, 'query')?.trim();
  if (query && !args.cursor) gateway.misses.searched(asker.reader, query, reply);
  const shown = reply.shown.map(({ name, digest }) => {
    const tool = gateway.views.permitted(asker, name)?.tool;
    return { name, digest, changedAt: tool?.digest === digest ? tool.changedAt : 0 };
  });
  await gateway.shown.record(asker.reader, shown);
  return textResult(reply.text);
}
