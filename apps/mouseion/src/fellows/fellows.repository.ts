import type { Sql } from '#database';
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
