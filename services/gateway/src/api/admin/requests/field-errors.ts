import { ConfigError } from '@sluice/config';
import { FieldError } from '@sluice/contracts';
import { isObject } from '@sluice/exact-json';
import type { App } from '@sluice/service';

/** When a configuration check refuses the item that a request names, the response says which member is at fault. */
export function reportConfigErrorFields(api: App) {
  api.setErrorHandler((error, { params }) => {
    if (!(error instanceof ConfigError) || typeof error.location === 'number') throw error;
    const [, name, ...path] = error.location;
    throw isObject(params) && params.name === name ? new FieldError(error, path.join('.') || 'name') : error;
  });
}
