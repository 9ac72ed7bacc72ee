import {
  type AdminToken,
  type IssuedAdminToken,
  type NewAdminToken,
  type Principal,
  SluiceError,
} from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { sha256 } from '../../platform/crypto/digest.ts';
import { isoTimestamp, withoutNulls } from '../../platform/database/rows.ts';
import { generateId, generateSecret, parseExpiry } from '../callers/issued-secrets.ts';

const PREFIX = 'sluice_admin_';

const COLUMNS = `id, name, read_only as "readOnly", created_by as "createdBy", ${isoTimestamp('created_at')} as "createdAt",
  ${isoTimestamp('expires_at')} as "expiresAt", ${isoTimestamp('last_used_at')} as "lastUsedAt"`;

export type AdminTokens = ReturnType<typeof createAdminTokens>;

/** Named tokens for the admin API. They are looked up on each request, so a revocation holds at once on all replicas. */
export function createAdminTokens(database: Database) {
  async function findValid(
    column: 'hash' | 'id',
    value: string,
  ): Promise<{ id: string; principal: Principal } | undefined> {
    // The time of last use is written at most once a minute, so that a polling dashboard does not write on each request.
    const [row] = await database.query<Pick<AdminToken, 'id' | 'name' | 'readOnly'>>(
      `with valid as (select * from gateway.admin_tokens where ${column} = $1 and (expires_at is null or expires_at > now())),
       used as (
         update gateway.admin_tokens set last_used_at = now()
         where id in (select id from valid where last_used_at is null or last_used_at < now() - interval '1 minute'))
       select id, name, read_only as "readOnly" from valid`,
      [value],
    );
    if (!row) return undefined;
    const { id, name, readOnly } = row;
    return { id, principal: { id: `admin-token:${id}`, name: `admin token ${name}`, admin: true, readOnly } };
  }

  return {
    findById: (id: string) => findValid('id', id),
    findBySecret: async (token: string) => (token.startsWith(PREFIX) ? findValid('hash', sha256(token)) : undefined),

    list: async () =>
      withoutNulls(await database.query<AdminToken>(`select ${COLUMNS} from gateway.admin_tokens order by name`)),

    async create({ name, readOnly = false, expiresAt }: NewAdminToken, createdBy: string): Promise<IssuedAdminToken> {
      const { secret: token, hash } = generateSecret(PREFIX);
      const [created] = withoutNulls(
        await database.query<AdminToken>(
          `insert into gateway.admin_tokens (id, name, hash, read_only, created_by, expires_at) values ($1, $2, $3, $4, $5, $6)
           on conflict (name) do nothing returning ${COLUMNS}`,
          [generateId(), name, hash, readOnly, createdBy, parseExpiry(expiresAt)],
        ),
      );
      if (!created)
        throw new SluiceError('conflict', `There is already an admin token named ${name}.`, 'Choose another name.');
      return { ...created, token };
    },

    async revoke(idOrName: string) {
      const rows = await database.query('delete from gateway.admin_tokens where $1 in (id, name) returning id', [
        idOrName,
      ]);
      if (rows.length === 0)
        throw new SluiceError(
          'not_found',
          `There is no admin token ${idOrName}.`,
          'List the tokens to see their names.',
        );
    },
  };
}
