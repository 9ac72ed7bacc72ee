// What the patterns of a rule or a toolset match among the tools that are listed now, and why one matches nothing.
import { findClosest } from '@sluice/config';
import {
  FieldError,
  type PatternMatches,
  type PatternWarning,
  type Rule,
  SluiceError,
  splitName,
} from '@sluice/contracts';
import { anyOf, matcher } from '../../../access/policy/patterns.ts';
import type { Tool } from '../../../integrations/catalog/tool.ts';
import type { Gateway } from '../../gateway.ts';
import { collectTools, isListed } from '../integrations/state.ts';

const MAX_EXAMPLES = 20;
const INTEGRATION_PATTERN = /^[a-z0-9_*-]+$/;

type Finding = Omit<PatternWarning, 'field'>;

/** The tools of some integrations, and those integrations whose tools are not known. */
interface Scope {
  tools: Tool[];
  unlisted: string[];
}

const mistake = (message: string): Finding => ({ message, neverMatches: true });
const notice = (message: string): Finding => ({ message, neverMatches: false });

/** Says which listed name a pattern that matches none was probably meant to be. */
function suggestCorrection(pattern: string, names: string[]): string | undefined {
  const words = pattern.split(/[\s,;]+/).filter(Boolean);
  const matchesIgnoringCase = (word: string) => {
    const matches = matcher(word.toLowerCase());
    return names.find((name) => matches(name.toLowerCase()));
  };
  if (words.length > 1 && words.some(matchesIgnoringCase)) return 'Enter each name separately.';
  const otherCase = words.map(matchesIgnoringCase).find(Boolean);
  if (otherCase) return `Spell it exactly as in "${otherCase}".`;
  const closest = pattern.includes('*') ? undefined : findClosest(pattern, names);
  return closest && `Did you mean "${closest}"? For a name that is not listed yet, end it with *.`;
}

/** A pattern may also name a prompt, a resource or a future tool, so only an evident misspelling counts as a mistake. */
function checkToolPattern(pattern: string, names: string[], { unlisted }: Scope): Finding | undefined {
  const isUri = pattern.includes(':');
  if (isUri || names.some(matcher(pattern))) return undefined;
  const problem = `"${pattern}" matches no tool`;
  const correction = suggestCorrection(pattern, names);
  if (unlisted.length > 0) return correction ? notice(`${problem} that is listed so far. ${correction}`) : undefined;
  return correction ? mistake(`${problem}. ${correction}`) : notice(`${problem} at present.`);
}

function checkIntegrationPattern(pattern: string, names: string[]): Finding | undefined {
  if (!INTEGRATION_PATTERN.test(pattern))
    return mistake(`"${pattern}" can match no integration, whose names have no capitals or spaces.`);
  const isUnused = pattern.includes('*') && !names.some(matcher(pattern));
  return isUnused ? notice(`"${pattern}" matches no integration at present.`) : undefined;
}

/** A rule that names a tool but leaves out its class does not apply to it, until that class changes. */
function checkClasses({ access, tools: patterns = [] }: Rule, { tools }: Scope): Finding | undefined {
  if (!access?.length) return undefined;
  for (const pattern of patterns) {
    const matches = matcher(pattern);
    const named = tools.filter(({ ownName }) => matches(ownName));
    const [first] = named;
    if (!first || named.some((tool) => access.includes(tool.access))) continue;
    return notice(`The rule does not apply to ${first.ownName}, since it leaves out the class ${first.access}.`);
  }
  return undefined;
}

const at = (field: string, ...findings: (Finding | undefined)[]): PatternWarning[] =>
  findings.flatMap((finding) => (finding ? { field, ...finding } : []));

const summarize = (tools: Tool[], { unlisted }: Scope, warnings: PatternWarning[]): PatternMatches => ({
  count: tools.length,
  examples: tools.slice(0, MAX_EXAMPLES).map(({ name }) => name),
  unlisted,
  warnings,
});

export type PatternChecker = ReturnType<typeof createPatternChecker>;

/** Reads the catalog once, to check any number of rules and toolsets against it. */
export function createPatternChecker(gateway: Pick<Gateway, 'configStore' | 'listings'>) {
  const catalog = [...gateway.configStore.snapshot.integrations.values()].map((integration) => ({
    name: integration.name,
    tools: [...collectTools(gateway, integration, { withDisabled: true }).values()],
    isUnlisted: !isListed(gateway, integration),
  }));
  const integrationNames = catalog.map(({ name }) => name);

  function findScope(patterns: string[] | undefined): Scope {
    const matches = anyOf(patterns);
    const chosen = catalog.filter(({ name }) => matches(name));
    // A name that passes the configuration's checks but is no integration is one of the gateway's own.
    const builtIn = patterns?.filter((name) => !name.includes('*') && !integrationNames.includes(name)) ?? [];
    return {
      tools: chosen.flatMap(({ tools }) => tools),
      unlisted: [...chosen.filter(({ isUnlisted }) => isUnlisted).map(({ name }) => name), ...builtIn],
    };
  }

  return {
    rule(rule: Rule): PatternMatches {
      const scope = findScope(rule.integrations);
      const names = [...new Set(scope.tools.map(({ ownName }) => ownName))];
      const emptyLists = (['integrations', 'tools', 'access'] as const).filter((key) => rule[key]?.length === 0);
      const warnings = [
        ...emptyLists.flatMap((key) =>
          at(key, mistake('The list is empty, so the rule matches nothing. Choose at least one.')),
        ),
        ...at(
          'integrations',
          ...(rule.integrations ?? []).map((name) => checkIntegrationPattern(name, integrationNames)),
        ),
        ...at('tools', ...(rule.tools ?? []).map((pattern) => checkToolPattern(pattern, names, scope))),
        ...at('access', checkClasses(rule, scope)),
      ];
      const isNamed = anyOf(rule.tools);
      const matched = scope.tools.filter(
        ({ ownName, access }) => isNamed(ownName) && (rule.access?.includes(access) ?? true),
      );
      return summarize(matched, scope, warnings);
    },

    toolset(patterns: string[]): PatternMatches {
      const integrationPart = (pattern: string) => splitName(pattern)?.integration.toLowerCase() ?? '*';
      const findings = patterns.map((pattern) => {
        const scope = findScope([integrationPart(pattern)]);
        return checkToolPattern(
          pattern,
          scope.tools.map(({ name }) => name),
          scope,
        );
      });
      const scope = findScope(patterns.map(integrationPart));
      const isNamed = anyOf(patterns);
      return summarize(
        scope.tools.filter(({ name }) => isNamed(name)),
        scope,
        at('tools', ...findings),
      );
    },
  };
}

/** Refuses the first warning about something that can never match. `owner` is such as "Rule 2". */
export function assertCanMatch(owner: string, warnings: PatternWarning[]) {
  const warning = warnings.find(({ neverMatches }) => neverMatches);
  if (!warning) return;
  const error = new SluiceError('config_invalid', `${owner} would not work as written: ${warning.message}`, '');
  throw new FieldError(error, warning.field, warning.message);
}
