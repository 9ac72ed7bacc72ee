// Decides which of a client's recent searches led to a tool that it ran.
import type { Learnable } from '@sluice/contracts';

/** At most this many searches before the one that found the tool count as earlier attempts to find it. */
const MAX_REWORDINGS = 4;
const MAX_REWORDING_GAP_MS = 120_000;
/** A longer query is mostly the details of one task. */
const MAX_PHRASE_WORDS = 12;

export interface SearchOutcome {
  tool: string;
  /** The tool's rank in this search, from 1. Absent if only a later search found it. */
  rank?: number;
  /** What was learned from it. */
  phrase?: string;
}

export interface RecentSearch {
  clientKey: string;
  at: number;
  /** Empty for browsing, and for a look-up by full name. */
  query: string;
  roles: string[];
  /** The ranked tools of the reply, in order. */
  tools: string[];
  weak: boolean;
  /** It continues an earlier search with the same query. */
  nextPage: boolean;
  learning?: Learnable & { learner: string };
  outcome?: SearchOutcome;
}

/** A successful call. */
export interface ToolRun {
  clientKey: string;
  at: number;
  tool: string;
  /** The words of its arguments. */
  values: ReadonlySet<string>;
}

/** An unknown word that was also passed as an argument is a value, such as a customer's name. */
function choosePhrase({ learning }: RecentSearch, { values }: ToolRun): string | undefined {
  const words = learning?.words.filter(({ word, known }) => known || !values.has(word)) ?? [];
  return words.length > 0 && words.length <= MAX_PHRASE_WORDS ? words.map(({ word }) => word).join(' ') : undefined;
}

/** "list xero invoices" has most of the words of "list invoices", and "list customers" does not. */
function hasMostWords(later: RecentSearch, earlier: RecentSearch): boolean {
  const words = earlier.learning?.words ?? [];
  return 2 * words.filter(({ word }) => later.query.toLowerCase().includes(word)).length > words.length;
}

/** The tools of a search, followed by those of its further pages. */
function listTools(search: RecentSearch, later: readonly RecentSearch[]): string[] {
  const pages = later.filter(({ nextPage, query }) => nextPage && query === search.query);
  return [...new Set([search, ...pages].flatMap(({ tools }) => tools))];
}

/**
 * The new outcomes of a client's searches, which are given oldest first. A search's outcome is the best-ranked of its
 * tools that was run. Until one of them is, it is the tool that the next search led to, as if that were a rewording.
 */
export function attributeRun<Search extends RecentSearch>(all: readonly Search[], run: ToolRun) {
  const { tool } = run;
  const earlier = all.filter(({ at }) => at <= run.at);
  const outcomes = new Map<Search, SearchOutcome>();
  let finder: Search | undefined;
  let rewordings = 0;
  let nextAt = run.at;

  for (const [position, search] of [...earlier.entries()].reverse()) {
    if (search.nextPage) continue;
    const rank = listTools(search, earlier.slice(position + 1)).indexOf(tool) + 1;
    if (rank > 0 && rank < (search.outcome?.rank ?? Number.POSITIVE_INFINITY)) {
      // A first result teaches nothing new, unless it was first because of learning, which its use then renews.
      const isLesson = rank > 1 || search.learning?.learned;
      outcomes.set(search, { tool, rank, phrase: isLesson ? choosePhrase(search, run) : undefined });
      finder = search;
    } else if (search.outcome?.tool === tool) {
      // Attributed before. The searches before it may have been stored only since, by another replica.
      if (rank > 0) finder = search;
    } else if (
      finder &&
      !search.outcome &&
      rewordings++ < MAX_REWORDINGS &&
      nextAt - search.at <= MAX_REWORDING_GAP_MS
    ) {
      // A search that had a clear answer, and is followed by other words, was probably for another step of the task.
      const isLesson = !search.learning?.confident || hasMostWords(finder, search);
      outcomes.set(search, { tool, phrase: isLesson ? choosePhrase(search, run) : undefined });
    } else {
      finder = undefined;
    }
    nextAt = search.at;
  }
  return outcomes;
}
