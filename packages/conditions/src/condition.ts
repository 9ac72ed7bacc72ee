import { isCelError, parse, plan } from '@bufbuild/cel';
import { parseAndCheck } from './check.ts';
import { CHECK_DEADLINE, ENVIRONMENT, MAX_LOOP_MS, resetDeadline } from './environment.ts';
import { type Expression, listNodes } from './syntax.ts';
import type { Variables } from './variables.ts';

const MAX_ERROR_LENGTH = 200;
/** For all conditions on one call's arguments. Each has a limit of its own, but there can be hundreds. */
const MAX_TOTAL_MS = 250;

/** `error` says why a condition cannot be judged, such as an argument that is absent or of another type. */
export type Judgement = boolean | { error: string };

export interface Condition {
  text: string;
  /** Which of `args`, `caller` and `tool` it reads. */
  variables: Set<string>;
  judge(variables: Variables): Judgement;
}

function addDeadlineChecks(root: Expression) {
  for (const { expression } of listNodes(root)) {
    const { exprKind } = expression;
    if (exprKind.case !== 'comprehensionExpr' || !exprKind.value.loopCondition) continue;
    const wrapper = parse(`${CHECK_DEADLINE}()`).expr;
    if (wrapper.exprKind.case === 'callExpr') wrapper.exprKind.value.args.push(exprKind.value.loopCondition);
    exprKind.value.loopCondition = wrapper;
  }
}

/** Compiles a CEL expression. Throws a `ConditionError` if it has a mistake. */
export function compileCondition(text: string): Condition {
  const { parsed, variables } = parseAndCheck(text);
  addDeadlineChecks(parsed.expr);
  const evaluate = plan(ENVIRONMENT, parsed);
  const readsArguments = variables.has('args');
  return {
    text,
    variables,
    judge(call) {
      if (readsArguments && call.spentMs > MAX_TOTAL_MS)
        return { error: `the call's conditions take over ${MAX_TOTAL_MS} ms in all` };
      const startedAt = performance.now();
      resetDeadline();
      const result = evaluate(call.values);
      // One pause of the process, as in a throttled container, must not use up the time of all conditions.
      call.spentMs += Math.min(performance.now() - startedAt, MAX_LOOP_MS);
      if (typeof result === 'boolean') return result;
      return { error: isCelError(result) ? result.message.slice(0, MAX_ERROR_LENGTH) : 'it is neither true nor false' };
    },
  };
}
