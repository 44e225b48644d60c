import type { Database } from '#database';

const CHUNK = 10_000;

/** Deletes the rows made before a time, in chunks that stay far inside the statement timeout. */
export async function purgeBefore(
  db: Database,
  table: 'nonces' | 'recent_posts',
  time: number,
  stopping: AbortSignal,
): Promise<void> {
  while (!stopping.aborted) {
    const deleted = await db.query(
      `DELETE FROM abonvero.${table} WHERE ctid = ANY(ARRAY(
         SELECT ctid FROM abonvero.${table} WHERE created_at < $1 LIMIT ${CHUNK} FOR UPDATE SKIP LOCKED))
       RETURNING 1`,
      [time],
    );
    if (deleted.length < CHUNK) return;
  }
}
