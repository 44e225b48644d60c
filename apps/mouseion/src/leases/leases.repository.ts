import type { Sql, Transaction } from '#database';
import type { Table } from '../common/listings.repository.js';
import { findListed, nameOf } from '../common/listings.repository.js';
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

export interface ListedLease extends Lease {
  fellow_name: string;
  fellow_suspended: boolean;
  replaced_by: string | null;
}

export const LEASES: Table<ListedLease> = {
  table: 'leases',
  key: 'lease_id',
  beside: {
    fellow_name: nameOf('t.fellow_id'),
    fellow_suspended: '(SELECT suspended FROM mouseion.fellows WHERE fellow_id = t.fellow_id)',
    replaced_by: '(SELECT lease_id FROM mouseion.leases WHERE rotated_from = t.lease_id)',
  },
  sought: ['fellow_id', 'fellow_name', 'authorization_ref', 'room_ids::text'],
};

export async function findLease(sql: Sql, id: string): Promise<ListedLease> {
  return (await findListed(sql, LEASES, { id }, 1))[0] as ListedLease;
}
