import type { Configuration } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import type { Listen, Logger } from '@sluice/service';
import type { Telemetry } from '@sluice/telemetry';
import type { Approvals } from './approvals/approvals.ts';
import type { Grants } from './approvals/grants.ts';
import type { Audit } from './audit/audit.ts';
import type { Usage } from './audit/usage.ts';
import type { Records } from './authorization/records.ts';
import type { Callers } from './callers/callers.ts';
import type { Keys } from './callers/keys.ts';
import type { Configured } from './configuration/configured.ts';
import type { Connections } from './connections/connections.ts';
import type { Listings } from './listings/listings.ts';
import type { People } from './people/people.ts';
import type { Standing } from './people/standing.ts';
import type { RateLimits } from './policy/rate-limits.ts';
import type { Refresher } from './refreshing/refresher.ts';
import type { Replicas } from './replicas/contract.ts';
import type { Results } from './results/contract.ts';
import type { Misses } from './search/misses.ts';
import type { Publisher } from './search/publisher.ts';
import type { Search } from './search/search.ts';
import type { Secrets } from './secrets/secrets.ts';
import type { Sessions } from './sessions/sessions.ts';
import type { Changes } from './state/changes.ts';
import type { Upstreams } from './upstreams/contract.ts';
import type { Shown } from './views/shown.ts';
import type { Views } from './views/views.ts';

export interface GatewayOptions {
  database: Database;
  log: Logger;
  telemetry: Telemetry;
  listen: Listen;
  version: string;
  embedded: boolean;
  adminToken: string;
  /** The current key, then any earlier ones. */
  secretKeys: [string, ...string[]];
  publicUrl?: string;
  /** Where other replicas reach this one, if not at its own address. */
  replicaUrl?: string;
  allowedHosts?: string[];
  allowedOrigins?: string[];
  /** Whether the admin API accepts commands. By default it does only on loopback with no public URL. */
  allowCommands?: boolean;
  /** A program and arguments to put in front of every stdio command. `{connection}` stands for whose it is. */
  launcher?: string[];
  search: { url: string; token: string };
  configuration?: Configuration;
}

/** The parts of a running gateway. Only what serves requests takes the whole; each part takes just what it needs. */
export interface Gateway {
  options: GatewayOptions;
  /** The address for links, with no slash at its end. */
  baseUrl: string;
  /** Why the last reload of the configuration file was refused. */
  configurationError?: string;
  /** A shutdown has begun, and does not wait for people. */
  stopping?: boolean;
  log: Logger;
  database: Database;
  secrets: Secrets;
  changes: Changes;
  configured: Configured;
  replicas: Replicas;
  people: People;
  standing: Standing;
  sessions: Sessions;
  records: Records;
  keys: Keys;
  callers: Callers;
  connections: Connections;
  upstreams: Upstreams;
  listings: Listings;
  refresher: Refresher;
  views: Views;
  shown: Shown;
  search: Search;
  publisher: Publisher;
  misses: Misses;
  rateLimits: RateLimits;
  approvals: Approvals;
  grants: Grants;
  results: Results;
  audit: Audit;
  usage: Usage;
}
