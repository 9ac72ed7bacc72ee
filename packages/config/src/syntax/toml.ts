import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { ConfigError } from '../config-error.ts';
import { list, type Mapping, mapping, member, scalar, type Tree } from './tree.ts';

const TOML_REMEDY = 'Check its quotes and brackets, and put text that holds backslashes between single quotes.';

/** The table at `path`, created along with its parents if need be. A number in the path is an index in a list of tables. */
function openTable(root: Mapping, path: (string | number)[], line: number): Mapping {
  let node: Tree = root;
  for (const [index, key] of path.entries()) {
    const created = typeof path[index + 1] === 'number' ? list(line, []) : mapping(line, []);
    const existing: Tree | undefined = node.kind === 'list' ? node.items[Number(key)] : member(node, String(key));
    if (!existing && node.kind === 'list') node.items.push(created);
    if (!existing && node.kind === 'mapping') node.entries.push([String(key), created]);
    node = existing ?? created;
  }
  return node.kind === 'mapping' ? node : mapping(line, []);
}

function assign(table: Mapping, pairs: AST.TOMLKeyValue[]): Mapping {
  for (const { key, value, loc } of pairs) {
    const path = key.keys.map((part) => (part.type === 'TOMLBare' ? part.name : part.value));
    const { line } = loc.start;
    openTable(table, path.slice(0, -1), line).entries.push([path.at(-1) ?? '', convert(value, line)]);
  }
  return table;
}

function convert(node: AST.TOMLContentNode, line = node.loc.start.line): Tree {
  if (node.type === 'TOMLInlineTable') return assign(mapping(line, []), node.body);
  if (node.type === 'TOMLArray')
    return list(
      line,
      node.elements.map((element) => convert(element)),
    );
  if (node.kind === 'integer') return { ...scalar(line, node.value), text: String(node.bigint) };
  if (node.kind === 'float') return { ...scalar(line, node.value), text: node.number };
  return scalar(line, node.kind === 'string' || node.kind === 'boolean' ? node.value : node.datetime);
}

export function readToml(text: string): Tree {
  const root = mapping(1, []);
  try {
    for (const item of parseTOML(text, { tomlVersion: 'latest' }).body[0].body) {
      if (item.type === 'TOMLKeyValue') assign(root, [item]);
      else assign(openTable(root, item.resolvedKey, item.loc.start.line), item.body);
    }
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new ConfigError(error.lineNumber, `This is not valid TOML (${error.message.toLowerCase()}).`, TOML_REMEDY);
  }
  return root;
}
