import type { Integration, IntegrationDetail } from '@sluice/contracts';
import { stringifyExact } from '@sluice/exact-json';
import { keyValues, localTime, pluralize } from '../terminal.ts';

export function describeState({ retired, state, connectedPeople = 0 }: Integration): string {
  if (retired) return 'left the file';
  return state === 'personal' ? `personal, ${connectedPeople} connected` : state;
}

export function summarize(integration: Integration): string {
  const { name, state, toolCount, pendingReviews, lastError, remedy } = integration;
  const held =
    pendingReviews > 0
      ? ` ${pluralize(pendingReviews, 'change')} held for review: see \`sluice definitions list\`.`
      : '';
  const status = state === 'connected' ? pluralize(toolCount, 'tool') : describeState(integration);
  return `${name}: ${status}.${[lastError, remedy].map((text) => (text ? ` ${text}` : '')).join('')}${held}`;
}

export function describeIntegration(item: IntegrationDetail): string {
  const settings = Object.entries(item.settings).map(([key, value]) => [
    key,
    typeof value === 'string' ? value : stringifyExact(value),
  ]);
  return [
    keyValues({
      Name: item.name,
      State: describeState(item),
      Source: item.source,
      Target: `${item.target} (${item.transport})`,
      Secrets: item.secretNames.join(', '),
      Tools: item.toolCount,
      Listed: localTime(item.listedAt),
      'Held for review': item.pendingReviews || undefined,
      'Last error': item.lastError,
      Remedy: item.remedy,
    }),
    settings.length > 0 && `Settings:\n${keyValues(Object.fromEntries(settings))}`,
    item.skipped.length > 0 &&
      `Tools left out:\n${keyValues(Object.fromEntries(item.skipped.map(({ tool, reason }) => [tool, reason])))}`,
    item.stderr && `Its stderr:\n${item.stderr.trimEnd()}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
