import { ExactNumber, plainNumber } from './exact-number.ts';
import { type Json, OrderedObject } from './ordered.ts';
import {
  BACKSLASH,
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
/** With more different first keys at one depth, the keys are data, and remembering them only costs time. */
const MAX_RECENT_KEYS = 1000;
const KEYWORDS = [true, false, null].map((value) => ({ value, word: String(value) }));

class Parser {
  position = 0;
  /**
   * The key list of the most recent object, by depth and first key. Sibling objects usually have the same keys, and
   * reuse the list.
   */
  private readonly recentKeys: Map<string, string[]>[] = [];
  /** A stack of the members of all open arrays and objects. Copying from it gives arrays with no spare capacity. */
  private readonly members: Json[] = [null];
  private top = 0;

  constructor(
    private readonly text: string,
    private readonly maxDepth: number,
  ) {}

  fail(): never {
    throw new SyntaxError(`JSON is broken at position ${this.position}`);
  }

  /** Skips whitespace and returns the next character code, without consuming it. */
  peek(): number {
    const { text } = this;
    for (; this.position < text.length; this.position++) {
      const code = text.charCodeAt(this.position);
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
    this.position++;
    return code === OPEN_OBJECT ? this.object(depth + 1) : this.array(depth + 1);
  }

  private take(code: number): boolean {
    const found = this.peek() === code;
    if (found) this.position++;
    return found;
  }

  private number(): Json {
    const { text, position: start } = this;
    this.position = numberEnd(text, start);
    const plain = plainNumber(text, start, this.position);
    if (!Number.isNaN(plain)) return plain;
    const literal = text.slice(start, this.position);
    return NUMBER.test(literal) ? new ExactNumber(literal) : this.fail();
  }

  private word(): Json {
    const { value, word } = KEYWORDS.find(({ word }) => this.text.startsWith(word, this.position)) ?? this.fail();
    this.position += word.length;
    return value;
  }

  private string(): string {
    const { text, position: start } = this;
    for (let index = start + 1; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === BACKSLASH || code < SPACE) break;
      if (code !== QUOTE) continue;
      this.position = index + 1;
      return text.slice(start + 1, index);
    }
    const end = closingQuote(text, start);
    if (end === text.length) this.fail();
    this.position = end + 1;
    return JSON.parse(text.slice(start, end + 1));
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
    // A new list is copied too, which drops its spare capacity.
    if (keys !== expected || keys.length > values.length) keys = keys.slice(0, values.length);
    if (keys !== expected && new Set(keys).size < keys.length) throw new SyntaxError('JSON has a duplicate key');
    if ((keys !== expected || keys.length === 1) && (recent.size < MAX_RECENT_KEYS || recent.has(first)))
      recent.set(first, keys);
    return new OrderedObject(keys, values);
  }
}

/**
 * Parses one or more JSON values, each starting on a new line, keeping number literals and key order. Throws a
 * `SyntaxError` for invalid JSON or a duplicate key, and a `NestingError` past `maxDepth`.
 */
export function parseOrdered(text: string, maxDepth = 256): Json[] {
  const parser = new Parser(text, maxDepth);
  const values = [parser.value(0)];
  for (let end = parser.position; parser.peek() !== END; end = parser.position) {
    if (!/[\r\n]/.test(text.slice(end, parser.position))) parser.fail();
    values.push(parser.value(0));
  }
  return values;
}

/** Like `parseOrdered` for JSON within other text: parses one value after another from `start`, while the caller asks. */
export function* readOrdered(text: string, start: number, maxDepth: number): Generator<{ value: Json; end: number }> {
  const parser = new Parser(text, maxDepth);
  parser.position = start;
  for (;;) yield { value: parser.value(0), end: parser.position };
}
