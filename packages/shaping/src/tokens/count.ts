import { O200K_TOKEN_SPLIT_REGEX as SPLIT } from 'gpt-tokenizer/encodingParams/constants';
import { createReplyCache } from '../values/caches.ts';
import { Merger } from './merge.ts';
import { NO_RANK, tokenRank } from './vocabulary.ts';

/**
 * The pre-tokenizer, which splits text into pieces such as a word with its leading space. No token spans two pieces.
 */
const PIECE = new RegExp(SPLIT.source, SPLIT.flags.replace('g', 'y'));
/** The pre-tokenizer for ASCII text, which is much faster without Unicode classes. */
const ASCII_PIECE =
  /[^\r\nA-Za-z\d]?(?:[A-Z]*[a-z]+|[A-Z]+)(?:'(?:[sSdDmMtT]|[lL]{2}|[vVrR][eE]))?|\d{1,3}| ?[^\sA-Za-z\d]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+/y;
const NOT_ASCII = /[^\0-\x7f]/;
const [ZERO, NINE, LAST_ASCII] = [0x30, 0x39, 0x7f];
const MAX_BYTES_PER_UNIT = 3;
const SHARED_MERGER_LENGTH = 256;

const createMerger = (length: number) => new Merger(Buffer.alloc(length * MAX_BYTES_PER_UNIT));
const sharedMerger = createMerger(SHARED_MERGER_LENGTH);
/** Most pieces that take several tokens, such as `,open`, recur in each row of a table. */
const mergedCounts = createReplyCache<number>();

function isAsciiDigits(text: string, start: number, end: number): boolean {
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    if (code < ZERO || code > NINE) return false;
  }
  return true;
}

/** Writes a piece as UTF-8, and returns its length. Copying ASCII here is faster than a call into Node. */
function writePiece(bytes: Buffer, text: string, start: number, end: number): number {
  for (let index = start; index < end; index++) {
    const code = text.charCodeAt(index);
    if (code > LAST_ASCII) return bytes.write(text.slice(start, end));
    bytes[index - start] = code;
  }
  return end - start;
}

function countPiece(text: string, start: number, end: number): number {
  // A byte is a token, and so is each run of up to three digits. Most pieces of a table are one or the other.
  const first = text.charCodeAt(start);
  if (first <= LAST_ASCII && (end - start === 1 || isAsciiDigits(text, start, end))) return 1;
  const merger = end - start <= SHARED_MERGER_LENGTH ? sharedMerger : createMerger(end - start);
  const length = writePiece(merger.bytes, text, start, end);
  if (tokenRank(merger.bytes, 0, length) !== NO_RANK) return 1;
  const piece = text.slice(start, end);
  return mergedCounts.get(piece) ?? mergedCounts.set(piece, merger.count(length));
}

/** Counts tokens in o200k_base, treating special tokens such as <|endoftext|> as ordinary text. */
export function count(text: string): number {
  const piece = NOT_ASCII.test(text) ? PIECE : ASCII_PIECE;
  let tokens = 0;
  piece.lastIndex = 0;
  for (let start = 0; piece.test(text); start = piece.lastIndex) {
    tokens += countPiece(text, start, piece.lastIndex);
  }
  return tokens;
}
