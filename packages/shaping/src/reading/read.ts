import type { Json } from '@sluice/exact-json';
import type { ParsedResult } from '../parsing/parsed-result.ts';
import { textBlock } from '../parsing/parts.ts';
import { isWarning, MAX_PROSE_LENGTH, type Prose } from '../parsing/prose.ts';
import { buildProvenance, formatReadCall, withProvenance } from '../replies/provenance.ts';
import type { ShapedResult } from '../replies/shaped.ts';
import { type FoundTable, mainTable } from '../tables/find.ts';
import { flattenLeaves } from '../tables/flatten.ts';
import { builtLayout, detectLayout } from '../tables/layouts.ts';
import { countTokens, shrinkToFit } from '../tokens/fit.ts';
import { withReplyCaches } from '../values/caches.ts';
import { isNested, isRecord, toText } from '../values/cells.ts';
import { dominantString, stringPath } from '../values/dominant-string.ts';
import { ROOT } from '../values/paths.ts';
import { dataView, listTables } from '../views/data.ts';
import type { ShapeLimits } from '../views/limits.ts';
import { viewWithProse } from '../views/prose.ts';
import { locate } from './locate.ts';
import { invalidRead, type ReadQuery, rowArguments, tableArguments } from './query.ts';
import { readRows } from './read-rows.ts';
import { groupsByPattern, type Renderer, textRenderer } from './read-text.ts';
import { recordTable } from './record-table.ts';
import { hasMatch } from './search-text.ts';

/** A placeholder offset, used to reserve tokens for the footer before the real one is known. */
const PLACEHOLDER_OFFSET = 10_000_000;

/** Presents a non-tabular object as a table, with one row per leaf value. */
const leavesTable = (value: Json, path: string): FoundTable => ({
  path,
  name: '',
  value,
  ancestors: [],
  layout: builtLayout(flattenLeaves(value)),
});

function dataRenderer(value: Json, found: FoundTable | undefined, query: ReadQuery, maxBuckets: number): Renderer {
  const path = query.path || ROOT;
  const wantsRows = rowArguments(query).length > 0 || query.offset !== undefined || query.limit !== undefined;
  // A list with one item is shown as that item's contents, not as a one-row table.
  const isSingleItem = Array.isArray(value) && !path.includes('[*]') && value.length === 1;
  const isGrid = isRecord(value) && detectLayout(value)?.rowsKey !== undefined;
  const table = wantsRows
    ? (found ??
      (isGrid ? listTables(value, path)[0] : undefined) ??
      recordTable(value, path, query) ??
      leavesTable(value, path))
    : !isSingleItem && found;
  if (table) return rowsRenderer(table, query, maxBuckets);
  return {
    isText: false,
    view(budget) {
      const view = dataView(value, path, budget);
      return view.next || view.limitsHit.length === 0 ? view : { ...view, next: { raw: true } };
    },
  };
}

const rowsRenderer = (table: FoundTable, query: ReadQuery, maxBuckets: number): Renderer => ({
  isText: false,
  view: (budget) => readRows(table, query, budget, maxBuckets),
});

/** The path of the text that makes up most of a result, if a query without a path is meant for that text. */
function implicitTextPath(root: Json, query: ReadQuery): string | undefined {
  const string = dominantString(root);
  if (!string) return undefined;
  const isForText = query.section !== undefined || query.lines !== undefined || groupsByPattern(query);
  const isFound =
    tableArguments(query).length === 0 && query.search !== undefined && hasMatch(string.text, query.search);
  return isForText || isFound ? stringPath(string, ROOT) : undefined;
}

