import type { Sql, Transaction } from '#database';
import { type CaseKind, ReviewCase } from './review-case.entity.js';

export async function addCase(sql: Sql, filed: Partial<ReviewCase>): Promise<void> {
  await sql.repository(ReviewCase).insert(filed);
}

export function lockCase(tx: Transaction, kind: CaseKind, case_id: string): Promise<ReviewCase | null> {
  return tx.repository(ReviewCase).findOne({ where: { case_id, kind }, lock: { mode: 'pessimistic_write' } });
}

export async function updateCase(sql: Sql, case_id: string, changes: Partial<ReviewCase>): Promise<void> {
  await sql.repository(ReviewCase).update({ case_id }, changes);
}

/** A report's reason or a proposal's note may quote the message that it names. */
export async function eraseQuotations(sql: Sql, messageId: string): Promise<void> {
  await sql.query(
    `UPDATE mouseion.review_cases
     SET request = request || jsonb_build_object(CASE kind WHEN 'report' THEN 'reason' ELSE 'note' END, '[redacted]')
     WHERE request ->> 'message_id' = $1 OR request -> 'message_ids' ? $1`,
    [messageId],
  );
}
