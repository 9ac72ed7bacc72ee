import { type Page, type Settings, SluiceError } from '@sluice/contracts';
import { Check } from 'typebox/value';
import { guardedFetch } from '../../platform/http/guarded-fetch.ts';
import { MB } from '../../platform/memory/process-memory.ts';
import { Entry, EntryPage, OFFICIAL_META } from './entry.ts';

type RegistrySettings = Settings['registry'];

const PAGE_SIZE = { default: 30, max: 100 };
/** The official registry refuses a shorter search. */
const MIN_SEARCH_LENGTH = 3;
const FETCH_LIMITS = { maxBytes: 8 * MB, timeoutMs: 20_000 };
const CHECK_SETTINGS = 'Check registry.url and registry.token.';

const isDeleted = ({ _meta }: Entry) => _meta?.[OFFICIAL_META]?.status === 'deleted';

const notRegistry = ({ url }: RegistrySettings, what: string) =>
  new SluiceError('upstream_invalid', `The registry at ${new URL(url).origin} ${what}.`, CHECK_SETTINGS);

/** Undefined for a 404. */
async function fetchJson(registry: RegistrySettings, path: string): Promise<unknown> {
  const { url, token } = registry;
  const fetch = guardedFetch({ trusted: [url], ...FETCH_LIMITS });
  const base = url.replace(/(\/v0(\.1)?(\/servers)?)?\/*$/, '');
  const response = await fetch(`${base}/v0.1${path}`, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  if (response.status === 404) return undefined;
  if (!response.ok) throw notRegistry(registry, `answered HTTP ${response.status}`);
  // Go writes an empty list as null, and some registries do so for every absent member.
  return response
    .text()
    .then((text) => JSON.parse(text, (_key, value) => value ?? undefined))
    .catch(() => {
      throw notRegistry(registry, 'did not answer with JSON');
    });
}

/** The latest version of each server whose name contains `search`. A malformed entry is left out. */
export async function searchRegistry(
  registry: RegistrySettings,
  { search = '', cursor, limit = PAGE_SIZE.default }: { search?: string; cursor?: string; limit?: number },
): Promise<Page<Entry>> {
  // A registry matches one piece of text, and names have no spaces, so it is asked for the longest word.
  const words = search
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  const [longest] = words;
  if (longest !== undefined && longest.length < MIN_SEARCH_LENGTH)
    throw new SluiceError('request_invalid', `Search for at least ${MIN_SEARCH_LENGTH} characters of a name.`, '');
  const query = {
    version: 'latest',
    limit: String(Math.min(limit, PAGE_SIZE.max)),
    ...(longest && { search: longest }),
    ...(cursor && { cursor }),
  };
  const page = await fetchJson(registry, `/servers?${new URLSearchParams(query)}`);
  if (!Check(EntryPage, page)) throw notRegistry(registry, 'gave no list of servers');
  const hasOtherWords = ({ server }: Entry) =>
    words.slice(1).every((word) => `${server.name} ${server.description}`.toLowerCase().includes(word));
  const entries = page.servers.filter((entry) => Check(Entry, entry));
  return {
    items: entries.filter((entry) => !isDeleted(entry) && hasOtherWords(entry)),
    cursor: page.metadata?.nextCursor || undefined,
  };
}

export async function fetchEntry(registry: RegistrySettings, name: string, version = 'latest'): Promise<Entry> {
  const entry = await fetchJson(
    registry,
    `/servers/${encodeURIComponent(name)}/versions/${encodeURIComponent(version)}`,
  );
  if (entry !== undefined && !Check(Entry, entry))
    throw notRegistry(registry, `gave an entry for ${name} that cannot be read`);
  if (entry && !isDeleted(entry)) return entry;
  const missing = version === 'latest' ? name : `version ${version} of ${name}`;
  throw new SluiceError('not_found', `The registry has no ${missing}.`, 'Search it for the exact name.');
}