function chooseRenderer(result: ParsedResult, query: ReadQuery, limits: ShapeLimits): Renderer {
  const wantsText = query.section !== undefined || query.lines !== undefined;
  const block = result.blocks.find(({ path }) => path === query.path);
  if (query.raw && !wantsText && (!query.path || block)) return textRenderer(block?.text ?? result.text, query, limits);
  const root = result.root();
  if (typeof root === 'string' && (query.path || ROOT) === ROOT) return textRenderer(root, query, limits);

  const path = query.path || implicitTextPath(root, query);
  if (!path) {
    const main = wantsText ? undefined : mainTable(listTables(root, ROOT));
    const table = recordTable(root, ROOT, query, main) ?? main;
    if (table) return rowsRenderer(table, query, limits.maxBuckets);
    if (wantsText || !result.blocks.some((block) => block.data())) return textRenderer(result.text, query, limits);
  }
  const { value, found } = locate(root, path || ROOT);
  if (query.raw && path?.includes('[*]')) throw invalidRead('A raw read takes the path of one value, without [*].');
  if (!query.raw && !wantsText && isNested(value)) return dataRenderer(value, found, query, limits.maxBuckets);
  // Data that was parsed from a string is read raw as that string.
  const unwrapped = result.blocks.map((block) => block.data()?.unwrapped).find((inner) => inner?.value === value);
  return textRenderer(unwrapped?.text ?? block?.text ?? toText(value), { ...query, ...(path && { path }) }, limits);
}

const isShortWarning = (text: Json) => typeof text === 'string' && text.length <= MAX_PROSE_LENGTH && isWarning(text);

/** The text that warns against trusting a result's data: around it, in a member of its envelope or in another block. */
function findWarning({ blocks, largest }: ParsedResult): Prose | undefined {
  const data = largest.data();
  if (data && isWarning(`${data.before}\n${data.after}`)) return data;
  const members = data && isRecord(data.value) ? data.value.values : [];
  const otherTexts = blocks.filter((block) => block !== largest).map(({ text }) => text);
  const warning = [...members, ...otherTexts].findLast(isShortWarning);
  return warning === undefined ? undefined : { before: '', after: toText(warning) };
}

/** Answers a query on a stored result, within the budget. Throws `read_invalid` for one that cannot be answered. */
export function readResult(stored: ParsedResult, query: ReadQuery, limits: ShapeLimits): ShapedResult {
  // A verbatim text is parsed only when the query has a path within it, or arguments that need rows.
  const isWithinBlock = query.path && query.path !== ROOT && !stored.blocks.some(({ path }) => path === query.path);
  const needsRows = !query.raw && tableArguments(query).length > 0;
  const result = needsRows || isWithinBlock ? stored.asData() : stored;
  const renderer = chooseRenderer(result, query, limits);
  const warning = renderer.isText || query.raw ? undefined : findWarning(result);
  const budget = { ...limits, tokens: renderer.isText ? limits.textTokens : limits.dataTokens };
  const nextLine = (next: ReadQuery) => `For more, ${formatReadCall({ ...next })}`;
  const draft = (tokens: number) => {
    const inner = { ...budget, tokens, summaryTokens: limits.dataTokens - (budget.tokens - tokens) };
    const view = warning ? viewWithProse(warning, inner, renderer.view) : renderer.view(inner);
    if (view.next && view.characters?.shown === 0) return undefined;
    const next = view.next && { ...query, ...view.next };
    const footer = [view.caption, next && nextLine(next)].filter(Boolean).join('\n');
    const texts = footer ? [view.text, footer] : [view.text];
    return {
      texts,
      tokens: countTokens(texts.join('\n')),
      provenance: buildProvenance([view], budget, query.handle, next),
    };
  };
  const footerTokens = countTokens(nextLine({ ...query, offset: PLACEHOLDER_OFFSET })) + 2;
  const reply = withReplyCaches(() => shrinkToFit(budget.tokens, budget.tokens - footerTokens, draft));
  if (!reply) throw invalidRead(`A budget of ${budget.tokens} tokens is too small for this read.`, 'Raise max_tokens.');
  const { texts, tokens, provenance } = reply;
  return {
    result: withProvenance({ content: texts.map(textBlock) }, provenance),
    tokensBefore: tokens,
    tokensAfter: tokens,
  };
}
