// Optimistic concurrency for the items of the configuration, with the conditional headers of RFC 9110.

import type { IncomingHttpHeaders } from 'node:http';
import { FieldError, SluiceError } from '@sluice/contracts';
import type { ConfigStore } from '../../../platform/configuration/config-store.ts';
import type { Kind } from '../../../platform/configuration/declarations.ts';
import type { Draft } from '../../../platform/configuration/draft.ts';

/** Throws unless `If-Match` is absent or names the current version. `current` is undefined if the item is gone. */
export function assertVersionMatches(headers: IncomingHttpHeaders, item: string, current: string | undefined) {
  const expected = headers['if-match']?.split(',').map((tag) => tag.trim().replaceAll('"', ''));
  if (!expected) return;
  if (current === undefined) throw new SluiceError('version_conflict', `${item} was removed after you read it.`);
  if (!expected.includes(current) && !expected.includes('*'))
    throw new SluiceError('version_conflict', `${item} was changed after you read it.`);
}

export function nameTaken(kind: Kind, name: string) {
  const problem = `The ${kind} ${name} already exists.`;
  const error = new SluiceError('conflict', problem, 'Choose another name; nothing was stored.');
  return new FieldError(error, 'name', 'This name is taken. Choose another.');
}

/** Applies `If-Match` and `If-None-Match: *` to an item. Call it inside the edit, before changing the item. */
export function assertPreconditions(draft: Draft, headers: IncomingHttpHeaders, kind: Kind, name: string) {
  const current = draft.version(kind, name);
  if (current !== undefined && headers['if-none-match'] === '*') throw nameTaken(kind, name);
  assertVersionMatches(headers, `The ${kind} ${name}`, current);
}

/** Removes an item, unless the request's conditions fail. */
export const removeItem = (configStore: ConfigStore, headers: IncomingHttpHeaders, kind: Kind, name: string) =>
  configStore.edit((draft) => {
    assertPreconditions(draft, headers, kind, name);
    draft.remove(kind, name);
  });
