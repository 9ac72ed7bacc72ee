import { isIP } from 'node:net';
import { SluiceError } from '@sluice/contracts';
import type { App } from '@sluice/service';
import type { GatewayOptions } from '../options.ts';

/** Health probes and other replicas may use any host name, and these routes serve nothing to a browser. */
const ROUTES_FOR_ANY_HOST = /^\/(healthz|readyz|internal\/)/;
const EXPOSED_HEADERS = 'mcp-session-id, www-authenticate, x-request-id';

export const isLoopback = (host: string) => host === 'localhost' || host === '::1' || /^127(\.\d+){3}$/.test(host);

export const parseHostname = (host: string) =>
  host
    .toLowerCase()
    .replace(/:\d+$/, '')
    .replace(/^\[|\]$/g, '');

/** Checks the Host header against DNS rebinding, and the Origin header against cross-site requests. */
export function guardOrigins(app: App, options: Pick<GatewayOptions, 'publicUrl' | 'allowedHosts' | 'allowedOrigins'>) {
  const { publicUrl, allowedHosts = [], allowedOrigins = [] } = options;
  const own = publicUrl ? [new URL(publicUrl)] : [];
  const hosts = new Set(['localhost', ...own.map(({ host }) => host), ...allowedHosts].map(parseHostname));
  const origins = new Set([...own.map(({ origin }) => origin), ...allowedOrigins]);

  function isAllowedHost(host: string) {
    const hostname = parseHostname(host);
    // Rebinding needs a name, so an address is always safe.
    return hosts.has(hostname) || isIP(hostname) !== 0;
  }

  app.addHook('onRequest', (request, reply, done) => {
    const { host = '', origin } = request.headers;
    if (!isAllowedHost(host) && !ROUTES_FOR_ANY_HOST.test(request.routeOptions.url ?? '')) {
      throw new SluiceError(
        'forbidden',
        `This gateway does not answer to the host ${JSON.stringify(parseHostname(host).slice(0, 100))}.`,
        'Set SLUICE_PUBLIC_URL, or add it to SLUICE_ALLOWED_HOSTS.',
      );
    }
    if (origin === undefined || origin === `http://${host}` || origin === `https://${host}`) return done();
    if (!origins.has(origin)) {
      throw new SluiceError(
        'forbidden',
        'Pages of this origin may not call the gateway.',
        'Add the origin to SLUICE_ALLOWED_ORIGINS.',
      );
    }
    // Credentials are not allowed, so a page of another origin must send a token and cannot use the session cookie.
    reply.raw
      .setHeader('access-control-allow-origin', origin)
      .setHeader('access-control-expose-headers', EXPOSED_HEADERS)
      .setHeader('vary', 'origin');
    if (request.method !== 'OPTIONS') return done();
    reply
      .header('access-control-allow-methods', 'GET, POST, PUT, PATCH, DELETE')
      .header('access-control-allow-headers', request.headers['access-control-request-headers'] ?? '')
      .status(204)
      .send();
  });
}
