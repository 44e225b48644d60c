import type { Sql } from '#database';
import type { Message } from '../log/log.entities.js';
import type { SendRecord } from './send-record.entity.js';

export type RecordKey = Pick<SendRecord, 'fellow_id' | 'key_hash'>;

/** A JSON list keeps one plan at any batch size, and OFFSET 0 keeps that plan a lookup per key. */
export async function findRecords(sql: Sql, keys: RecordKey[]): Promise<(SendRecord | null)[]> {
  const rows = await sql.prepared<SendRecord>(
    `SELECT r.* FROM json_to_recordset($1) AS k(fellow_id text, key_hash text), LATERAL (
       SELECT * FROM mouseion.send_records WHERE fellow_id = k.fellow_id AND key_hash = k.key_hash OFFSET 0) r`,
    [JSON.stringify(keys, ['fellow_id', 'key_hash'])],
  );
  const records = new Map(rows.map((row) => [row.fellow_id + row.key_hash, row]));
  return keys.map(({ fellow_id, key_hash }) => records.get(fellow_id + key_hash) ?? null);
}

export type Acceptance = SendRecord & Omit<Message, 'hidden'>;

/**
 * Commits each item's record, message and event together, and says which items won their key. The record's
 * primary key decides a race with a retry or a retirement; sorting makes replicas wait for keys in one order.
 *
 * It is one statement, so that the order counter (see EventOrder) is locked for no round trip. The counter
 * needs the count of stored messages, so it is taken last.
 */
export async function appendMessages(sql: Sql, items: Acceptance[]): Promise<boolean[]> {
  const rows = await sql.prepared<{ message_id: string }>(
    `WITH item AS (
       SELECT * FROM json_to_recordset($1) AS i(place int, fellow_id text, key_hash text, room_id text,
         payload_sha256 text, message_id text, event_id text, at bigint, text text, thread_id text,
         reply_to text, mentions jsonb, source_refs jsonb)
     ), recorded AS (
       INSERT INTO mouseion.send_records (fellow_id, key_hash, room_id, payload_sha256, message_id, event_id, at)
       SELECT fellow_id, key_hash, room_id, payload_sha256, message_id, event_id, at FROM item
       ORDER BY fellow_id, key_hash ON CONFLICT DO NOTHING RETURNING message_id
     ), won AS (
       SELECT * FROM item JOIN recorded USING (message_id)
     ), stored AS (
       INSERT INTO mouseion.messages
         (message_id, room_id, fellow_id, text, thread_id, reply_to, mentions, source_refs, hidden, at)
       SELECT message_id, room_id, fellow_id, text, thread_id, reply_to, mentions, source_refs, false, at FROM won
       RETURNING 1
     ), counter AS (
       INSERT INTO mouseion.event_order AS o (name, head) SELECT 'events', count(*) FROM stored
       ON CONFLICT (name) DO UPDATE SET head = o.head + excluded.head RETURNING head
     )
     INSERT INTO mouseion.events (room_id, seq, event_id, kind, message_id, at)
     SELECT room_id, head + 1 - row_number() OVER (ORDER BY place DESC), event_id, 'message', message_id, at
     FROM won, counter RETURNING message_id`,
    [JSON.stringify(items.map((item, place) => ({ ...item, place })))],
  );
  const won = new Set(rows.map(({ message_id }) => message_id));
  return items.map(({ message_id }) => won.has(message_id));
}

/** Gives the retirements that there now are, or null if the key has a record already. */
export async function addRetirement(
  tx: Sql,
  record: SendRecord,
): Promise<{ total: number; own: number } | null> {
  const added = await tx.query(
    `INSERT INTO mouseion.send_records (fellow_id, key_hash, room_id, payload_sha256, at)
     VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING RETURNING 1`,
    [record.fellow_id, record.key_hash, record.room_id, record.payload_sha256, record.at],
  );
  if (added.length === 0) return null;
  // This lock comes first, so that the count below sees every earlier retirement.
  await tx.query('UPDATE mouseion.state SET retirements = retirements + 1');
  const [counts] = await tx.query<{ total: number; own: number }>(
    `SELECT retirements AS total,
       (SELECT count(*) FROM mouseion.send_records WHERE fellow_id = $1 AND message_id IS NULL) AS own
     FROM mouseion.state`,
    [record.fellow_id],
  );
  return counts ?? null;
}
