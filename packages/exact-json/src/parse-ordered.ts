import { ExactNumber, plainNumber } from './exact-number.ts';
import { type Json, OrderedObject } from './ordered.ts';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  closingQuote,
  LINE_FEED,
  NestingError,
  NINE,
  NUMBER,
  numberEnd,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  RETURN,
  SPACE,
  TAB,
} from './syntax.ts';

const END = -1;
const EMPTY = new OrderedObject([], []);
const WORDS = [true, false, null].map((value) => ({ value, word: String(value) }));
/** What keeps a string from being a plain slice of the text: an escape, or a control character. */
const IRREGULAR = /[^ -[\]-\uffff]/g;

class Reader {
  at = 0;
  /** By depth and first key, the keys of the last such object. The next one mostly has the same, and shares them. */
  private readonly recentKeys: Map<string, string[]>[] = [];
  /** The members of all open arrays and objects. Each is copied out at its exact size, since a grown array has slack. */
  private readonly members: Json[] = [null];
  private top = 0;
  private irregularAt = -1;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  fail(): never {
    throw new SyntaxError(`JSON is broken at position ${this.at}`);
  }

  /** Skips white space, and gives the code of the character after it. */
  peek(): number {
    const { text } = this;
    for (; this.at < text.length; this.at++) {
      const code = text.charCodeAt(this.at);
      if (code > SPACE || (code !== SPACE && code !== LINE_FEED && code !== RETURN && code !== TAB)) return code;
    }
    return END;
  }

  value(depth: number): Json {
    const code = this.peek();
    if (code === QUOTE) return this.string();
    if (code <= NINE) return this.number();
    if (code !== OPEN_OBJECT && code !== OPEN_ARRAY) return this.word();
    if (depth >= this.maxDepth) throw new NestingError(this.maxDepth);
    this.at++;
    return code === OPEN_OBJECT ? this.object(depth + 1) : this.array(depth + 1);
  }

  private take(code: number): boolean {
    const found = this.peek() === code;
    if (found) this.at++;
    return found;
  }

  private number(): Json {
    const { text, at: start } = this;
    this.at = numberEnd(text, start);
    const plain = plainNumber(text, start, this.at);
    if (!Number.isNaN(plain)) return plain;
    const literal = text.slice(start, this.at);
    return NUMBER.test(literal) ? new ExactNumber(literal) : this.fail();
  }

  private word(): Json {
    const { value, word } = WORDS.find(({ word }) => this.text.startsWith(word, this.at)) ?? this.fail();
    this.at += word.length;
    return value;
  }

  private string(): string {
    const { text, at: start } = this;
    const end = closingQuote(text, start);
    if (end === text.length) this.fail();
    this.at = end + 1;
    if (this.irregularAt < start) {
      IRREGULAR.lastIndex = start;
      this.irregularAt = IRREGULAR.test(text) ? IRREGULAR.lastIndex - 1 : text.length;
    }
    return this.irregularAt < end ? JSON.parse(text.slice(start, end + 1)) : text.slice(start + 1, end);
  }

  private key(): string {
    const key = this.peek() === QUOTE ? this.string() : this.fail();
    return this.take(COLON) ? key : this.fail();
  }

  private addMember(depth: number) {
    const value = this.value(depth);
    this.members[this.top++] = value;
  }

  private takeMembers(start: number): Json[] {
    const members = this.members.slice(start, this.top);
    this.top = start;
    return members;
  }

  private array(depth: number): Json[] {
    if (this.take(CLOSE_ARRAY)) return [];
    const start = this.top;
    do this.addMember(depth);
    while (this.take(COMMA));
    return this.take(CLOSE_ARRAY) ? this.takeMembers(start) : this.fail();
  }

  private object(depth: number): OrderedObject {
    if (this.take(CLOSE_OBJECT)) return EMPTY;
    const start = this.top;
    const first = this.key();
    const recent = this.recentKeys[depth] ?? new Map<string, string[]>();
    this.recentKeys[depth] = recent;
    const expected = recent.get(first) ?? [first];
    let keys = expected;
    this.addMember(depth);
    while (this.take(COMMA)) {
      const key = this.key();
      const count = this.top - start;
      if (keys !== expected) keys.push(key);
      else if (key !== expected[count]) keys = [...expected.slice(0, count), key];
      this.addMember(depth);
    }
    if (!this.take(CLOSE_OBJECT)) this.fail();
    const values = this.takeMembers(start);
    if (keys.length > values.length) keys = keys.slice(0, values.length);
    if (keys !== expected && new Set(keys).size < keys.length) throw new SyntaxError('JSON has a duplicate key');
    if (keys !== expected || keys.length === 1) recent.set(first, keys);
    return new OrderedObject(keys, values);
  }
}

/**
 * The JSON values in `text`, each starting on a new line, with their number literals and key order. Throws a
 * `SyntaxError` for a duplicate key as for any other fault, and a `NestingError` past `maxDepth`.
 */
export function parseOrdered(text: string, maxDepth = 256): Json[] {
  const reader = new Reader(text, maxDepth);
  const values = [reader.value(0)];
  for (let end = reader.at; reader.peek() !== END; end = reader.at) {
    if (!/[\r\n]/.test(text.slice(end, reader.at))) reader.fail();
    values.push(reader.value(0));
  }
  return values;
}
