// The API of mcp-tool-search, under /v1 and behind the service token. Bodies are exact JSON.
import Type, { type Static } from 'typebox';
import { AccessClass, ConnectionState, Definition } from './definition.ts';
import type { ErrorCode } from './errors.ts';
import { SearchModelState } from './search-feedback.ts';

const Strings = Type.Array(Type.String());

/** The budget of a search reply, unless the endpoint's URL gives another. */
export const DEFAULT_SEARCH_TOKENS = 1200;

/**
 * `PUT /listings/:connection` replaces one connection's tools. Like every write, it answers once it is searchable on that
 * replica or, with `?more=true`, as soon as it is stored.
 */
export const PublishedListing = Type.Object({
  /** Changes with anything else in the listing. */
  fingerprint: Type.String(),
  integration: Type.Object({ name: Type.String(), description: Type.String(), aliases: Strings, context: Strings }),
  tools: Type.Array(
    Type.Object({
      digest: Type.String(),
      definition: Definition,
      access: AccessClass,
      aliases: Strings,
      needs: Strings,
    }),
  ),
});
export type PublishedListing = Static<typeof PublishedListing>;

/**
 * `GET /catalog`: the fingerprint of each connection's stored listing, and of the settings. The gateway sends what
 * differs, with `PUT` and `DELETE /listings/:connection` and `PUT /settings`.
 */
export const CatalogState = Type.Object({
  listings: Type.Record(Type.String(), Type.String()),
  settings: Type.String(),
  model: SearchModelState,
});
export type CatalogState = Static<typeof CatalogState>;

export const PublishedSettings = Type.Object({
  fingerprint: Type.String(),
  ranking: Type.Enum(['blend', 'strict']),
  vocabulary: Strings,
});
export type PublishedSettings = Static<typeof PublishedSettings>;

/** One integration as a caller may see it. Search ignores definitions whose digests are not listed. */
export const ScopePart = Type.Object({
  /** The same for equal parts. With it, a later scope can name this part instead of carrying it. */
  id: Type.Optional(Type.String()),
  name: Type.String(),
  description: Type.String(),
  aliases: Strings,
  state: ConnectionState,
  digests: Strings,
});
export type ScopePart = Static<typeof ScopePart>;

/** The tools that one caller may see, by integration. */
export const Scope = Type.Array(ScopePart);
export type Scope = Static<typeof Scope>;

/**
 * One search. A replica that does not hold `scopeId` answers `scope_unknown`, and is sent `abridgedScope` too. If it
 * lacks one of the parts that this names, it answers the same, and is sent the whole `scope`.
 */
export const SearchRequest = Type.Object({
  scopeId: Type.String(),
  abridgedScope: Type.Optional(Type.Object({ sentBefore: Strings, added: Scope })),
  scope: Type.Optional(Scope),
  query: Type.Optional(Type.String()),
  integration: Type.Optional(Type.String()),
  limit: Type.Optional(Type.Integer({ minimum: 1 })),
  cursor: Type.Optional(Type.String()),
  maxTokens: Type.Integer({ minimum: 1 }),
  explain: Type.Optional(Type.Boolean()),
  /** Present while learning is on. What this learner taught applies too, not only what is shared. */
  learning: Type.Optional(Type.Object({ learner: Type.Optional(Type.String()) })),
  /** For the log and the trace: the agent's request, and its `traceparent` and `tracestate`. */
  requestId: Type.Optional(Type.String()),
  trace: Type.Optional(Type.Record(Type.String(), Type.String())),
});
export type SearchRequest = Static<typeof SearchRequest>;

/** Why one candidate ranks where it does; `signals` add up to `score`. For admins only. */
export const Explanation = Type.Object({
  name: Type.String(),
  score: Type.Number(),
  signals: Type.Record(Type.String(), Type.Number()),
});
export type Explanation = Static<typeof Explanation>;

/** What could be learned from a query, if a tool is run after it. */
export const Learnable = Type.Object({
  /** Its words, without stop words, values and names. A `known` word is in the vocabulary. */
  words: Type.Array(Type.Object({ word: Type.String(), known: Type.Boolean() })),
  /** The first tool clearly does what was asked. */
  confident: Type.Boolean(),
  /** A learned phrase counted for the first tool. */
  learned: Type.Boolean(),
});
export type Learnable = Static<typeof Learnable>;

export const SearchReply = Type.Object({
  /** What the agent reads. */
  text: Type.String(),
  /** The ranked tools of `text` in order, then its context helpers. */
  shown: Type.Array(Type.Object({ name: Type.String(), digest: Type.String() })),
  /** How many of `shown` are ranked tools. */
  ranked: Type.Integer(),
  /** The part of `maxTokens` that `text` leaves unused. */
  spareTokens: Type.Integer(),
  weak: Type.Boolean(),
  learnable: Type.Optional(Learnable),
  explanations: Type.Optional(Type.Array(Explanation)),
});
export type SearchReply = Static<typeof SearchReply>;

/** `POST /searches`. Searches that reach a gateway together share a request, since HTTP costs as much as ranking. */
export const SearchBatch = Type.Object({ searches: Type.Array(SearchRequest) });

/** The reply to `POST /searches`: a result or an error for each search, in order. */
export interface SearchBatchReply {
  answers: (SearchReply | { error: { code: ErrorCode; message: string } })[];
}

/** A search for `phrase` led `learner` to run `tool`. With `retract`, that turned out to be wrong. */
export const Lesson = Type.Object({
  phrase: Type.String(),
  tool: Type.String(),
  learner: Type.String(),
  retract: Type.Boolean(),
});
export type Lesson = Static<typeof Lesson>;

/** `POST /learned`. `GET /learned` and `DELETE /learned[/:id]` are as in the admin API, under /search. */
export const Lessons = Type.Object({ lessons: Type.Array(Lesson) });
