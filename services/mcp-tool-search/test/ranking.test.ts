import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { matchIntegrations } from '../src/ranking/index.ts';
import { createRanker, nameOf, officeTools, rankedTool } from './office.ts';

const tools = officeTools();
const { search } = await createRanker(tools);
const first = async (query, options) => (await search(query, options)).names[0];

const words =
  'list open stop the my issue issues PR refund slack jira borrar factura spectromter watching PAY-12 "x" ,';
const anyQuery = fc.oneof(
  fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 8 }).map((some) => some.join(' ')),
  fc.constantFrom(...tools.map(nameOf)),
  fc.string({ unit: 'binary' }),
);

describe.each([
  ['any naming convention', { createRefund: 'stripe__create_refund', 'GITHUB.ISSUES.LIST': 'github__list_issues' }],
  [
    'synonyms and idioms',
    { 'get rid of a branch': 'github__delete_branch', 'give the money back': 'stripe__create_refund' },
  ],
  ['the named product', { 'file a bug in Jira': 'jira__create_issue', 'gh new ticket': 'github__create_issue' }],
  ['one thing or many', { 'show the issue': 'github__get_issue', 'show the issues': 'github__list_issues' }],
  [
    'verb from adjective',
    { 'open PRs': 'github__list_pull_requests', 'repos I starred': 'github__list_starred_repositories' },
  ],
  ['a separated particle', { 'switch the hall lamp off': 'home__TurnOff', 'switch the hall lamp on': 'home__TurnOn' }],
  ['an undoing verb', { 'quit the issue and stop watching it': 'jira__unwatchIssue' }],
  ['a noun used as a verb', { 'comment on issue 4512': 'github__add_issue_comment' }],
  ['values', { 'tell #general we are live': 'slack__post_message' }],
  ['quoted text as content', { 'post "delete the branch" in Slack': 'slack__post_message' }],
  [
    'words that share a stem',
    { 'new customer': 'stripe__create_customer', 'custom fields': 'stripe__list_custom_fields' },
  ],
  ['compounds', { 'time sheet': 'jira__addTimesheet', listchannels: 'slack__list_channels' }],
  ['typos', { 'lsit invocies': 'stripe__list_invoices', spectromter: 'lab__calibrate_spectrometer' }],
  [
    'Spanish, inflected or without accents',
    {
      'bórrame esa rama': 'github__delete_branch',
      'que facturas tenemos': 'stripe__list_invoices',
      'devuélvele el dinero': 'stripe__create_refund',
      'enciende la luz': 'home__TurnOn',
      calibración: 'lab__calibrate_spectrometer',
    },
  ],
  ['tools named in Spanish', { 'busca los expedientes': 'lab__buscar_expediente' }],
  ['other scripts', { 北京天气预报: 'lab__tianqi', ДОКУМЕНТОВ: 'lab__poisk', weather: 'lab__tianqi' }],
])('understands %s', (_, cases) => {
  test.each(Object.entries(cases))('%s', async (query, name) => expect(await first(query)).toBe(name));
});

test('a synonym of the verb does not ask for a noun of the name', async () => {
  const { search } = await createRanker([
    rankedTool('forge', 'repoCreateFile', 'Create a file in a repository'),
    rankedTool('forge', 'createUserRepo', 'Create a repository'),
  ]);
  expect((await search('create a repository')).names[0]).toBe('forge__createUserRepo');
});

test('a real word in a sentence is not taken for a typo', async () => {
  const { search } = await createRanker([rankedTool('math', 'addition', '')]);
  expect((await search('write a short poem about my addiction to coffee')).names).toEqual([]);
});

test('every tool with the exact name comes first, even past the limit', async () => {
  const { hits, names } = await search('create_issue', { limit: 1 });
  expect(names.toSorted()).toEqual(['github__create_issue', 'jira__create_issue']);
  expect(hits.every(({ exact }) => exact)).toBe(true);
});

