import { type Adapter, errors } from 'oidc-provider';
import type { Records } from './records.ts';

/** The library gives a registered client no end. One that nobody lets in is dropped after this. */
const UNUSED_CLIENT_SECONDS = 30 * 86_400;
const CLIENT_BYTES = 8192;

const nothing = async () => undefined;

/** Who is signed in is for Sluice's own browser session to say, so the library's sessions are never kept. */
const FORGETFUL: Adapter = {
  upsert: nothing,
  find: nothing,
  findByUid: nothing,
  findByUserCode: nothing,
  consume: nothing,
  destroy: nothing,
  revokeByGrantId: nothing,
};

/** The library's storage interface, over our records. */
export function adapterFor(model: string, records: Records, refreshGraceSeconds: () => number): Adapter {
  if (model === 'Session') return FORGETFUL;
  const grace = () => (model === 'RefreshToken' ? refreshGraceSeconds() : 0);
  return {
    ...FORGETFUL,
    async upsert(id, payload, lifeSeconds) {
      if (model === 'Client' && Buffer.byteLength(JSON.stringify(payload)) > CLIENT_BYTES)
        throw new errors.InvalidClientMetadata(`the metadata is over ${CLIENT_BYTES} bytes`);
      await records.put(model, id, payload, lifeSeconds ?? UNUSED_CLIENT_SECONDS);
    },
    find: (id) => records.get(model, id, grace()),
    async consume(id) {
      if (!(await records.consume(model, id, grace()))) throw new errors.InvalidGrant('consumed by another request');
    },
    destroy: (id) => records.remove(model, id),
    revokeByGrantId: (grantId) => records.removeOfGrant(model, grantId),
  };
}
