import { type Database, Filter, type Transaction } from '#database';
import type { AuditEntry } from './audit.entity.js';

/** One decision. Details hold IDs and figures, never users' text, so that a redaction leaves no trace here. */
export interface Decision {
  actor: string;
  action: string;
  target_type: string;
  target_id: string;
  details?: Record<string, unknown>;
  /** Whether an app's public log may list it. */
  is_public?: boolean;
}

export async function addEntries(
  tx: Transaction,
  schema: string,
  at: number,
  decisions: Decision[],
): Promise<void> {
  await tx.prepared(
    `INSERT INTO ${schema}.audit (at, actor, action, target_type, target_id, details, is_public)
     SELECT $1, actor, action, target_type, target_id, coalesce(details, '{}'), coalesce(is_public, false)
     FROM jsonb_to_recordset($2)
       AS d(actor text, action text, target_type text, target_id text, details jsonb, is_public boolean)`,
    [at, JSON.stringify(decisions)],
  );
}

export type NamedEntry = AuditEntry & { target_name: string | null };

export function findEntries(
  db: Database,
  wanted: { q?: string; action?: string; target_id?: string },
  targetName: string,
  before: number | undefined,
  limit: number,
): Promise<NamedEntry[]> {
  const filter = new Filter()
    .and('id < ?', before)
    .and('action = ?', wanted.action)
    .and('target_id = ?', wanted.target_id)
    .holding(wanted.q, 'actor', 'action', 'target_id', 'details::text', targetName);
  return db.query(
    `SELECT *, ${targetName} AS target_name FROM ${db.schema}.audit
     WHERE ${filter.where} ORDER BY id DESC LIMIT ${filter.bind(limit)}`,
    filter.values,
  );
}
