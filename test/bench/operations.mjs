// What an operator or admin waits for, with about 14,000 tools and a million audit records.
import { spawnSync } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { connectPostgres } from '@sluice/database';
import { grown, sizeOf } from './catalogs.mjs';
import { timeConsole } from './console.mjs';
import { connect, longestWaitMs, medianMs, memoryMbOf, timed } from './load.mjs';
import { withStack } from './stack.mjs';

const RUNS = 5;

// Spread over the last 11 days, 500 callers and 2,000 tools; one in a hundred failed. One integration was used only at first.
const FILL_AUDIT = `
  insert into gateway.audit (id, at, kind, caller_id, caller, action, tool, access, outcome, duration_ms)
  select rpad(lpad(to_hex((extract(epoch from at) * 1000)::bigint), 12, '0'), 32, '0')::uuid, at, 'call', 'key:' || n % 500,
    'agent ' || n % 500, 'tools/call', case when n > 970000 then 'former' else 'product' || n % 20 end || '__tool' || n % 2000,
    'read', case when n % 100 = 0 then 'tool_error' else 'ok' end, 12
  from generate_series(1000000, 1, -1) n, lateral (select now() - n * interval '1 second' as at) t;
  analyze`;

const ADMIN_READS = [
  '/audit',
  '/audit?caller=agent 7',
  '/audit?caller=nobody',
  '/audit?tool=product7__tool7',
  '/audit?integration=product7',
  '/audit?integration=absent',
  '/audit?integration=former',
  '/audit?outcome=tool_error',
  '/audit?kind=admin',
  '/overview',
  '/integrations',
  '/definitions',
  '/status',
];
const COMMANDS = [['--help'], ['keys', 'list'], ['search', 'create an issue'], ['call', 'bench__echo', '{"text":"a"}']];

const CHANGES = 9;
// Long enough for the listings that follow a start to have ended.
const SETTLE_MS = 10_000;

// One integration changes again and again while an agent searches. After each change it searches as long with none.
async function timeChanges({ sluice, key, serveCatalog }, [first, ...rest], queries) {
  const agent = await connect(sluice.url, key);
  let turn = 0;
  const search = () => agent.call('search_tools', { query: queries[turn++ % queries.length] });
  await longestWaitMs(search, () => setTimeout(SETTLE_MS));
  const rows = [];
  for (let change = 0; change < CHANGES; change++) {
    const tools = first.tools.map((tool) => ({ ...tool, description: `${tool.description} Change ${change}.` }));
    await serveCatalog([{ ...first, tools }, ...rest]);
    let ms;
    const meanwhile = await longestWaitMs(search, async () => {
      ms = await timed(() => sluice.admin('POST', `/integrations/${first.name}/refresh`));
    });
    rows.push({
      [`${tools.length} tools change, until searchable, ms`]: Math.round(ms),
      'slowest search meanwhile': meanwhile,
      'and with no change': await longestWaitMs(search, () => setTimeout(ms)),
    });
  }
  await agent.close();
  console.table(rows);
}

export function operations(support, inputs) {
  const catalog = grown(inputs.catalog, 14_000);
  return withStack(support, { catalog }, async (stack) => {
    const rows = {};
    await stack.sluice.stop();
    rows[`restart with ${sizeOf(catalog)} tools, until ready`] = Math.round(await timed(stack.start));
    const { sluice, key } = stack;

    await timeChanges(stack, catalog, inputs.queries);
    console.log(`Memory with ${sizeOf(catalog)} tools: ${memoryMbOf(sluice.child.pid)} MB`);

    const database = await connectPostgres(sluice.databaseUrl);
    await database.query(FILL_AUDIT);
    await database.close();
    for (const path of ADMIN_READS) rows[`GET ${path}`] = await medianMs(RUNS, () => sluice.admin('GET', path));
    const headers = { authorization: `Bearer ${support.SECRETS.SLUICE_ADMIN_TOKEN}` };
    rows['GET /audit/export, all of it'] = Math.round(
      await timed(async () =>
        (await fetch(`${sluice.base}/api/v1/audit/export`, { headers })).body.pipeTo(new WritableStream()),
      ),
    );

    const env = { ...process.env, ...support.SECRETS, SLUICE_URL: sluice.base, SLUICE_KEY: key };
    function run(args) {
      const { status, stderr } = spawnSync(process.execPath, args, { env });
      if (status !== 0) throw new Error(String(stderr));
    }
    rows['node, doing nothing'] = await medianMs(RUNS, () => run(['-e', '']));
    for (const args of COMMANDS) rows[`sluice ${args[0]}`] = await medianMs(RUNS, () => run([support.SLUICE, ...args]));
    console.table(Object.fromEntries(Object.entries(rows).map(([name, ms]) => [name, { ms }])));
    await timeConsole(sluice, support.SECRETS.SLUICE_ADMIN_TOKEN, catalog);
  });
}
