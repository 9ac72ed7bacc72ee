import type { Command } from 'commander';
import { addExecutionOptions, type ExecutionFlags, executeTool } from '../client/execution.ts';
import { clientCommand, examples } from '../flags.ts';

export function call(program: Command) {
  addExecutionOptions(clientCommand(program, 'call', 'run a tool as an agent would'))
    .argument('<tool>', 'its full name, as `sluice search` gives it')
    .argument('[arguments]', 'a JSON object, @FILE, or - for standard input', '{}')
    .addHelpText(
      'after',
      examples(
        'sluice call memory__read_graph',
        `sluice call files__read_text_file '{"path": "hello.txt"}'`,
        'sluice call github__list_issues @query.json --raw --json',
      ),
    )
    .action(async (name: string, json: string, flags: ExecutionFlags) => {
      const { printResult } = await import('../client/helper-call.ts');
      const { jsonArgument } = await import('../client/json-argument.ts');
      printResult(flags, await executeTool(flags, name, await jsonArgument(json)));
    });
}
