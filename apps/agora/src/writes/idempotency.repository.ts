import type { Sql, Transaction } from '#database';
import type { IdempotencyRecord } from './idempotency.entity.js';

export type Remembered = Omit<IdempotencyRecord, 'expires_at'>;

export function findRecords(sql: Sql, keys: string[], now: number): Promise<Remembered[]> {
  // The addition keeps the planner off the expiry index, which nearly every row matches.
  // Not prepared: a plan made while the table was empty would go on scanning all of it as it fills.
  return sql.query(
    `SELECT key, digest, ids FROM agora.idempotency_records WHERE key = ANY($1) AND expires_at + 0 > $2::bigint`,
    [keys, now],
  );
}

/** Overwrites a record that has expired and is not yet purged. */
export function saveRecords(tx: Transaction, records: Remembered[], expiresAt: number): void {
  tx.send(
    `INSERT INTO agora.idempotency_records (key, digest, ids, expires_at)
     SELECT key, digest, ids, $2 FROM json_to_recordset($1) AS r(key text, digest text, ids jsonb)
     ON CONFLICT (key) DO UPDATE SET digest = excluded.digest, ids = excluded.ids, expires_at = excluded.expires_at`,
    [JSON.stringify(records), expiresAt],
  );
}
