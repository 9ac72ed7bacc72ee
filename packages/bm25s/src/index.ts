export { buildMatrix, type Document, indexInSteps, plainCorpus } from './indexing.ts';
export { idfOf, luceneIdf, type Matrix, postingsOf, scoreOf } from './matrix.ts';
export { type Alternative, type Group, plainQuery, Retriever } from './retriever.ts';
export type { Hit } from './top-hits.ts';
