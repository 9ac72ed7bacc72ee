import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { Agent } from 'undici';
import { listenLocally, relay } from './loopback.mjs';
import { scratch } from './processes.ts';

const SELF_SIGNED = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test'.split(' ');
const toLoopback = (_host, _options, found) => found(null, [{ address: '127.0.0.1', family: 4 }]);

// A self-signed certificate for a subject such as DNS:secure.test. `file` is for NODE_EXTRA_CA_CERTS.
// Its `fetch` trusts it, and finds every host on loopback.
export function newCertificate(subject = 'IP:127.0.0.1') {
  const [keyFile, file] = ['key', 'cert'].map((name) => `${scratch()}/${name}.pem`);
  const flags = ['-addext', `subjectAltName=${subject}`, '-keyout', keyFile, '-out', file];
  execFileSync('openssl', [...SELF_SIGNED, ...flags], { stdio: 'ignore' });
  const [key, cert] = [keyFile, file].map((path) => readFileSync(path));
  const dispatcher = new Agent({ connect: { ca: cert, lookup: toLoopback } });
  return { key, cert, file, fetch: (url, init) => fetch(url, { ...init, dispatcher }) };
}

export const serveTls = ({ key, cert }, handler) =>
  listenLocally(createServer({ key, cert, keepAliveTimeout: 120_000 }, handler));

// Terminates TLS, strips `prefix`, and sends each request to the next of `ports`. It adds no X-Forwarded header.
export async function startBalancer(certificate, prefix = '') {
  const ports = [];
  let turn = 0;
  const site = await serveTls(certificate, (request, response) => {
    if (!request.url.startsWith(`${prefix}/`)) return response.writeHead(404).end();
    relay(request, response, { port: ports[turn++ % ports.length], path: request.url.slice(prefix.length) });
  });
  return { ...site, base: site.origin + prefix, ports };
}