describe.each(['blend', 'strict'])('deprecation, in the %s order', (ranking) => {
  const others = [
    rankedTool('a', 'read_many_files', 'Read files'),
    rankedTool('a', 'read_text_file', 'Read the contents of a file on disk as text, in any encoding'),
  ];
  const searchWith = async (description) =>
    (await createRanker([rankedTool('a', 'read_file', description), ...others], { ranking })).search;

  test.each([
    'Read a file. DEPRECATED: Use read_text_file instead.',
    '[Deprecated] Read a file. See `read_text_file`.',
    'Read a file.\n\nNote: this tool is deprecated in favour of read_text_file.',
  ])('the replacement takes the place of %j, unless that is named exactly', async (description) => {
    const search = await searchWith(description);
    expect((await search('read a file')).names[0]).toBe('a__read_text_file');
    expect((await search('read_file')).names[0]).toBe('a__read_file');
    expect((await search('read a file', { hidden: ['a__read_text_file', 'a__read_many_files'] })).names).toEqual([
      'a__read_file',
    ]);
  });

  test('a tool that names no replacement falls below a similar one', async () => {
    const tools = [
      rankedTool('a', 'read_file', 'Read a file'),
      rankedTool('a', 'read_file_v2', 'Read a file from the disk'),
    ];
    tools[0].definition.title = 'Read File (Deprecated)';
    expect((await (await createRanker(tools, { ranking })).search('read a file')).names[0]).toBe('a__read_file_v2');
  });

  test.each([
    'Read a file, with the non-deprecated API.',
    'Read a file. Deprecated formats are converted.',
    'Read a file.\n- mode (deprecated): ignored',
  ])('%j is no notice', async (description) => {
    const { hits } = await (await searchWith(description))('read a file', { explain: true });
    expect(hits.map(({ signals }) => signals.deprecation)).toEqual([0, 0, 0]);
  });
});

test('a full name beats a bare one, and its own spelling beats another case', async () => {
  const twins = [
    rankedTool('b', 'a__Run', ''),
    rankedTool('a', 'run', ''),
    rankedTool('a', 'Run', ''),
    rankedTool('a', '__proto__', ''),
  ];
  const { search } = await createRanker(twins);
  expect((await search('a__Run')).names).toEqual(['a__Run', 'a__run', 'b__a__Run']);
  expect(await search(' `__proto__` ')).toMatchObject({ names: ['a____proto__'], weak: false });
});

test.each(['book a flight to Lisbon', 'create a Zendesk ticket', 'delete a Slack channel', 'zzzz'])(
  'nothing fits "%s"',
  async (query) => expect((await search(query)).weak).toBe(true),
);

test.each(['merge a pull request', 'refund a payment', 'listar facturas'])('"%s" is not weak', async (query) =>
  expect((await search(query)).weak).toBe(false),
);

test('a hidden tool is not found by its name, and attracts no correction', async () => {
  const hidden = ['lab__calibrate_spectrometer'];
  expect((await search(hidden[0], { hidden })).hits.some(({ exact }) => exact)).toBe(false);
  expect(await search('spectromter', { hidden })).toMatchObject({ names: [], weak: true });
});

test('a word that only a hidden tool has is corrected as if that tool were not there', async () => {
  const { search } = await createRanker([...tools, rankedTool('secret', 'spectromter', '')]);
  expect((await search('spectromter', { hidden: ['secret__spectromter'] })).names).toEqual([
    'lab__calibrate_spectrometer',
  ]);
});

test('hits are visible, fall in score, add up from their signals, and start alike at any depth', async () => {
  await fc.assert(
    fc.asyncProperty(anyQuery, fc.subarray(tools.map(nameOf)), async (query, hidden) => {
      const { hits, names } = await search(query, { hidden, limit: 100, explain: true });
      expect(names.filter((name) => hidden.includes(name))).toEqual([]);
      expect(new Set(names).size).toBe(names.length);
      expect((await search(query, { hidden, limit: 3 })).names).toEqual(names.slice(0, 3));
      for (const [place, { score, signals }] of hits.entries()) {
        expect(Object.values(signals).reduce((sum, part) => sum + part)).toBeCloseTo(score);
        expect(score).toBeLessThanOrEqual((hits[place - 1]?.score ?? score) + 1e-9);
      }
    }),
  );
});

