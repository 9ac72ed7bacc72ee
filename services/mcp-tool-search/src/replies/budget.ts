import type { Tool } from '../catalog/tool-index.ts';
import { type DetailLevel, renderEntry } from './entries.ts';

/** This many candidates are listed before any tokens are spent on schemas. */
const MIN_CANDIDATES = 3;
/**
 * Lower-ranked tools are seldom the answer, so they get schemas only while the reply is within this share of the
 * budget.
 */
const RUNNER_UP_SHARE = 0.4;

/** Tracks the tools of a reply, each at the highest level of detail that fits the token budget. */
class Budget {
  readonly levels = new Map<Tool, DetailLevel>();
  private spent = 0;

  constructor(private maxEntryTokens: number) {}

  /** Adds a tool or changes its level of detail, unless the reply would then exceed `share` of the budget. */
  tryAdd(tool: Tool, level: DetailLevel, share = 1): boolean {
    const before = this.levels.get(tool);
    const spent = this.spent + renderEntry(tool, level).tokens - (before ? renderEntry(tool, before).tokens : 0);
    if (spent > this.maxEntryTokens * share) return false;
    this.spent = spent;
    this.levels.set(tool, level);
    return true;
  }

  /**
   * Adds a tool whatever its size. If it exceeds the budget alone, it is not counted, so that other tools still fit.
   */
  forceAdd(tool: Tool, level: DetailLevel) {
    if (!this.tryAdd(tool, level)) this.levels.set(tool, level);
  }

  /** Adds tools in order until one does not fit, so that the next page can start with it. Returns the tools added. */
  list(tools: readonly Tool[]): readonly Tool[] {
    const [first] = tools;
    if (first && !this.levels.has(first) && !this.tryAdd(first, 'short')) {
      // Every page holds at least one tool, or paging would never end.
      this.levels.set(first, 'nameOnly');
      this.maxEntryTokens = 0;
    }
    const end = tools.findIndex((tool) => !this.levels.has(tool) && !this.tryAdd(tool, 'short'));
    return end < 0 ? tools : tools.slice(0, end);
  }

  get spareTokens(): number {
    return Math.max(0, this.maxEntryTokens - this.spent);
  }

  hasSchema(tool: Tool): boolean {
    const level = this.levels.get(tool);
    return level !== undefined && level !== 'nameOnly' && level !== 'short';
  }
}

export interface Page {
  tools: readonly Tool[];
  context: readonly Tool[];
  budget: Budget;
}

function addSchemas(budget: Budget, tools: readonly Tool[], share?: number) {
  for (const tool of tools) {
    if (budget.levels.has(tool) && !budget.hasSchema(tool)) budget.tryAdd(tool, 'shortWithSchema', share);
  }
}

function addHelpers(budget: Budget, helpers: readonly Tool[]) {
  for (const helper of helpers) if (!budget.levels.has(helper)) budget.tryAdd(helper, 'short');
}

function buildPage(budget: Budget, tools: readonly Tool[], helpers: readonly Tool[]): Page {
  return { budget, tools, context: helpers.filter((tool) => budget.levels.has(tool) && !tools.includes(tool)) };
}

export function budgetBrowsing(tools: readonly Tool[], maxEntryTokens: number): Page {
  const budget = new Budget(maxEntryTokens);
  return buildPage(budget, budget.list(tools), []);
}

export function budgetLookUp(tool: Tool, helpers: readonly Tool[], maxEntryTokens: number): Page {
  const budget = new Budget(maxEntryTokens);
  budget.forceAdd(tool, 'full');
  addHelpers(budget, helpers);
  addSchemas(budget, helpers);
  return buildPage(budget, [tool], helpers);
}

/**
 * Spends the budget in order of what the agent most likely needs. `named` are the candidates that the query names
 * exactly.
 */
export function budgetRanking(
  candidates: readonly Tool[],
  named: readonly Tool[],
  helpers: readonly Tool[],
  maxEntryTokens: number,
): Page {
  const budget = new Budget(maxEntryTokens);
  const [best] = budget.list(candidates.slice(0, Math.max(MIN_CANDIDATES, named.length)));
  addHelpers(budget, helpers);
  if (best && !budget.tryAdd(best, 'longWithSchema')) budget.tryAdd(best, 'shortWithSchema');
  addSchemas(budget, helpers);
  const tools = budget.list(candidates);
  addSchemas(budget, named);
  addSchemas(budget, tools, RUNNER_UP_SHARE);
  return buildPage(budget, tools, helpers);
}
