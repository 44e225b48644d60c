import type { Sql, Transaction } from '#database';
import type { Tally, Voice } from '../../common/voices.js';
import type { Message } from '../../messages/message.entity.js';
import { type Reason, Report } from '../moderation.entity.js';
import { MoreThan } from 'typeorm';

export type Accusation = Voice & { reason: Reason };

export function findActiveReports(sql: Sql, { seq }: Message): Promise<Accusation[]> {
  return sql.prepared(
    `SELECT reporter AS name, source, weight, reason FROM agora.reports
     WHERE message_seq = $1 AND status = 'active' ORDER BY created_at, report_id`,
    [seq],
  );
}

/** A dismissal counts against a reporter only for the reasons in `heldAgainst`. */
export async function closeReports(
  sql: Sql,
  { message_id }: Message,
  status: Exclude<Report['status'], 'active'>,
  now: number,
  heldAgainst: readonly string[] = [],
): Promise<void> {
  await sql.prepared(
    `UPDATE agora.reports SET status = $2, closed_at = $3, held_against = reason = ANY($4)
     WHERE message_id = $1 AND status IN ('active', 'suspended')`,
    [message_id, status, now, heldAgainst],
  );
}

export async function resumeReports(tx: Transaction, { message_id }: Message): Promise<void> {
  await tx
    .repository(Report)
    .update({ message_id, status: 'suspended' }, { status: 'active', closed_at: null });
}

/** The figures behind a decision, which name no reporter and no network. */
export function weightsOf(reports: Accusation[], { identities, sources, weight }: Tally): object {
  const reasons = [...new Set(reports.map(({ reason }) => reason))];
  return {
    reporters: identities,
    networks: sources,
    weight,
    weights: reports.map((report) => report.weight),
    reasons,
  };
}

export async function insertReport(
  tx: Transaction,
  report: Omit<Report, 'status' | 'closed_at' | 'held_against'>,
): Promise<void> {
  await tx.repository(Report).insert(report);
}

export function findReportsBy(sql: Sql, reporter: string, message_id: string): Promise<Report[]> {
  return sql.repository(Report).findBy({ message_id, reporter });
}

/** When each dismissal that counts against a reporter happened. */
export async function findDismissals(sql: Sql, reporter: string, since: number): Promise<number[]> {
  const reports = await sql
    .repository(Report)
    .findBy({ reporter, held_against: true, closed_at: MoreThan(since) });
  return reports.map(({ closed_at }) => closed_at as number);
}

export async function eraseDetails(tx: Transaction, message_id: string): Promise<void> {
  await tx.repository(Report).update({ message_id }, { detail: null });
}
