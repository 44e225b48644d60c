import { Filter, type Sql, type Transaction } from '#database';
import type { Table } from '../common/listings.repository.js';
import { nameOf } from '../common/listings.repository.js';
import { type CaseKind, ReviewCase } from './review-case.entity.js';

export type ListedCase = ReviewCase & { fellow_name?: string | null };

export const CASES: Table<ListedCase> = {
  table: 'review_cases',
  key: 'case_id',
  beside: { fellow_name: nameOf('t.fellow_id') },
  sought: ['fellow_id', 'fellow_name', `(SELECT string_agg(value, ' ') FROM jsonb_each_text(request))`],
};

/** False when its retry key is taken. */
export async function addCase(sql: Sql, filed: Partial<ReviewCase>): Promise<boolean> {
  const { case_id, kind, state, request, fellow_id, created_at, retry_key, digest } = filed;
  const added = await sql.query(
    `INSERT INTO mouseion.review_cases (case_id, kind, state, request, fellow_id, created_at, retry_key, digest)
     VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (retry_key) DO NOTHING RETURNING case_id`,
    [case_id, kind, state, JSON.stringify(request), fellow_id, created_at, retry_key, digest],
  );
  return added.length > 0;
}

export function findRetried(sql: Sql, retry_key: string): Promise<ReviewCase | null> {
  return sql.repository(ReviewCase).findOneBy({ retry_key });
}

/** A Fellow's reports and proposals, newest first. */
export function findSubmissions(
  sql: Sql,
  fellow_id: string,
  before: [number, string] | null,
  limit: number,
): Promise<ReviewCase[]> {
  const filter = new Filter(`kind <> 'application'`)
    .and('fellow_id = ?', fellow_id)
    .and('(created_at, case_id) < (?, ?)', before?.[0], before?.[1]);
  return sql.query(
    `SELECT * FROM mouseion.review_cases WHERE ${filter.where}
     ORDER BY created_at DESC, case_id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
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
