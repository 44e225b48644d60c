import { MINUTE } from '#core';
import type { Database } from '#database';
import type { RateCounter } from './rate-counter.entity.js';

/** Adds one for each key, and gives the counter as each of those charges left it. */
export async function countCharges(db: Database, keys: string[], now: number): Promise<RateCounter[]> {
  // Sorted, so that two replicas lock rows in one order.
  const rows = await db.prepared<RateCounter>(
    `INSERT INTO ${db.schema}.rate_counters AS c (key, used, resets_at)
     SELECT key, count(*), $2::bigint + ${MINUTE} FROM unnest($1::text[]) key GROUP BY key ORDER BY key
     ON CONFLICT (key) DO UPDATE SET
       used = excluded.used + CASE WHEN c.resets_at > $2 THEN c.used ELSE 0 END,
       resets_at = CASE WHEN c.resets_at > $2 THEN c.resets_at ELSE excluded.resets_at END
     RETURNING key, used, resets_at`,
    [keys, now],
  );
  // Each row holds the total after the batch; walking backwards gives every charge its own place.
  const counters = new Map(rows.map((row) => [row.key, row]));
  return keys
    .toReversed()
    .map((key) => {
      const counter = counters.get(key) as RateCounter;
      return { ...counter, used: counter.used-- };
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
