// The notes of a reply: a sentence or two that tell the agent what to do next.
import { SluiceError } from '@sluice/contracts';
import type { ScopedIndex, VisibleIntegration } from '../scopes/scoped-index.ts';
import { shorten } from './shorten.ts';

const MAX_NAMES_IN_NOTE = 30;
const MAX_NAMES_IN_ERROR = 100;
const MAX_QUOTED_LENGTH = 80;

export const NO_SUCH_NAME = 'No tool has that name.';
export const NO_GOOD_MATCH = 'No tool fits well; try other words, or browse an integration.';
const NO_INTEGRATIONS = 'You have no integrations; ask an admin for access.';
export const LOOK_UP = "Search a tool's full name for its schema.";
export const LAST_PAGE = 'These are the last close matches; try other words, or browse an integration.';

function joinNames(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more (see list_connections)` : '');
}

const count = (tools: number) => (tools === 1 ? '1 tool' : `${tools} tools`);

/** Why an integration's tools may be missing or fail. */
export function stateNote({ name, description, state }: VisibleIntegration): string {
  switch (state) {
    case 'needs sign-in': {
      const about = description && ` (${shorten(description, MAX_QUOTED_LENGTH, MAX_QUOTED_LENGTH)})`;
      return `${name}${about} is not connected yet: call connect for it.`;
    }
    case 'down':
      return `${name} is down: its tools fail until its server answers again.`;
    case 'disabled':
      return `${name} is disabled: an admin can enable it.`;
    case 'connected':
      return `Some tools of ${name} are still being indexed: search again shortly.`;
  }
}

/** Lists the caller's integrations, for an agent that found nothing or is browsing. */
export function integrationsNote({ integrations }: ScopedIndex, withCounts: boolean): string {
  if (integrations.length === 0) return NO_INTEGRATIONS;
  const names = integrations.map(({ name, state, tools }) => {
    if (state !== 'connected') return `${name} (${state === 'needs sign-in' ? 'not connected' : state})`;
    return withCounts ? `${name} (${tools.length})` : name;
  });
  return `Integrations: ${joinNames(names, MAX_NAMES_IN_NOTE)}.`;
}

export function sizeNote(total: number, limit: number): string {
  return total > limit ? `${count(total)} in all; raise limit for longer pages.` : `${count(total)} in all.`;
}

export function unknownIntegration({ integrations }: ScopedIndex, given: string): SluiceError {
  const names = integrations.map(({ name }) => name);
  return new SluiceError(
    'integration_unknown',
    `You have no integration named ${JSON.stringify(shorten(given, MAX_QUOTED_LENGTH, MAX_QUOTED_LENGTH))}.`,
    names.length > 0 ? `Leave it out, or choose one of: ${joinNames(names, MAX_NAMES_IN_ERROR)}.` : NO_INTEGRATIONS,
  );
}
