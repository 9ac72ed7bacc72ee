// What `call` and `run` have in common: both go through `execute_tool`.
import type { JsonObject } from '@sluice/exact-json';
import type { Command } from 'commander';
import { type ClientFlags, keyOption, wholeNumber } from '../flags.ts';

export interface ExecutionFlags extends ClientFlags {
  maxTokens?: number;
  raw?: boolean;
}

export const addExecutionOptions = (command: Command) =>
  command
    .option('--max-tokens <number>', 'budget of the result', wholeNumber(1, 2 ** 31))
    .option('--raw', 'the whole result, unshaped')
    .addOption(keyOption());

export async function executeTool(flags: ExecutionFlags, name: string, args: JsonObject): Promise<JsonObject> {
  const { callHelper } = await import('./helper-call.ts');
  const execution = { name, arguments: args, max_tokens: flags.maxTokens };
  return callHelper(flags, 'execute_tool', execution, flags.raw ? { shape: 'off' } : {});
}
