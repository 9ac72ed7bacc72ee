// Parses JSON, YAML and TOML. The parsers' messages may quote a secret from the text, so only their error codes are used.

import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser/lib/esm/main.js';
import { type ErrorCode, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { ConfigError } from '../config-error.ts';
import { readToml } from './toml.ts';
import { type Entry, entriesOf, list, mapping, scalar, type Tree } from './tree.ts';

// Aliases can make a short text describe a huge tree.
const MAX_VALUES = 1_000_000;

const JSON_REMEDIES: Record<string, string> = {
  CommaExpected: 'Add the comma that is missing before this point.',
  InvalidEscapeCharacter: 'Write each backslash twice, as in "C:\\\\Users".',
  InvalidUnicode: 'Write each backslash twice, as in "C:\\\\users".',
  InvalidSymbol: 'Put keys and text between straight double quotes.',
  EndOfFileExpected: 'Remove what follows the closing brace, or the brace that closes too early.',
};
const YAML_REMEDIES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs.',
  BAD_DQ_ESCAPE: 'Put text that holds backslashes between single quotes.',
  MULTIPLE_DOCS: 'Keep one document: remove the "---" between them.',
};
const YAML_REMEDY =
  'Check the indentation, and quote values that hold ": ", start with @, * or !, or hold ${…} within [ ] or { }.';

type LineOf = (offset: number) => number;

function createLineFinder(text: string): LineOf {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return (offset) => lines.linePos(offset).line;
}

function readJson(text: string, lineOf: LineOf): Tree {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) {
    const code = printParseErrorCode(errors[0].error);
    const problem = `This is not valid JSON (${code.replace(/\B[A-Z]/g, ' $&').toLowerCase()}).`;
    throw new ConfigError(lineOf(errors[0].offset), problem, JSON_REMEDIES[code] ?? 'Check its quotes and brackets.');
  }
  function convert({ type, children = [], value, offset, length }: Node, line = lineOf(offset)): Tree {
    if (type === 'array')
      return list(
        line,
        Array.from(children, (item) => convert(item)),
      );
    if (type === 'object') return mapping(line, children.flatMap(entry));
    return { ...scalar(line, value), ...(type === 'number' && { text: text.slice(offset, offset + length) }) };
  }
  function entry({ children: [key, value] = [] }: Node): Entry[] {
    return key && value ? [[key.value, convert(value, lineOf(key.offset))]] : [];
  }
  return root ? convert(root) : scalar(1, null);
}

function readYaml(text: string, lineOf: LineOf): Tree {
  const document = parseDocument(text, { uniqueKeys: false, prettyErrors: false, schema: 'core' });
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const problem = `This is not valid YAML (${error.code.replaceAll('_', ' ').toLowerCase()}).`;
    throw new ConfigError(lineOf(error.pos[0]), problem, YAML_REMEDIES[error.code] ?? YAML_REMEDY);
  }
  const start = (node: unknown) => lineOf((isNode(node) && node.range?.[0]) || 0);
  const anchors = new Map<string, { tree: Tree; size: number }>();
  let size = 0;

  function convert(node: unknown, line: number): Tree {
    if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (!anchored)
        throw new ConfigError(line, 'A value starts with * but names no anchor.', 'Put it between quotes.');
      size += anchored.size;
      if (size > MAX_VALUES) throw new ConfigError(line, 'The aliases describe too many values.', 'Use fewer of them.');
      return { ...anchored.tree, line };
    }
    const before = size++;
    const tree = build(node, line);
    if (isNode(node) && node.anchor) anchors.set(node.anchor, { tree, size: size - before });
    return tree;
  }

  function build(node: unknown, line: number): Tree {
    if (isSeq(node))
      return list(
        line,
        node.items.map((item) => convert(item, start(item))),
      );
    if (isMap(node)) {
      const entries = node.items.map(({ key, value }): Entry => {
        if (!isScalar(key)) throw new ConfigError(start(key), 'A key must be plain text.', YAML_REMEDY);
        if (value === null)
          throw new ConfigError(start(key), 'A key has no value.', 'Put a colon and a space after it.');
        return [key.source ?? '', convert(value, start(key))];
      });
      return mapping(line, applyMergeKeys(entries));
    }
    if (!isScalar(node) || node.value === null) return scalar(line, null);
    const { value, source = '' } = node;
    return { ...scalar(line, typeof value === 'number' || typeof value === 'boolean' ? value : source), text: source };
  }

  return convert(document.contents, 1);
}

/** `<<: *anchor` brings in the members that the mapping lacks. */
function applyMergeKeys(entries: Entry[]): Entry[] {
  const own = entries.filter(([key]) => key !== '<<');
  const keys = new Set(own.map(([key]) => key));
  const merged = entries
    .flatMap(([key, value]) => (key !== '<<' ? [] : value.kind === 'list' ? value.items : [value]))
    .flatMap(entriesOf)
    .filter(([key]) => !keys.has(key) && keys.add(key));
  return [...merged, ...own];
}

/**
 * Removes what editors and copy-paste add: a byte-order mark, CRLF, code fences, non-breaking spaces. Line numbers are
 * kept.
 */
const cleanUp = (text: string) =>
  text
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^```\w* *$/gm, '')
    .replace(
      /^[ \u00a0]*[\w.-]+[ \u00a0]*=[ \u00a0]*(?=["'[{\w])|^[ \u00a0]+(?:"?[\w-]+"?:\u00a0)?|^[\w-]+:\u00a0/gm,
      (start) => start.replaceAll('\u00a0', ' '),
    );

export function readTree(raw: string, fileName: string): Tree {
  const text = cleanUp(raw);
  // Some editors empty a file before they write it, which must not read as "remove everything".
  if (!text.trim()) throw new ConfigError(1, 'The configuration is empty.', 'Write at least {"mcpServers": {}}.');
  if (/\.toml$/i.test(fileName) || /^ *(\[ *mcp_servers[.\]]|mcp_servers\S* *=)/m.test(text)) return readToml(text);
  const isJson = /^\s*(\/[/*]|\{\s*["}/])/.test(text) || (/\.json[c5]?$/i.test(fileName) && /^\s*[{[]/.test(text));
  return (isJson ? readJson : readYaml)(text, createLineFinder(text));
}
