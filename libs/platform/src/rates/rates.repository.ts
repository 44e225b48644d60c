import { MINUTE } from '#core';
import type { Database, Sql, Transaction } from '#database';
import type { RateCounter } from './rate-counter.entity.js';

// Sorted, so that two replicas lock rows in one order.
const addCharges = (schema: string): string =>
  `INSERT INTO ${schema}.rate_counters AS c (key, used, resets_at)
   SELECT key, count(*), $2::bigint + ${MINUTE} FROM unnest($1::text[]) key GROUP BY key ORDER BY key
   ON CONFLICT (key) DO UPDATE SET
     used = excluded.used + CASE WHEN c.resets_at > $2 THEN c.used ELSE 0 END,
     resets_at = CASE WHEN c.resets_at > $2 THEN c.resets_at ELSE excluded.resets_at END
   RETURNING key, used, resets_at`;

/** Adds one for each key, and gives the counter as each of those charges left it. */
export async function countCharges(db: Database, keys: string[], now: number): Promise<RateCounter[]> {
  const rows = await db.prepared<RateCounter>(addCharges(db.schema), [keys, now]);
  // Each row holds the total after the batch; walking backwards gives every charge its own place.
  const counters = new Map(rows.map((row) => [row.key, row]));
  return keys
    .toReversed()
    .map((key) => {
      const counter = counters.get(key) as RateCounter;
      return { key, used: counter.used--, resets_at: counter.resets_at };
    })
    .reverse();
}

export async function purgeCounters(db: Database, now: number): Promise<void> {
  await db.query(
    `DELETE FROM ${db.schema}.rate_counters WHERE key IN
       (SELECT key FROM ${db.schema}.rate_counters WHERE resets_at <= $1 FOR UPDATE SKIP LOCKED)`,
    [now],
  );
}

/** Those whose windows are open. */
export function findCounters(sql: Sql, schema: string, keys: string[], now: number): Promise<RateCounter[]> {
  return sql.prepared(
    `SELECT c.* FROM json_array_elements_text($1) wanted,
       LATERAL (SELECT * FROM ${schema}.rate_counters WHERE key = wanted LIMIT 1) c WHERE resets_at > $2`,
    [JSON.stringify(keys), now],
  );
}

export function commitCharges(tx: Transaction, schema: string, keys: string[], now: number): void {
  tx.last(addCharges(schema), [keys, now]);
}

export function commitOverdraft(
  tx: Transaction,
  schema: string,
  key: string,
  count: number,
  allowance: number,
): void {
  tx.last(
    `UPDATE ${schema}.rate_counters SET used = used + $2::bigint,
       resets_at = resets_at + greatest(0, used + $2 - greatest(used, $3::bigint)) * ${MINUTE} / $3 WHERE key = $1`,
    [key, count, allowance],
  );
}