test('a deep search reaches every match, past those that are reranked', async () => {
  const many = Array.from({ length: 200 }, (_, at) => rankedTool('bulk', `export_report_${at}`, 'Export a report'));
  expect(new Set((await (await createRanker(many)).search('export report', { limit: 500 })).names).size).toBe(200);
});

test('a request at the end of a very long query is found', async () => {
  expect(await first(`${'Blah blah, and so on. '.repeat(360)}Please refund the payment.`)).toBe(
    'stripe__create_refund',
  );
});

test('strict order puts overlap first, then read or write', async () => {
  const { search } = await createRanker(tools, { ranking: 'strict' });
  const { hits, names } = await search('list repository issues', { limit: 20, explain: true });
  expect(names[0]).toBe('github__list_issues');
  const keys = hits.map(({ signals }) => [signals.overlap, signals.effect, signals.bm25]);
  expect(keys).toEqual(keys.toSorted((a, b) => b[0] - a[0] || b[1] - a[1] || b[2] - a[2]));
});

test("an admin's aliases and vocabulary lead to a tool", async () => {
  const ledger = { name: 'fin', description: '', aliases: ['moneybox'] };
  const own = [
    ...tools,
    rankedTool(ledger, 'list_invoices', ''),
    rankedTool('ops', 'x17', '', {}, ['wake the janitor']),
  ];
  const { search } = await createRanker(own, { vocabulary: ['refund | oopsie pay | chanchullo'] });
  expect((await search('moneybox invoices')).names[0]).toBe('fin__list_invoices');
  expect(await search('wake janitor')).toMatchObject({ weak: false, names: expect.arrayContaining(['ops__x17']) });
  expect((await search('oopsie pay')).names[0]).toBe('stripe__create_refund');
  expect((await search('un chanchullo')).names[0]).toBe('stripe__create_refund');
});

test('any line of vocabulary is harmless', async () => {
  const line = fc.array(fc.constantFrom('|', ',', ' + ', '=', '@', '#', 'the', 'issue', 'refund', '__proto__', ' '));
  const vocabulary = fc.sample(line, 300).map((parts) => parts.join(''));
  const { search } = await createRanker(tools, { vocabulary });
  const scores = (await search('the refund issue __proto__')).hits.map(({ score }) => score);
  expect(scores.filter(Number.isFinite)).toHaveLength(5);
  expect((await search('list channels')).names[0]).toBe('slack__list_channels');
});

test('parameters are searched, in schemas that are cyclic, huge or no schemas at all', async () => {
  const cyclic = {
    properties: { isotope: { $ref: '#/$defs/node' } },
    $defs: { node: { enum: ['deuterium', 1, null] } },
  };
  cyclic.properties.self = cyclic;
  const wide = { properties: Object.fromEntries(Array.from({ length: 20_000 }, (_, at) => [`quark${at}`, {}])) };
  const odd = { properties: [null, 7], items: 'x', anyOf: {}, $ref: '#/constructor', description: 5, enum: 'a' };
  const { search } = await createRanker([
    rankedTool('a', 'cyclic', undefined, cyclic),
    rankedTool('a', 'wide', 'x'.repeat(1e6), wide),
    rankedTool('a', '', '', odd),
  ]);
  expect((await search('deuterium')).names).toEqual(['a__cyclic']);
  expect((await search('quark7')).names).toEqual(['a__wide']);
});

test('an empty catalog has no hits', async () => {
  expect(await (await createRanker([])).search('anything')).toMatchObject({ names: [], weak: true });
});

