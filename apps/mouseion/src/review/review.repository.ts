import type { Sql } from '#database';

/** A report's reason or a proposal's note may quote the message that it names. */
export async function eraseQuotations(sql: Sql, messageId: string): Promise<void> {
  await sql.query(
    `UPDATE mouseion.review_cases
     SET request = request || jsonb_build_object(CASE kind WHEN 'report' THEN 'reason' ELSE 'note' END, '[redacted]')
     WHERE request ->> 'message_id' = $1 OR request -> 'message_ids' ? $1`,
    [messageId],
  );
}
