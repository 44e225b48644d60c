import type { Sql, Transaction } from '#database';
import { Lease } from './lease.entity.js';

export function lockLease(tx: Transaction, lease_id: string): Promise<Lease | null> {
  return tx.repository(Lease).findOne({ where: { lease_id }, lock: { mode: 'pessimistic_write' } });
}

export async function addLease(sql: Sql, lease: Lease): Promise<void> {
  await sql.repository(Lease).insert(lease);
}

export async function markRevoked(sql: Sql, { lease_id, revoked_at }: Lease): Promise<void> {
  await sql.repository(Lease).update({ lease_id }, { revoked_at });
}