test('a rebuild ranks as a fresh build does, without reading unchanged tools again', async () => {
  let reads = 0;
  const counted = rankedTool('a', 'count_sheep', '');
  Object.defineProperty(counted.definition, 'inputSchema', { get: () => ({ reads: reads++ }) });
  const before = await createRanker([
    counted,
    rankedTool('gone', 'spectromter', 'Stop watching the slack issue'),
    ...tools,
  ]);
  const changed = [...tools.slice(3), counted, rankedTool('new', 'list_refunds', 'List refunds')];
  const rebuilt = await createRanker(changed, {}, before.ranker);
  expect(reads).toBe(1);
  const fresh = await createRanker(changed);
  for (const query of fc.sample(anyQuery))
    expect((await rebuilt.search(query)).names).toEqual((await fresh.search(query)).names);
  expect((await before.search('spectromter')).names[0]).toBe('gone__spectromter');
});

test('a large build lets other work run', async () => {
  const many = Array.from({ length: 4000 }, (_, at) => rankedTool('bulk', `get_thing_${at}`, `Reads part${at} of it`));
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  await createRanker(many);
  clearInterval(timer);
  expect(turns).toBeGreaterThan(1);
});

describe('integrations without tools', () => {
  const integrations = [
    { name: 'github', description: 'Code hosting and pull requests', aliases: [] },
    { name: 'books', description: 'Invoices and payments', aliases: ['bean counter'] },
    { name: 'google-workspace', description: 'Gmail, Calendar and Drive', aliases: [] },
  ];

  test.each([
    ['open an issue on gh', ['github']],
    ['githbu stars', ['github']],
    ['ask the bean counter about last year', ['books']],
    ['muéstrame las facturas', ['books']],
    ['unread threads in Gmail', ['google-workspace']],
    ['Stripe invoices', []],
    ['restart the server', []],
  ])('"%s" means %j', async (query, names) => {
    expect(matchIntegrations(query, integrations).map(({ name }) => name)).toEqual(names);
  });
});

describe('an alias', () => {
  const withAlias = (alias) => createRanker([...tools, rankedTool('ops', 'x17', 'Runs it', {}, [alias])]);

  test.each(['list the issues', 'who owes us money', '¿qué facturas hay?', 'the Falcon report'])(
    '"%s" puts its tool first, however well another matches',
    async (alias) => {
      const { names, weak } = await (await withAlias(alias)).search(alias);
      expect([names[0], weak]).toEqual(['ops__x17', false]);
    },
  );

  test.each(['delete issues', 'list issues in GitHub', 'list pull requests'])(
    'does not take over "%s"',
    async (query) => {
      const { names } = await (await withAlias('list issues')).search(query);
      expect(names[0]).toMatch(/^github__/);
    },
  );
});

describe('with an embedding model', () => {
  const similarTo = (name) => async (_text, mask) =>
    Float32Array.from(tools, (tool, at) => (mask[at] ? 0.1 + 0.6 * Number(nameOf(tool) === name) : Number.NaN));
  const compare = similarTo('lab__calibrate_spectrometer');

  test('a tool that shares no word with the query is found, and its signals add up', async () => {
    const { names, hits } = await search('quantum optics', { compare, explain: true });
    expect(names[0]).toBe('lab__calibrate_spectrometer');
    expect(Object.values(hits[0].signals).reduce((sum, part) => sum + part)).toBeCloseTo(hits[0].score);
  });

  test('a hidden tool stays hidden, and an exact name stays first', async () => {
    const { names } = await search('quantum optics', { compare, hidden: ['lab__calibrate_spectrometer'] });
    expect(names).toHaveLength(5);
    expect(names).not.toContain('lab__calibrate_spectrometer');
    expect(await first('get_issue', { compare })).toBe('github__get_issue');
  });

  test('it runs only when words leave doubt, and not for Spanish', async () => {
    const texts = [];
    const record = async (text) => void texts.push(text);
    await search('merge a pull request', { compare: record });
    await search('quantum optics', { compare: record });
    await search('la cita del jefe', { compare: record });
    expect(texts).toEqual(['quantum optics']);
  });

  test('words alone decide while a candidate has no vector', async () => {
    const partial = async (text, mask) => (await compare(text, mask)).fill(Number.NaN, 0, 3);
    expect(await search('tweak issue', { compare: partial })).toEqual(await search('tweak issue'));
  });
});
