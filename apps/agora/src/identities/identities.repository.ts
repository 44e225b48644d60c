import type { Sql, Transaction } from '#database';
import { sha256 } from '#platform';
import type { Audience } from '../access/audience.js';
import { readable } from '../access/readable.js';
import { Identity, type UsedSignature } from './identity.entity.js';

/** What a request needs to know of its caller. */
export type Credentials = Pick<
  Identity,
  'name' | 'token_hash' | 'created_at' | 'signing_public_key' | 'role' | 'active'
>;

export function findByTokenHashes(sql: Sql, hashes: string[]): Promise<Credentials[]> {
  // The subquery hides the array's length, or PostgreSQL would plan every call anew.
  return sql.prepared(
    `SELECT name, token_hash, created_at, signing_public_key, role, active FROM agora.identities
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

/**
 * Each signature serves once, so a reader cannot post it again. Only a hash is kept, which redaction may leave.
 * Gives whether each may be used; an absent one may.
 */
export async function spendSignatures(
  tx: Transaction,
  signatures: (string | undefined)[],
): Promise<boolean[]> {
  const hashes = signatures.map((signature) => signature && sha256(signature));
  if (!hashes.some(Boolean)) return hashes.map(() => true);
  const rows = await tx.prepared<UsedSignature>(
    `INSERT INTO agora.used_signatures (hash) SELECT hash FROM unnest($1::text[]) hash ORDER BY hash
     ON CONFLICT DO NOTHING RETURNING hash`,
    [hashes.filter(Boolean)],
  );
  const unused = new Set(rows.map(({ hash }) => hash));
  return hashes.map((hash) => !hash || unused.delete(hash));
}

/** To a guest, an identity that shares no room with it does not exist. */
export async function findKnownIdentity(
  sql: Sql,
  audience: Audience,
  name: string,
): Promise<Identity | undefined> {
  const values = [name.toLowerCase()];
  const known = readable(audience, values).knows('i.name');
  return (
    await sql.prepared<Identity>(`SELECT * FROM agora.identities i WHERE name_key = $1 AND ${known}`, values)
  )[0];
}

/** Goes last, as all that changes this row does. */
export function markActive(tx: Transaction, name: string, now: number, { listed = false } = {}): void {
  tx.last('UPDATE agora.activity SET active_at = $2, listed = listed OR $3 WHERE name = $1', [
    name,
    now,
    listed,
  ]);
}
