import { FieldError, SluiceError } from '@sluice/contracts';
import type { Tool } from '../../../integrations/catalog/tool.ts';
import type { Gateway } from '../../gateway.ts';

const HAS_WORD = /[\p{L}\p{N}]/u;

/** Trims an alias, and refuses one that search could never match. `field` names it in the request. */
export function parseAlias(text: string, field: string): string {
  if (HAS_WORD.test(text)) return text.trim();
  const error = new SluiceError('request_invalid', 'An alias has no words.', 'Write what an agent would search for.');
  throw new FieldError(error, field, 'Write at least one word.');
}

/** Changes a tool's added aliases in one transaction, so that concurrent changes keep each other's. */
export async function editAliases(
  { configStore, publisher }: Pick<Gateway, 'configStore' | 'publisher'>,
  tool: Tool,
  change: (current: string[]) => string[],
) {
  await configStore.edit((draft) => {
    const aliases = new Map(draft.value('aliases', tool.integration));
    aliases.set(tool.ownName, [...new Set(change(aliases.get(tool.ownName) ?? []))]);
    const value = [...aliases].filter(([, words]) => words.length > 0);
    draft.declare({ kind: 'aliases', name: tool.integration, value });
  });
  await publisher.publish();
}
