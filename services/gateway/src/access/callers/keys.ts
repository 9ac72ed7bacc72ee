import { type IssuedKey, type Key, type NewKey, SluiceError } from '@sluice/contracts';
import type { Database } from '@sluice/database';
import { isoTimestamp, toStorableText, withoutNulls } from '../../platform/database/rows.ts';
import type { SnapshotSync } from '../../platform/database/snapshot-sync.ts';
import type { OnAccessEnded } from './access-ended.ts';
import type { VerifiedToken } from './caller.ts';
import { generateId, generateSecret, parseExpiry } from './issued-secrets.ts';

export const KEY_PREFIX = 'sluice_';

const SECRETS_IN_GRACE = 'jsonb_each_text(previous_secrets) as secret (hash, until) where until::timestamptz > now()';

const COLUMNS = `id, name, prefix, roles, person_id as person,
  (select coalesce(email, name) from gateway.people where people.id = person_id) as "personName", ${isoTimestamp('created_at')} as "createdAt",
  ${isoTimestamp('expires_at')} as "expiresAt", ${isoTimestamp('last_used_at')} as "lastUsedAt",
  (select ${isoTimestamp('max(until::timestamptz)')} from ${SECRETS_IN_GRACE}) as "graceUntil"`;

/** Limits a query to one person's keys, if their id is given. */
const PERSON_FILTER = '($1::text is null or person_id = $1)';

/** `prefix` is the start of the key, which lists show. */
function generateKey() {
  const { secret: key, hash } = generateSecret(KEY_PREFIX);
  return { key, hash, prefix: key.slice(0, KEY_PREFIX.length + 4) };
}

function requireKey(id: string, rows: Key[]): Key {
  const [key] = withoutNulls(rows);
  if (!key) throw new SluiceError('not_found', `There is no key with the id ${id}.`, 'List the keys to see their ids.');
  return key;
}

export type Keys = ReturnType<typeof createKeys>;

export function createKeys(
  database: Database,
  snapshotSync: Pick<SnapshotSync, 'commit'>,
  onAccessEnded: OnAccessEnded,
) {
  return {
    list: async (personId?: string) =>
      withoutNulls(
        await database.query<Key>(
          `select ${COLUMNS} from gateway.keys where ${PERSON_FILTER} order by created_at desc`,
          [personId],
        ),
      ),

    async create({ name, roles, expiresAt, person }: NewKey): Promise<IssuedKey> {
      const id = generateId();
      const { key, hash, prefix } = generateKey();
      const rows = await database.query<Key>(
        `insert into gateway.keys (id, name, hash, prefix, roles, person_id, expires_at) values ($1, $2, $3, $4, $5, $6, $7)
         returning ${COLUMNS}`,
        [id, toStorableText(name, 200), hash, prefix, [...new Set(roles)], person, parseExpiry(expiresAt)],
      );
      return { ...requireKey(id, rows), key };
    },

    /**
     * Gives the key a new secret. The old one keeps working for `graceSeconds`, and earlier ones until their own grace
     * ends. With no grace, as after a leak, all of them stop at once.
     */
    rotate: (id: string, graceSeconds: number, personId?: string): Promise<IssuedKey> =>
      snapshotSync.commit(['callers'], async (transaction) => {
        const { key, hash, prefix } = generateKey();
        const rows = await transaction.query<Key>(
          `update gateway.keys set hash = $2, prefix = $3, previous_secrets = case when $4 = 0 then '{}' else
             (select coalesce(jsonb_object_agg(secret.hash, until), '{}') from ${SECRETS_IN_GRACE})
               || jsonb_build_object(keys.hash, now() + $4 * interval '1 second') end
           where ${PERSON_FILTER} and id = $5 returning ${COLUMNS}`,
          [personId, hash, prefix, graceSeconds, id],
        );
        const rotated = requireKey(id, rows);
        // Throwing rolls the change back.
        if (rotated.expiresAt && Date.parse(rotated.expiresAt) <= Date.now())
          throw new SluiceError(
            'conflict',
            'The key has expired, so a new secret would not work.',
            'Create a new key.',
          );
        return { ...rotated, key };
      }),

    revoke: (id: string, personId?: string) =>
      snapshotSync.commit(['callers', 'grants'], async (transaction) => {
        const rows = await transaction.query<Key>(
          `delete from gateway.keys where ${PERSON_FILTER} and id = $2 returning ${COLUMNS}`,
          [personId, id],
        );
        requireKey(id, rows);
        await onAccessEnded(transaction, { callerId: `key:${id}` });
      }),

    /** Finds the caller of a valid key, and updates the key's "last used" time. */
    async identify(keyHash: string): Promise<VerifiedToken | undefined> {
      const [row] = await database.query<{
        id: string;
        name: string;
        roles: string[];
        person: string | null;
        until: Date | null;
      }>(
        `update gateway.keys set last_used_at = now()
         where (hash = $1 or (previous_secrets ? $1 and (previous_secrets ->> $1)::timestamptz > now()))
           and (expires_at is null or expires_at > now())
         returning id, name, roles, person_id as person,
           least(expires_at, (previous_secrets ->> $1)::timestamptz) as until`,
        [keyHash],
      );
      if (!row) return undefined;
      const caller = { id: `key:${row.id}`, name: row.name, roles: row.roles, personId: row.person ?? undefined };
      return { caller, expiresAt: row.until?.getTime() ?? Number.POSITIVE_INFINITY };
    },
  };
}
