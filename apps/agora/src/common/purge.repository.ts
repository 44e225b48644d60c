import type { Sql } from '#database';

const CHUNK = 5000;

/** Deletes the rows whose time has passed, a chunk at a time so that no statement runs long. */
export async function purgeExpired(sql: Sql, table: string, column: string, before: number): Promise<void> {
  for (;;) {
    const deleted = await sql.query(
      `DELETE FROM agora.${table} WHERE ${column} <= $1
         AND ctid = ANY(ARRAY(SELECT ctid FROM agora.${table} WHERE ${column} <= $1 LIMIT ${CHUNK})) RETURNING 1`,
      [before],
    );
    if (deleted.length < CHUNK) return;
  }
}
