import { parseCookie } from 'undici';

const MAX_COOKIES = 20;

/**
 * The cookies of one upstream session, with which a load balancer keeps it on one node. A session talks to a single
 * origin, so the Domain and Path attributes are not needed.
 */
export class CookieJar {
  readonly #cookies: Map<string, string>;

  constructor(saved: Record<string, string> = {}) {
    this.#cookies = new Map(Object.entries(saved));
  }

  store(setCookie: string | string[]) {
    for (const line of [setCookie].flat()) {
      const cookie = parseCookie(line);
      if (!cookie?.name) continue;
      const { name, value, maxAge, expires } = cookie;
      const expired = maxAge === undefined ? Number(expires) <= Date.now() : maxAge <= 0;
      if (expired) this.#cookies.delete(name);
      else if (this.#cookies.has(name) || this.#cookies.size < MAX_COOKIES) this.#cookies.set(name, value);
    }
  }

  /** Adds the cookies to a request's headers. A cookie that is configured there is not replaced. */
  addTo(headers: Record<string, string>) {
    if (this.#cookies.size === 0) return;
    const configured = headers.cookie?.split(/;\s*/) ?? [];
    const added = [...this.#cookies].filter(([name]) => !configured.some((pair) => pair.startsWith(`${name}=`)));
    headers.cookie = [...configured, ...added.map(([name, value]) => `${name}=${value}`)].join('; ');
  }

  toJSON(): Record<string, string> {
    return Object.fromEntries(this.#cookies);
  }
}
