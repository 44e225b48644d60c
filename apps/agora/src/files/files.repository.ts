import { DAY } from '#core';
import type { Sql, Transaction } from '#database';
import { PART, type StoredFile } from './file.entity.js';

export const UNATTACHED_LIFE = DAY;

/** With the time as `$2`. An upload that nobody attached is gone after its day, purged or not. */
const ALIVE = `(message_id IS NOT NULL OR created_at > $2::bigint - ${UNATTACHED_LIFE})`;

export async function findFile(sql: Sql, id: string, now: number): Promise<StoredFile | undefined> {
  const text = `SELECT * FROM agora.files WHERE file_id = $1 AND ${ALIVE}`;
  return (await sql.prepared<StoredFile>(text, [id, now]))[0];
}

export function lockFiles(tx: Transaction, ids: string[], now: number): Promise<StoredFile[]> {
  const text = `SELECT * FROM agora.files WHERE file_id = ANY($1) AND ${ALIVE} ORDER BY file_id FOR UPDATE`;
  return tx.query(text, [ids, now]);
}

export async function bytesKeptBy(sql: Sql, owner: string, now: number): Promise<number> {
  const [row] = await sql.query<{ bytes: number }>(
    `SELECT coalesce(sum(size), 0) AS bytes FROM agora.files WHERE owner = $1 AND NOT deleted AND ${ALIVE}`,
    [owner, now],
  );
  return row?.bytes ?? 0;
}

export async function insertFile(
  tx: Transaction,
  file: Omit<StoredFile, 'deleted' | 'message_id'>,
  blocks: AsyncIterable<Buffer>,
): Promise<void> {
  const { file_id, owner, name, size, media_type, sha256, created_at } = file;
  tx.send(
    'INSERT INTO agora.files (file_id, owner, name, size, media_type, sha256, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7)',
    [file_id, owner, name, size, media_type, sha256, created_at],
  );
  let offset = 0;
  for await (const block of blocks) {
    await tx.prepared(
      `INSERT INTO agora.file_parts (file_id, part, bytes)
       SELECT $1, ($2::int + at) / ${PART}, substr($3::bytea, at + 1, ${PART}) FROM generate_series(0, length($3::bytea) - 1, ${PART}) at`,
      [file_id, offset, block],
    );
    offset += block.length;
  }
}

export async function findPart(sql: Sql, id: string, part: number): Promise<Buffer | undefined> {
  const text = 'SELECT bytes FROM agora.file_parts WHERE file_id = $1 AND part = $2';
  return (await sql.prepared<{ bytes: Buffer }>(text, [id, part]))[0]?.bytes;
}

/** Follows the statement that stores the message. */
export function attachFiles(tx: Transaction, ids: string[], messageId: string): void {
  tx.last('UPDATE agora.files SET message_id = $2 WHERE file_id = ANY($1)', [ids, messageId]);
}

export function emptyFile(tx: Transaction, id: string): void {
  tx.send(
    `WITH emptied AS (DELETE FROM agora.file_parts WHERE file_id = $1)
     UPDATE agora.files SET deleted = true WHERE file_id = $1`,
    [id],
  );
}

export function deleteFilesOf(tx: Transaction, messageId: string): void {
  tx.send('DELETE FROM agora.files WHERE message_id = $1', [messageId]);
}

/** A few, since each may be large. Gives whether there were any. */
export async function deleteUnattached(sql: Sql, now: number): Promise<boolean> {
  const gone = await sql.query(
    `DELETE FROM agora.files WHERE file_id = ANY(ARRAY(
       SELECT file_id FROM agora.files WHERE message_id IS NULL AND created_at <= $1 LIMIT 10 FOR UPDATE SKIP LOCKED))
     RETURNING 1`,
    [now - UNATTACHED_LIFE],
  );
  return gone.length > 0;
}

/** Those that count toward the owner's quota, newest first. */
export function findKept(
  sql: Sql,
  owner: string,
  { before, limit, now }: { before?: string; limit: number; now: number },
): Promise<StoredFile[]> {
  return sql.query(
    `SELECT * FROM agora.files WHERE owner = $1 AND NOT deleted AND ${ALIVE} AND ($3::text IS NULL OR file_id < $3)
     ORDER BY file_id DESC LIMIT $4`,
    [owner, now, before ?? null, limit],
  );
}
