// The speed of packages/bm25s, and of the Python original on the same tokens if `--python` names an interpreter that
// has the packages bm25s and numba.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { buildMatrix, plainCorpus, plainQuery, Retriever } from '@sluice/bm25s';

const SIZES = [10_000, 100_000];
const TOP = 10;
// Queries times documents in one measurement.
const WORK = 1e9;
const TOLERANCE = 1e-3;
// The list that the Python library drops by default.
const STOP_WORDS = new Set(
  'a an and are as at be but by for if in into is it no not of on or such that the their then there these they this to was will with'.split(
    ' ',
  ),
);

const wordsOf = (text) => (text.toLowerCase().match(/[\p{L}\p{N}]{2,}/gu) ?? []).filter((it) => !STOP_WORDS.has(it));

function jobOf({ catalog, queries: texts }, size) {
  const terms = new Map();
  const idOf = (word) => terms.get(word) ?? terms.set(word, terms.size).get(word);
  const tools = catalog
    .flatMap(({ tools }) => tools)
    .map(({ name, description, inputSchema }) =>
      wordsOf([name, description, ...Object.keys(inputSchema.properties ?? {})].join(' ')).map(idOf),
    );
  // The Python library takes neither an unknown id nor an empty query.
  const queries = texts
    .map((text) => wordsOf(text).flatMap((word) => terms.get(word) ?? []))
    .filter((ids) => ids.length > 0);
  const documents = Array.from({ length: size }, (_, at) => tools[at % tools.length]);
  return { documents, termCount: terms.size, queries, top: TOP, rounds: Math.ceil(WORK / size / queries.length) };
}

function timeOurs({ documents, termCount, queries, top, rounds }) {
  const retriever = new Retriever(buildMatrix(plainCorpus(documents, termCount)));
  const ask = () => queries.map((query) => retriever.top(plainQuery(query), top));
  const scores = ask().map((hits) => hits.map(({ score }) => score));
  const before = process.cpuUsage();
  for (let round = 0; round < rounds; round++) ask();
  const { user, system } = process.cpuUsage(before);
  return { seconds: (user + system) / 1e6, scores };
}

const timeOriginal = (python, job) =>
  JSON.parse(execFileSync(python, [join(import.meta.dirname, 'bm25s-original.py')], { input: JSON.stringify(job) }));

function compare(inputs, size) {
  const job = jobOf(inputs, size);
  const rateOf = ({ seconds }) => Math.round((job.rounds * job.queries.length) / seconds);
  const ours = timeOurs(job);
  const row = { documents: size, 'queries a CPU second': rateOf(ours) };
  if (!inputs.python) return row;
  const original = timeOriginal(inputs.python, job);
  // The original fills its ten places with documents that score zero.
  const differs = (scores, query) =>
    scores.some((score, place) => Math.abs(score - (ours.scores[query][place] ?? 0)) > TOLERANCE);
  if (original.scores.some(differs)) throw new Error('The two libraries found different scores.');
  return {
    ...row,
    'in Python': rateOf(original),
    'times as fast': Number((original.seconds / ours.seconds).toFixed(1)),
  };
}

export function bm25s(_support, inputs) {
  console.table(SIZES.map((size) => compare(inputs, size)));
}
