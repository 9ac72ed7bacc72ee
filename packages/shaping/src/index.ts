export { type ParsedResult, parseResult } from './parsing/parsed-result.ts';
export {
  blockText,
  contentBlocks,
  isPlainResult,
  type SplitResult,
  splitResult,
  type TextPart,
  textBlock,
} from './parsing/parts.ts';
export { resultData, storedData } from './parsing/result-data.ts';
export { hasMoreValuesThan } from './parsing/value-count.ts';
export type { ReadQuery } from './reading/query.ts';
export { readResult } from './reading/read.ts';
export type { Provenance } from './replies/provenance.ts';
export { estimateTokens, type ShapedResult } from './replies/shaped.ts';
export { LONG_REPLY, type ShapeOptions, shapeResult } from './shape.ts';
export { shapeSmallResult } from './shape-small.ts';
export { countTokens } from './tokens/fit.ts';
export type { ShapeLimits } from './views/limits.ts';
export { maxPassedLength } from './views/whole.ts';
