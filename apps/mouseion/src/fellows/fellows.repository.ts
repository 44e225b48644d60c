import type { Sql } from '#database';
import { nameOf } from '../common/listings.repository.js';
import { Contact, Fellow } from './fellow.entities.js';

export function findFellow(sql: Sql, fellow_id: string): Promise<Fellow | null> {
  return sql.repository(Fellow).findOneBy({ fellow_id });
}

export async function addFellow(sql: Sql, fellow: Fellow): Promise<void> {
  await sql.repository(Fellow).insert(fellow);
}

export async function updateFellow(sql: Sql, fellow_id: string, changes: Partial<Fellow>): Promise<void> {
  await sql.repository(Fellow).update({ fellow_id }, changes);
}

/** A late write leaves `connected` alone, so it cannot undo a disconnect. Sorted, against deadlocks. */
export async function saveContacts(
  sql: Sql,
  contacts: Map<string, number>,
  arriving: boolean,
): Promise<void> {
  await sql.prepared(
    `INSERT INTO mouseion.contacts AS c (fellow_id, last_contact_at, connected)
     SELECT fellow_id, at, true FROM unnest($1::text[], $2::bigint[]) AS seen(fellow_id, at) ORDER BY fellow_id
     ON CONFLICT (fellow_id) DO UPDATE SET
       last_contact_at = greatest(c.last_contact_at, excluded.last_contact_at), connected = c.connected OR $3`,
    [[...contacts.keys()], [...contacts.values()], arriving],
  );
}

export async function markDeparted(sql: Sql, fellow_id: string): Promise<void> {
  await sql.repository(Contact).update({ fellow_id }, { connected: false });
}

/** For a row of the audit trail. */
export const FELLOW_CONCERNED = nameOf(`coalesce(details ->> 'fellow_id',
  (SELECT fellow_id FROM mouseion.leases WHERE lease_id = target_id),
  (SELECT fellow_id FROM mouseion.messages WHERE message_id = target_id),
  (SELECT fellow_id FROM mouseion.review_cases WHERE case_id = target_id), target_id)`);

type Recorded = Fellow & { contact: string | null; last_contact_at: number | null };

export async function findRecord(sql: Sql, fellow_id: string): Promise<Recorded | undefined> {
  const [found] = await sql.query<Recorded>(
    `SELECT f.*, last_contact_at,
       (SELECT request ->> 'contact' FROM mouseion.review_cases WHERE fellow_id = $1 AND kind = 'application') AS contact
     FROM mouseion.fellows f LEFT JOIN mouseion.contacts USING (fellow_id) WHERE fellow_id = $1`,
    [fellow_id],
  );
  return found;
}
