export { type Document, plainCorpus } from './corpus.ts';
export { buildMatrix, indexInSteps } from './indexing.ts';
export { frequencyOf, idfOf, luceneIdf, type Matrix, occursIn } from './matrix.ts';
export { type Alternative, type Group, plainQuery, Retriever } from './retriever.ts';
