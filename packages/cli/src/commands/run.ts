import { RUN_SCRIPT_NAME } from '@sluice/contracts/names';
import type { JsonObject } from '@sluice/exact-json';
import { type Command, Option } from 'commander';
import { addExecutionOptions, type ExecutionFlags, executeTool } from '../client/execution.ts';
import { EXIT } from '../failure.ts';
import { clientCommand, examples } from '../flags.ts';

import { printable } from '../terminal.ts';

type Flags = ExecutionFlags & { input?: string; resume?: string };

async function readArguments(file: string | undefined, { input, resume }: Flags) {
  if (!file) return { resume };
  const { readScriptFile } = await import('../client/script-file.ts');
  const { jsonArgument } = await import('../client/json-argument.ts');
  return { code: await readScriptFile(file), input: input === undefined ? undefined : await jsonArgument(input) };
}

export function run(program: Command) {
  addExecutionOptions(clientCommand(program, 'run', 'run a script as an agent would'))
    .argument('[file]', 'the body of an async function, in JavaScript or TypeScript, or - for standard input')
    .option('--input <json>', 'what the script reads from `input`: a JSON object, or @FILE')
    .addOption(new Option('--resume <run>', 'go on with a paused run').conflicts('input'))
    .addHelpText(
      'after',
      examples(
        'sluice run report.ts',
        `sluice run report.ts --input '{"repo": "shop"}' --raw`,
        'sluice run --resume RUN',
      ),
    )
    .action(async (file: string | undefined, flags: Flags, command: Command) => {
      if (Boolean(file) === Boolean(flags.resume)) command.error('error: give either a file or --resume');
      const { printResult } = await import('../client/helper-call.ts');
      const { objectAt } = await import('../client/endpoint.ts');
      const execute = (args: JsonObject) => executeTool(flags, RUN_SCRIPT_NAME, args);
      let result = await execute(await readArguments(file, flags));
      const script = () => objectAt(result, '_meta', 'sluice/script');
      while (script().status === 'paused' && !script().waitsFor) result = await execute({ resume: script().run });
      if (script().status !== 'paused' || flags.json) printResult(flags, result);
      else
        console.error(printable(`Paused: ${script().waitsFor} Then go on with: sluice run --resume ${script().run}`));
      if (script().status === 'paused') process.exitCode = EXIT.failed;
    });
}
