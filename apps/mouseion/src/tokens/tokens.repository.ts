import type { Sql } from '#database';
import { SIZES } from '../common/limits.js';
import { logBounds } from '../log/bounds.repository.js';
import type { Lease } from '../leases/lease.entity.js';
import type { Caller } from './caller.js';
import { Token } from './token.entity.js';

// Everything that a request's authority rests on, and enough of the log to answer an empty poll, by index
// lookups alone. A JSON list has the same estimate at any length, so PostgreSQL keeps one plan; OFFSET 0 keeps
// that plan a lookup per token, rather than a scan chosen while the tables were small.
const CALLERS = `
  WITH log AS MATERIALIZED (SELECT s.paused AS server_paused, ${logBounds('$2')} FROM mouseion.state s LIMIT 1)
  SELECT caller.*, log.* FROM log, json_array_elements_text($1) AS asked(hash), LATERAL (
    SELECT t.token_hash, t.expires_at AS token_expires_at, l.fellow_id, l.room_ids, l.expires_at_seconds,
      l.revoked_at, f.suspended, c.last_contact_at, c.connected,
      (SELECT coalesce(json_agg(joined), '[]') FROM (
         SELECT r.room_id, r.paused, coalesce(e.seq, 0) AS last_seq, coalesce(e.at, 0) AS last_at
         FROM mouseion.memberships m JOIN mouseion.rooms r USING (room_id)
         LEFT JOIN LATERAL (
           SELECT seq, at FROM mouseion.events WHERE room_id = m.room_id ORDER BY seq DESC LIMIT 1
         ) e ON true
         WHERE m.fellow_id = l.fellow_id AND m.room_id = ANY (l.room_ids)
       ) joined) AS joined
    FROM mouseion.tokens t JOIN mouseion.leases l USING (lease_id) JOIN mouseion.fellows f USING (fellow_id)
    LEFT JOIN mouseion.contacts c USING (fellow_id)
    WHERE t.token_hash = asked.hash OFFSET 0
  ) caller`;

export async function findCallers(
  sql: Sql,
  hashes: string[],
  retainedSince: number,
): Promise<(Caller | null)[]> {
  const rows = await sql.prepared<Caller>(CALLERS, [JSON.stringify([...new Set(hashes)]), retainedSince]);
  const callers = new Map(rows.map((row) => [row.token_hash, row]));
  return hashes.map((hash) => callers.get(hash) ?? null);
}

export type HeldLease = Lease & { suspended: boolean };

export async function findLease(
  sql: Sql,
  leaseId: string,
  secretHash: string,
): Promise<HeldLease | undefined> {
  const [lease] = await sql.prepared<HeldLease>(
    `SELECT l.*, f.suspended FROM mouseion.leases l JOIN mouseion.fellows f USING (fellow_id)
     WHERE l.lease_id = $1 AND l.secret_hash = $2`,
    [leaseId, secretHash],
  );
  return lease;
}

/** Also drops the lease's oldest tokens beyond the limit, which bounds the table without a job. */
export async function addToken(tx: Sql, token: Omit<Token, 'serial'>): Promise<void> {
  await tx.prepared('SELECT FROM mouseion.leases WHERE lease_id = $1 FOR UPDATE', [token.lease_id]);
  await tx.prepared(
    `WITH dropped AS (
       DELETE FROM mouseion.tokens WHERE token_hash IN (
         SELECT token_hash FROM mouseion.tokens WHERE lease_id = $2
         ORDER BY serial DESC OFFSET ${SIZES.max_tokens_per_lease - 1})
     )
     INSERT INTO mouseion.tokens (token_hash, lease_id, serial, expires_at)
     SELECT $1, $2, coalesce(max(serial), 0) + 1, $3 FROM mouseion.tokens WHERE lease_id = $2`,
    [token.token_hash, token.lease_id, token.expires_at],
  );
}

export async function removeToken(sql: Sql, token_hash: string): Promise<void> {
  await sql.repository(Token).delete({ token_hash });
}
