export interface Assumptions {
  /** Requests to the model in one task, not counting those that searches add. */
  turns: number;
  searches: number;
  replyTokens: number;
  windowTokens: number;
  dollarsPerMillion: number;
}

/** The tokens that tools take up: before a task, by its end, and summed over all its requests to the model. */
export interface Estimate {
  idle: number;
  working: number;
  task: number;
}

export const allListed = (catalogTokens: number, { turns }: Assumptions): Estimate => ({
  idle: catalogTokens,
  working: catalogTokens,
  task: catalogTokens * turns,
});

/** The worst case: each search is a further request, all come first, and every reply stays in the context. */
export function onDemand(helperTokens: number, { turns, searches, replyTokens }: Assumptions): Estimate {
  const working = helperTokens + searches * replyTokens;
  const searching = searches * helperTokens + (replyTokens * searches * (searches - 1)) / 2;
  return { idle: helperTokens, working, task: searching + working * turns };
}
