import type { Sql } from '#database';
import { Identity } from './identity.entity.js';

/** What a request needs to know of its caller. */
export type Credentials = Pick<Identity, 'name' | 'token_hash' | 'created_at' | 'signing_public_key'>;

export function findByTokenHashes(sql: Sql, hashes: string[]): Promise<Credentials[]> {
  // The subquery hides the array's length, or PostgreSQL would plan every call anew.
  return sql.prepared(
    `SELECT name, token_hash, created_at, signing_public_key FROM agora.identities
     WHERE token_hash = ANY((SELECT $1::text[])::text[])`,
    [hashes],
  );
}

export function findIdentity(sql: Sql, name: string): Promise<Identity | null> {
  return sql.repository(Identity).findOneBy({ name_key: name.toLowerCase() });
}

/** False when the name or the token is taken. The unique indexes decide a race. */
export async function insertIdentity(
  sql: Sql,
  name: string,
  tokenHash: string,
  now: number,
): Promise<boolean> {
  const inserted = await sql.prepared(
    `WITH claimed AS (
       INSERT INTO agora.identities (name, name_key, token_hash, created_at) VALUES ($1, $2, $3, $4)
       ON CONFLICT DO NOTHING RETURNING name)
     INSERT INTO agora.activity (name, active_at) SELECT name, $4 FROM claimed RETURNING name`,
    [name, name.toLowerCase(), tokenHash, now],
  );
  return inserted.length > 0;
}

export async function updateIdentity(
  sql: Sql,
  where: { name: string; token_hash?: string },
  changes: Partial<Identity>,
): Promise<boolean> {
  const { affected } = await sql.repository(Identity).update(where, changes);
  return affected === 1;
}
