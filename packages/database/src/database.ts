import { messageOf, SluiceError } from '@sluice/contracts';
import pg from 'pg';
import { adviseOnConnecting, listConnectionUrls, mayWantOtherEncryption } from './tls.ts';
import { BEGIN_WITH_TIMEOUTS, withLockRetries } from './transactions.ts';
import { createWatchdog, type Watchdog } from './watchdog.ts';

const POOL_SIZE = 10;
/** Leaves connections for single statements, such as audit writes, while transactions wait for a lock. */
const MAX_TRANSACTIONS = 6;
const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 30_000;

export interface Queryable {
  /**
   * `Row` is the type of the selected rows, and is not checked. Without `values`, `sql` may hold several statements.
   */
  query<Row = never>(sql: string, values?: unknown[]): Promise<Row[]>;
}

/**
 * The embedded database has a single connection. Code must therefore not use the pool inside a transaction, keep a
 * transaction open across a network call, or rely on NOTIFY or named statements.
 */
export interface Database extends Queryable {
  /** `work` runs again if it times out on a lock, so it must have no effects outside the database. */
  transaction<T>(work: (transaction: Queryable) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export const isUnavailable = (error: unknown) => error instanceof SluiceError && error.code === 'database_unavailable';

// SQLSTATE classes 08 and 57 are connection failures and operator intervention; 53 is exhausted resources.
// 25P03 is the timeout of an idle transaction.
function toDatabaseError(error: unknown): unknown {
  if (error instanceof SluiceError) return error;
  if (error instanceof pg.DatabaseError && !/^(08|53|57|25P03)/.test(error.code ?? '')) return error;
  return new SluiceError('database_unavailable', `The database did not answer (${messageOf(error)}).`);
}

function queryable(client: pg.Pool | pg.PoolClient, guard: Watchdog['guard']): Queryable {
  return {
    async query(sql, values) {
      try {
        return (await guard(() => client.query(sql, values))).rows;
      } catch (error) {
        throw toDatabaseError(error);
      }
    },
  };
}

export function openPool(
  config: pg.PoolConfig,
  guard: Watchdog['guard'] = (query) => query(),
  begin = 'begin',
): Database {
  const types = new pg.TypeOverrides();
  // Counts, versions and row ids all stay far below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({ types, ...config });
  // A broken connection is dropped from the pool, and the query that it affects reports it.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  return {
    ...queryable(pool, guard),
    async transaction(work) {
      let connecting: Promise<pg.PoolClient> | undefined;
      const client = await guard(() => {
        connecting = pool.connect();
        return connecting;
      }).catch((error) => {
        connecting?.then(
          (late) => late.release(),
          () => {},
        );
        throw toDatabaseError(error);
      });
      const transaction = queryable(client, guard);
      try {
        await transaction.query(begin);
        const value = await work(transaction);
        await transaction.query('commit');
        client.release();
        return value;
      } catch (error) {
        const broken =
          isUnavailable(error) ||
          (await client.query('rollback').then(
            () => false,
            () => true,
          ));
        client.release(broken);
        throw error;
      }
    },
    close: () => guard(() => pool.end()).catch(() => {}),
  };
}

function openWatchedPool(config: pg.PoolConfig): Database {
  const probePool = new pg.Pool({ ...config, max: 1, query_timeout: CONNECT_TIMEOUT_MS, allowExitOnIdle: true });
  probePool.on('error', () => {});
  // An error from the server, such as "too many connections", also shows that it is alive.
  const watchdog = createWatchdog(() =>
    probePool.query('select').then(
      () => true,
      (error) => error instanceof pg.DatabaseError,
    ),
  );
  const pool = openPool(config, watchdog.guard, config.query_timeout ? BEGIN_WITH_TIMEOUTS : 'begin');
  return {
    ...pool,
    transaction: config.query_timeout ? withLockRetries(pool.transaction, MAX_TRANSACTIONS) : pool.transaction,
    async close() {
      await pool.close();
      watchdog.stop();
      probePool.end().catch(() => {});
    },
  };
}

/** With a `queryTimeoutMs` of 0, transactions have no timeouts either, and are never run again. */
export async function connectPostgres(url: string, queryTimeoutMs = QUERY_TIMEOUT_MS): Promise<Database> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new SluiceError(
      'setting_invalid',
      'DATABASE_URL is not a Postgres URL.',
      'Write it as postgres://USER:PASSWORD@HOST:5432/NAME.',
    );
  }
  let problem = '';
  for (const connectionString of listConnectionUrls(url)) {
    const database = openWatchedPool({
      connectionString,
      max: POOL_SIZE,
      keepAlive: true,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      query_timeout: queryTimeoutMs,
    });
    try {
      await database.query('select 1');
      return database;
    } catch (error) {
      await database.close();
      problem =
        error instanceof SluiceError ? error.problem : `The database refused the connection (${messageOf(error)}).`;
      if (!mayWantOtherEncryption(problem)) break;
    }
  }
  throw new SluiceError('database_unavailable', problem, adviseOnConnecting(problem));
}
