import type { Integration, IntegrationDetail } from '@sluice/contracts';
import { stringifyExact } from '@sluice/exact-json';
import { count, facts, localTime } from '../terminal.ts';

export function stateOf({ retired, state, connectedPeople = 0 }: Integration): string {
  if (retired) return 'left the file';
  return state === 'personal' ? `personal, ${connectedPeople} connected` : state;
}

export function summarise(integration: Integration): string {
  const { name, state, toolCount, pendingReviews, lastError } = integration;
  const held =
    pendingReviews > 0 ? ` ${count(pendingReviews, 'change')} held for review: see \`sluice definitions list\`.` : '';
  const standing = state === 'connected' ? count(toolCount, 'tool') : stateOf(integration);
  return `${name}: ${standing}.${lastError ? ` ${lastError}` : ''}${held}`;
}

export function describeIntegration(item: IntegrationDetail): string {
  const settings = Object.entries(item.settings).map(([key, value]) => [
    key,
    typeof value === 'string' ? value : stringifyExact(value),
  ]);
  return [
    facts({
      Name: item.name,
      State: stateOf(item),
      Source: item.source,
      Target: `${item.target} (${item.transport})`,
      Secrets: item.secretNames.join(', '),
      Tools: item.toolCount,
      Listed: localTime(item.listedAt),
      'Held for review': item.pendingReviews || undefined,
      'Last error': item.lastError,
    }),
    settings.length > 0 && `Settings:\n${facts(Object.fromEntries(settings))}`,
    item.skipped.length > 0 &&
      `Tools left out:\n${facts(Object.fromEntries(item.skipped.map(({ tool, reason }) => [tool, reason])))}`,
    item.stderr && `Its stderr:\n${item.stderr.trimEnd()}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
