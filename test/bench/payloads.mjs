// Tool results of about a given size, the same on every run.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const WORDS =
  'lease renewed after a slow reply from the ledger while the queue drained and two workers restarted'.split(' ');
const sentence = (seed, length) =>
  Array.from({ length }, (_, at) => WORDS[(seed * 7 + at * at) % WORDS.length]).join(' ');
const time = (row) => new Date(Date.UTC(2026, 0, 1) + row * 60_000).toISOString();

const digest = (row, encoding) => createHash('sha256').update(String(row)).digest(encoding);
const FOREIGN = [
  '予約を更新しました',
  'очередь пуста',
  'إعادة التشغيل',
  '账本响应缓慢',
  'कतार खाली है',
  'réponse lente',
];

const record = (row) => ({
  id: 100_000 + row,
  title: sentence(row, 6),
  state: ['open', 'closed', 'merged'][row % 3],
  author: { login: `user${row % 97}`, id: row % 97 },
  labels: WORDS.slice(row % 5, (row % 5) + 2),
  comments: (row * 31) % 40,
  created_at: time(row),
  url: `https://tracker.example/issues/${100_000 + row}`,
});

const nested = (row) => ({
  metadata: { name: `pod-${row}`, uid: digest(row, 'hex'), labels: { app: WORDS[row % 11], tier: WORDS[row % 3] } },
  spec: { containers: [{ image: `app:1.${row % 9}`, ports: [{ port: 8000 + (row % 4), protocol: 'TCP' }] }] },
  status: { phase: row % 50 ? 'Running' : 'Failed', startTime: time(row) },
  tags: ['team', 'zone', 'stage'].map((Key, at) => ({ Key, Value: WORDS[(row + at) % 7] })),
});
const members = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, at) => make(at)));
const wide = (row) => members(400, (at) => [`${WORDS[at % WORDS.length]}_${at}`, (row * at) % 977]);
const sparse = (row) => ({ id: row, ...members(6, (at) => [`field_${(row * 131 + at * 577) % 3000}`, row % 89]) });
const foreign = (row) => ({ id: row, title: `${FOREIGN[row % 6]} ${FOREIGN[(row * row) % 5]} ${row}`, at: time(row) });

function filling(bytes, make) {
  const pieces = [];
  for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1)) + 1) pieces.push(make(pieces.length));
  return pieces;
}

const listOf = (make) => (bytes) => `[${filling(bytes, (row) => JSON.stringify(make(row)))}]`;
const linesOf = (make) => (bytes) => filling(bytes, make).join('\n');
const aligned = (id, title, at) => `${String(id).padEnd(10)}${title.padEnd(44)}${at}`;

const TEXTS = {
  records: (bytes) => `{"items":${listOf(record)(bytes)},"next":"abc"}`,
  series: listOf((row) => ({ time: time(row), latency_ms: 20 + ((row * row) % 311) / 10 })),
  nested: listOf(nested),
  wide: listOf(wide),
  sparse: listOf(sparse),
  'distinct keys': listOf((row) => ({ id: row, [`user_${digest(row, 'hex').slice(0, 8)}`]: row % 89 })),
  foreign: listOf(foreign),
  '64-bit ids': (bytes) =>
    `[${filling(bytes, (row) => `{"id":${2n ** 60n + BigInt(row) * 7919n},"price":${row % 900}.50,"sha":"${digest(row, 'hex')}"}`)}]`,
  'JSON lines': linesOf((row) => JSON.stringify({ time: time(row), level: WORDS[row % 4], msg: sentence(row, 9) })),
  csv: (bytes) =>
    `id,title,score,at\n${linesOf((row) => `${row},${sentence(row, 4)},${(row * 37) % 1000},${time(row)}`)(bytes)}`,
  YAML: linesOf((row) => `- id: ${row}\n  title: ${sentence(row, 4)}\n  at: ${time(row)}`),
  XML: (bytes) =>
    `<rows>${linesOf((row) => `<row id="${row}"><title>${sentence(row, 4)}</title><at>${time(row)}</at></row>`)(bytes)}</rows>`,
  'Python repr': (bytes) =>
    `[${filling(bytes, (row) => `{'id': ${row}, 'title': '${sentence(row, 4)}', 'price': Decimal('${row % 900}.50')}`)}]`,
  'Markdown table': (bytes) =>
    `| id | title | at |\n|---|---|---|\n${linesOf((row) => `| ${row} | ${sentence(row, 4)} | ${time(row)} |`)(bytes)}`,
  'aligned columns': (bytes) =>
    `${aligned('ID', 'TITLE', 'AT')}\n${linesOf((row) => aligned(row, sentence(row, 4), time(row)))(bytes)}`,
  'labelled blocks': linesOf((row) => `Id: ${row}\nTitle: ${sentence(row, 4)}\nAt: ${time(row)}\n`),
  log: linesOf((row) => `${time(row)} ${row % 997 ? 'INFO' : 'ERROR'} ${sentence(row, 8)} in ${row % 311}ms`),
  Markdown: linesOf((row) => (row % 20 ? `${sentence(row, 14)}.` : `\n## Part ${row}\n`)),
  HTML: (bytes) =>
    `<html>${linesOf((row) => (row % 20 ? `<p class="text">${sentence(row, 14)}.</p>` : `<h2>Part ${row}</h2>`))(bytes)}</html>`,
  prose: linesOf((row) => `${sentence(row, 14)}.`),
  base64: (bytes) => filling(bytes, (row) => digest(row, 'base64url')).join(''),
};

const blockOf = (text) => ({ type: 'text', text });

export const PAYLOADS = {
  ...Object.fromEntries(
    Object.entries(TEXTS).map(([name, make]) => [name, (bytes) => ({ content: [blockOf(make(bytes))] })]),
  ),
  'structured twice'(bytes) {
    const value = JSON.parse(TEXTS.records(bytes / 2));
    return { content: [blockOf(JSON.stringify(value, null, 1))], structuredContent: value };
  },
  'many blocks': (bytes) => ({ content: filling(bytes, (row) => JSON.stringify(record(row))).map(blockOf) }),
};

// One of the payloads at about that size, or the text of a file.
export const resultOf = ({ payload, bytes, file }) =>
  file ? { content: [blockOf(readFileSync(file, 'utf8'))] } : PAYLOADS[payload](bytes);
