import { parseExact } from '@sluice/exact-json';
import { expect, test, vi } from 'vitest';
import { bindVariables, compileCondition } from '../src/index.ts';

const caller = { id: 'key:1', name: 'bot', email: 'ada@example.com', groups: ['sre'], roles: ['support'] };
const tool = { name: 'create_refund', integration: 'billing', access: 'write' };
const judge = (text, json) => compileCondition(text).judge(bindVariables({ args: parseExact(json), caller, tool }));

test.each([
  ['args.owner == "acme"', '{"owner": "acme"}', true],
  ['args.owner == "acme"', '{"owner": "acme", "constructor": 1, "$typeName": "x"}', true],
  ['args.cents > 5000', '{"cents": 5000.50}', true],
  ['args.cents / 100 > 50', '{"cents": 5050}', true],
  ['args.price * args.count <= 100', '{"price": 2.5, "count": 41}', false],
  ['args.id == 9007199254740993', '{"id": 9007199254740992}', false],
  ['args.id == 9007199254740993', '{"id": 9007199254740993}', true],
  ['!has(args.force) || !args.force', '{}', true],
  ['args.to.all(each, each.lowerAscii().endsWith("@example.com"))', '{"to": ["A@Example.com", "b@evil.com"]}', false],
  ['args.rows.filter(row, row.n > 1).size() == 1', '{"rows": [{"n": 1}, {"n": 2}]}', true],
  ['args.query.matches("(?i)^\\\\s*select ")', '{"query": " SELECT 1"}', true],
  ['args.text.matches("^(a+)+$")', `{"text": "${'a'.repeat(100)}!"}`, false],
  ['"sre" in caller.groups && tool.access != "read" && args.by == caller.email', '{"by": "ada@example.com"}', true],
])('%s with %s is %s', (text, json, expected) => {
  expect(judge(text, json)).toBe(expected);
});

test.each([
  ['an absent argument', 'args.cents > 5000', '{}', /cents/],
  ['an argument of another type', 'args.cents > 5000', '{"cents": "9000"}', /string/],
  ['a result that is not a boolean', 'args.force', '{"force": "no"}', /neither true nor false/],
  ['a name in two letter cases', 'args.owner == "acme"', '{"owner": "acme", "OWNER": "rival"}', /letter case/],
  ['a name in another letter case', '!has(args.force)', '{"Force": true}', /letter case/],
  ['loops that take too long', 'args.l.all(a, args.l.all(b, a == b))', `{"l": [${Array(50_000).fill(1)}]}`, /100 ms/],
])('%s cannot be judged', (_what, text, json, error) => {
  expect(judge(text, json).error).toMatch(error);
});

test.each([
  ['args.owner = "acme"', 'a syntax error at character 12'],
  ['args.a == 1 &&\nargs.b == 2 and true', 'a syntax error at character 28'],
  ['args.a == 1 && arg.b == 2', 'an unknown variable, arg, at character 16'],
  ['args.owner == acme', 'an unknown variable, acme,'],
  ['args.l.exists(x, x > 1) && x > 2', 'an unknown variable, x,'],
  ['caller.group == "sre"', 'an unknown member, caller.group,'],
  ['args.path.startswith("/")', 'an unknown function, startswith,'],
  ['startsWith(args.path, "/")', 'a call of startsWith with the wrong arguments'],
  ['args.path.matches("(")', 'an invalid pattern'],
  ['args.path.matches(args.pattern)', 'a pattern that is not a literal'],
  ['args.cents + 1', 'neither true nor false'],
  ['"args.cents > 1"', 'neither true nor false'],
  ['caller.email', 'neither true nor false'],
])('%s is refused', (text, message) => {
  expect(() => compileCondition(text)).toThrow(message);
});

test("a call's conditions share one limit of time, which does not apply to those about the caller", () => {
  const call = bindVariables({ args: { list: Array(50_000).fill(1) }, caller, tool });
  const slow = compileCondition('args.list.all(a, args.list.all(b, a == b))');
  const errors = [1, 2, 3, 4].map(() => slow.judge(call).error);
  expect(errors.at(-1)).toMatch(/250 ms in all/);
  expect(compileCondition('caller.name == "bot"').judge(call)).toBe(true);
});

test('a pause of the process during one condition leaves the others their time', () => {
  const call = bindVariables({ args: { cents: 1 }, caller, tool });
  const condition = compileCondition('args.cents > 5');
  vi.spyOn(performance, 'now').mockReturnValueOnce(0).mockReturnValueOnce(5000);
  expect([condition.judge(call), condition.judge(call)]).toEqual([false, false]);
  vi.restoreAllMocks();
});
